# SPDX-License-Identifier: GPL-2.0
"""rate, hint, explain and generate --difficulty"""

import copy
import re

from client import (
    PUZZLE,
    SEVERAL,
    SOLUTION,
    UNITS,
    UNSOLVABLE,
    Case,
    at_terminal,
    candidates,
    changed,
    counts,
    generated,
    index,
    lines,
    objects,
    place,
    run,
)

from system import host

TECHNIQUES = {
    *("last cell", "hidden single", "naked single", "pointing", "claiming", "direct pointing"),
    *(
        f"{kind} {size}"
        for kind in ("naked", "hidden", "direct hidden")
        for size in ("pair", "triple")
    ),
    *(
        "X-wing",
        "swordfish",
        "skyscraper",
        "two-string kite",
        "turbot fish",
        "grouped strong links",
    ),
    *("XY-wing", "XYZ-wing", "unique rectangle", "unique loop", "naked quad", "chain"),
}
# Arto Inkala's puzzle of 2012.
INKALA = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
CLASSES = {"easy": (1.2, 1.4), "medium": (1.5, 2.4), "hard": (2.5, 4.9), "diabolical": (5, 5)}
CLAIM = re.compile(
    r"Suppose (?:also )?that (?P<supposed>\w+) is (?P<as>\d)"
    r"|(?P<cell>r\dc\d) is (?P<digit>\d) \((?:its last candidate|the only place in (?P<unit>.*?))\)"
    r"|(?P<bare>\w+) has no candidate left|(?P<full>\w+ \d) has no place for (?P<lost>\d)"
    r"|Therefore (?P<denied>\w+) is not (?P<what>\d)|So remove (?P<last>\d) from (?P<of>\w+)"
)


def rated_puzzles():
    text = (host.ROOT / "tests/sudokuctl/ratings.txt").read_text()
    return [line.split() for line in text.splitlines() if not line.startswith("#")]


def pairs(items):
    return [(index(item["cell"]), item["digit"]) for item in items]


