# SPDX-License-Identifier: GPL-2.0
"""The law: each grid is answered, or is checked as a puzzle's solution, or is reported."""

import os
import random
import re

from client import Case, changed, generated, objects, run
from layouts import DATA_SETS, FOR_VERIFY, GRIDS, lines

SEED = os.environ.get("SEED", "1")
SIZES = (1, 2, 9, 60)
LARGE = 15000  # longer than the buffers of the input


def pairs(dice, count):
    """All different: each is a generated pair with its digits renamed."""
    made = {}
    while len(made) < count:
        names = str.maketrans("123456789", "".join(dice.sample("123456789", 9)))
        each = dice.choice(generated(200))
        # An empty last row or column can be a margin: shapes_test.py has those.
        if int(each["puzzle"][72:]) and int(each["puzzle"][8::9]):
            made[each["puzzle"].translate(names)] = each["solution"].translate(names)
    return list(made.items())


def saved(dice, text):
    text = text.replace("\r\n", "\n").replace("\n", dice.choice(("\n", "\r\n")))
    return text.encode(dice.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16")))


def answers(data):
    return [e.get("solution", e["status"]) for e in objects("solve", "--local", "-q", text=data)]


def wrong(dice, solution):
    """Another full grid that breaks no rule, or this one with a digit changed."""
    cell = dice.randrange(81)
    typo = changed(solution, cell, int(solution[cell]) % 9 + 1)
    return dice.choice((typo, solution.translate(str.maketrans("123456789", "234567891"))))


def for_each(layouts, large=False):
    def test(case, check):
        for number, (name, write) in enumerate(layouts.items()):
            for count in SIZES + (LARGE,) * (large and number % 3 == 0):
                dice = random.Random(f"{SEED} {name} {count}")
                with case.subTest(layout=name, count=count):
                    check(case, dice, write, pairs(dice, count))

    return lambda check: lambda case: test(case, check)


class Law(Case):
    @for_each(GRIDS)
    def test_each_shape_of_grid_is_read(self, dice, draw, made):
        parting = dice.choice(("\n\n", "\nGrid 2\n", "\n\n# next\n"))
        data = saved(dice, parting.join(draw(puzzle) for puzzle, _ in made) + "\n")
        self.assertEqual(answers(data), [solution for _, solution in made], data[:999])

    # To the device, a header and eight rows are a grid. Nothing can tell them from one.
    @for_each({name: draw for name, draw in GRIDS.items() if name != "CSV with a header"})
    def test_a_damaged_grid_is_reported_and_costs_no_other(self, dice, draw, made):
        texts, place = [draw(puzzle) for puzzle, _ in made], dice.randrange(len(made))
        parts = texts[place].split("\n")
        row = dice.choice([n for n, part in enumerate(parts) if set(part) & set("5５")] or [0])
        if len(parts) > 1 and dice.random() < 0.5:
            parts[row : row + 1] = dice.choice(([], [parts[row]] * 2))
        else:
            parts[row] = parts[row].replace("5", "o").replace("５", "o")
        texts[place] = "\n".join(parts)
        got = answers(saved(dice, lines(f"Grid\n{text}" for text in texts)))
        wanted = [solution for _, solution in made]
        if got != wanted:  # or else the damage was to a label
            del wanted[place]
            self.assertEqual([answer for answer in got if answer != "invalid"], wanted)
            # Fewer digits than any puzzle has are a title.
            if len(re.findall("[1-9]", texts[place])) >= 17:
                self.assertEqual(got[place], "invalid", texts[place])

    @for_each(DATA_SETS, large=True)
    def test_solve_answers_each_puzzle_of_a_data_set_and_nothing_else(self, dice, write, made):
        wanted, place = [solution for _, solution in made], dice.randrange(len(made))
        made[place] = (made[place][0], wrong(dice, made[place][1]))
        self.assertEqual(answers(saved(dice, write(made))), wanted)

    @for_each(DATA_SETS)
    def test_solve_reports_a_damaged_puzzle_in_its_place(self, dice, write, made):
        wanted, place = [solution for _, solution in made], dice.randrange(len(made))
        made[place] = (made[place][0][:-1], wanted[place])
        text = write(made)
        got = answers(saved(dice, text))
        self.assertEqual(got, [*wanted[:place], "invalid", *wanted[place + 1 :]], text[:999])

    @for_each(DATA_SETS | FOR_VERIFY, large=True)
    def test_verify_checks_every_stored_solution(self, dice, write, made):
        status, out, _ = run("verify", text=saved(dice, write(made)))
        self.assertEqual(status, 0, out[:999])
        self.assertIn(f"{len(made)} good, 0 bad; {len(made)} stored solution", out)

        place = dice.choice((0, len(made) - 1, dice.randrange(len(made))))
        made[place] = (made[place][0], wrong(dice, made[place][1]))
        got = [each["status"] for each in objects("verify", text=saved(dice, write(made)))]
        wanted = ["wrong-solution" if n == place else "solved" for n in range(len(made))]
        self.assertEqual(got, wanted)

    @for_each(DATA_SETS | FOR_VERIFY)
    def test_verify_fails_a_file_that_has_lost_a_newline_or_its_end(self, dice, write, made):
        place = dice.randrange(len(made))
        made[place] = (made[place][0], wrong(dice, made[place][1]))
        text = write(made).replace("\r\n", "\n")
        ends = [n for n, c in enumerate(text) if c == "\n"] or [len(text)]
        end = dice.choice(ends)
        for faulty in (text[:end] + text[end + 1 :], "oops\n" + text, text + text[:50]):
            self.assertEqual(run("verify", text=faulty)[0], 4, faulty[:999])