class Steps(Case):
    def follow_chain(self, marks, text):
        """As a player would, with only what the text says."""
        stack, marks, refuted = [], copy.deepcopy(marks), False
        for said in CLAIM.finditer(text):
            if said["supposed"]:
                stack.append((copy.deepcopy(marks), said["supposed"], said["as"]))
                place(marks, index(said["supposed"]), int(said["as"]))
            elif said["cell"]:
                cell, digit = index(said["cell"]), int(said["digit"])
                if said["unit"]:
                    spots = [c for c in UNITS[said["unit"]] if digit in marks.get(c, ())]
                    self.assertEqual(spots, [cell], text)
                else:
                    self.assertEqual(marks[cell], {digit}, text)
                place(marks, cell, digit)
            elif said["bare"]:
                refuted = not marks[index(said["bare"])]
            elif said["full"]:
                refuted = all(
                    int(said["lost"]) not in marks.get(c, ()) for c in UNITS[said["full"]]
                )
            else:
                marks, cell, digit = stack.pop()
                self.assertTrue(refuted, text)
                self.assertEqual(
                    (cell, digit), (said["denied"] or said["of"], said["what"] or said["last"])
                )
                marks[index(cell)].remove(int(digit))
                refuted = False
        self.assertFalse(stack, text)

    def follow(self, puzzle, steps, solutions):
        """Each step must get further, and hold in every solution. Returns what is left."""
        marks = candidates(puzzle)
        possible = [set(digits) for digits in zip(*solutions, strict=True)]
        for step in steps:
            self.assertTrue(step["place"] or step["eliminate"])
            if step["technique"] == "chain":
                self.follow_chain(marks, step["text"])
            for cell, digit in pairs(step["eliminate"]):
                self.assertNotIn(str(digit), possible[cell], (puzzle, step))
                marks[cell].remove(digit)
            for cell, digit in pairs(step["place"]):
                self.assertEqual(possible[cell], {str(digit)}, (puzzle, step))
                place(marks, cell, digit)
        return marks

    def test_every_technique_is_sound_and_each_puzzle_is_finished(self):
        puzzles = [each["puzzle"] for each in generated(1000)]
        puzzles += [INKALA, *(puzzle for puzzle, _ in rated_puzzles())]
        text, used = lines(*puzzles), set()
        told = zip(
            objects("explain", text=text), objects("solve", "--local", text=text), strict=True
        )
        ratings = objects("rate", text=text)
        for (each, solved), rated in zip(told, ratings, strict=True):
            self.assertFalse(self.follow(each["puzzle"], each["steps"], [solved["solution"]]))
            self.assertEqual(max(step["rating"] for step in each["steps"]), rated["rating"])
            used |= {step["technique"] for step in each["steps"]}
        self.assertEqual(used, TECHNIQUES)

    def test_a_chain_splits_where_singles_get_nowhere(self):
        self.assertIn("Suppose also", run("explain", INKALA)[1])

    def test_a_chain_has_a_line_for_each_deduction_indented_by_supposition(self):
        text, depth = run("explain", INKALA)[1], 0
        for line in text.splitlines():
            words = line.lstrip()
            depth -= words.startswith(("Therefore", "So remove"))
            if line != words:
                self.assertEqual(len(line) - len(words), 2 + 2 * depth, line)
                self.assertEqual(len(CLAIM.findall(line)), 1, line)
            depth += "Suppose" in words
        (told,) = objects("explain", INKALA)
        paragraphs = [step.partition(": ")[2] for step in re.sub(r"\n +", " ", text).splitlines()]
        self.assertEqual((depth, paragraphs), (0, [step["text"] for step in told["steps"]]))

    def test_threads_give_the_same_steps(self):
        text = lines(
            INKALA, SEVERAL, UNSOLVABLE, *(each["puzzle"] for each in generated(1000)[:99])
        )
        self.assertEqual(run("explain", "-j3", text=text), run("explain", text=text))

    def test_with_several_solutions_each_step_holds_in_all(self):
        puzzles = [re.sub("[1-9]", "0", each["puzzle"], count=1) for each in generated(1000)[:40]]
        for each in objects("explain", text=lines(*puzzles)):
            (listed,) = objects("solve", "--local", f"@all {each['puzzle']}")
            self.assertEqual(each["status"], "multiple")
            self.assertTrue(self.follow(each["puzzle"], each["steps"], listed["solutions"]))
            self.assertFalse([s for s in each["steps"] if "unique" in s["technique"]])
        self.assertEqual(run("explain", SEVERAL)[0], 1)
        self.assertEqual(run("hint", "0" * 81)[:2], (1, "multiple: line 1\n"))


class Rate(Case):
    def test_the_ratings_are_those_of_sudoku_explainer(self):
        known = rated_puzzles()
        out = run("rate", "-j2", text=lines(*(puzzle for puzzle, _ in known)))[1]
        wanted = [rating for _, rating in known]
        self.assertEqual([line.split()[0] for line in out.splitlines()], wanted)

    def test_each_puzzle_has_a_line(self):
        status, out, _ = run("rate", text=lines(SEVERAL, UNSOLVABLE, SOLUTION, "0" + SOLUTION[1:]))
        wanted = lines(
            "multiple: line 1", "unsolvable: line 2", "0.0 easy none", "1.0 easy last cell"
        )
        self.assertEqual((status, out), (2, wanted))


class Hint(Case):
    def test_the_levels_go_from_where_to_look_to_the_digit(self):
        said = [run("hint", f"--level={level}", PUZZLE)[1] for level in (1, 2, 3)]
        self.assertEqual(said[0], "Look at box 2.\n")
        self.assertEqual(said[1], 'Look at box 2. The technique "hidden single" fills r1c6.\n')
        self.assertEqual(
            said[2], "Hidden single (1.2): In box 2, only r1c6 can hold the 7. So r1c6 is 7.\n"
        )

    def test_hints_alone_finish_a_hard_puzzle(self):
        (hard,) = generated(1, "--difficulty=4.2")
        grid, drawn = hard["puzzle"], False
        while "0" in grid:
            (hint,) = objects("hint", grid)
            if hint["eliminate"] and not drawn:
                self.assertRegex(at_terminal("hint", grid, NO_COLOR="1"), r"\[\{\d+\}\]")
                self.assertRegex(at_terminal("hint", grid), r"\x1b\[9;31m\d")
                drawn = True
            ((cell, digit),) = pairs(hint["steps"][-1]["place"])
            grid = changed(grid, cell, digit)
        self.assertEqual((grid, drawn), (hard["solution"], True))
        self.assertEqual(run("hint", grid)[:2], (0, "The grid is full.\n"))

    def test_a_terminal_marks_the_cells(self):
        shown = at_terminal("hint", PUZZLE, NO_COLOR="1")
        self.assertIn("r1 | .  6  . |(.)(.)[.]| .  8  . |\n", shown)
        self.assertNotIn("\x1b", shown)

    def test_a_wrong_grid_gets_no_hint(self):
        status, out, err = run("hint", UNSOLVABLE)
        self.assertEqual((status, out), (2, "unsolvable: line 1\n"))
        self.assertIn("sudokuctl why", err)


class Generate(Case):
    def test_each_class_with_each_symmetry_is_minimal_by_groups(self):
        turns = {
            "none": lambda r, c: (r, c),
            "rotate180": lambda r, c: (8 - r, 8 - c),
            "rotate90": lambda r, c: (c, 8 - r),
            "mirror": lambda r, c: (r, 8 - c),
            "flip": lambda r, c: (8 - r, c),
            "diagonal": lambda r, c: (c, r),
        }
        for symmetry, turn in turns.items():
            for kind, (least, most) in CLASSES.items():
                made = generated(3, f"--symmetry={symmetry}", f"--difficulty={kind}")
                puzzles = [each["puzzle"] for each in made]
                for each, rated in zip(made, objects("rate", text=lines(*puzzles)), strict=True):
                    self.assertEqual((rated["difficulty"], rated["rating"]), (kind, each["rating"]))
                    self.assertTrue(least <= rated["rating"] <= most)
                fewer = []
                for puzzle in puzzles:
                    for cell in (cell for cell in range(81) if puzzle[cell] != "0"):
                        grid = puzzle
                        for _ in range(4):
                            row, column = turn(*divmod(cell, 9))
                            self.assertNotEqual(puzzle[cell := 9 * row + column], "0")
                            grid = changed(grid, cell, 0)
                        fewer.append(grid)
                self.assertEqual(set(counts(fewer)), {2})

    def test_a_seed_gives_the_same_puzzles_on_any_threads_and_in_any_release(self):
        words = ("generate", "--difficulty=2.6-3.4", "--symmetry=rotate90", "--seed=1", "-n", "20")
        out = run(*words)[1]
        self.assertEqual(run(*words, "-j3")[1], out)
        self.assertEqual(
            out.split()[-1],
            "000820000000305900096040500010706052605000409270408060007030610002504000000071000",
        )
        self.assertTrue(all(2.6 <= each["rating"] <= 3.4 for each in objects("rate", text=out)))

    def test_ranges(self):
        for text, least, most in (("4+", 4, 5), ("Medium-hard", 1.5, 4.9), ("3", 3, 3)):
            ratings = [each["rating"] for each in generated(30, f"--difficulty={text}")]
            self.assertTrue(least <= min(ratings) <= max(ratings) <= most)
        for text in ("1.0", "1.9", "3.1"):
            self.refuses("no minimal puzzle has", "generate", f"--difficulty={text}")
        for text in ("5.1", "7+", "4-9"):
            self.refuses("not told apart", "generate", f"--difficulty={text}")
        for text in ("", "evil", "3.25", "3-", "hard3", "4-3"):
            self.refuses("--difficulty takes", "generate", f"--difficulty={text}")
