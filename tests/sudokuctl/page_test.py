# SPDX-License-Identifier: GPL-2.0
"""print, why, and the options of the commands that need no device"""

import re

from client import (
    PUZZLE,
    SEVERAL,
    SOLUTION,
    UNSOLVABLE,
    Case,
    changed,
    counts,
    generated,
    lines,
    name,
    objects,
    run,
)


def grids_of(html):
    tables = re.findall(r"<table>.*?</table>", html, re.S)
    return ["".join(d or "0" for d in re.findall(r"<td[^>]*>(\d?)</td>", t)) for t in tables]


class Print(Case):
    def test_a_page_has_the_puzzles_and_then_their_solutions(self):
        made = generated(13)
        text = lines(*(each["puzzle"] for each in made))
        status, html, _ = run("print", "--per-page=4", '--title=<script>&"', text=text)
        self.assertEqual(status, 0)
        self.assertEqual(
            grids_of(html), [each[key] for key in ("puzzle", "solution") for each in made]
        )
        self.assertEqual(
            [len(grids_of(s)) for s in html.split("<section")[1:]], [4, 4, 4, 1, 12, 1]
        )
        self.assertIn("<h1>&#60;script&#62;&#38;&#34;</h1>", html)
        self.assertNotRegex(html, "<script|src=|href=|url\\(")

    def test_a_bad_puzzle_is_reported_and_left_out(self):
        status, html, err = run("print", text=lines(SEVERAL, PUZZLE))
        self.assertEqual((status, grids_of(html)), (1, [PUZZLE, SOLUTION]))
        self.assertIn(":1: several solutions", err)

    def test_the_text_reads_back(self):
        puzzles = [each["puzzle"] for each in generated(200)]
        text = run("print", "--text", text=lines(*puzzles))[1]
        self.assertEqual([each["puzzle"] for each in objects("rate", text=text)], puzzles)


class Why(Case):
    def test_the_suspects_are_all_the_givens_that_could_be_the_typo(self):
        tried = 0
        for each in generated(30):
            cell = re.search("[1-9]", each["puzzle"]).start()
            grid = changed(each["puzzle"], cell, int(each["puzzle"][cell]) % 9 + 1)
            if counts([grid]) != [0]:
                continue
            changes = [(c, d) for c in range(81) for d in range(1, 10) if grid[c] != "0"]
            found = zip(changes, counts(changed(grid, *change) for change in changes), strict=True)
            wanted = {(name(c), d, count) for (c, d), count in found if count}
            (told,) = objects("why", grid)
            kinds = (("one", 1), ("several", 2))
            got = {(s["cell"], d, n) for s in told["suspects"] for key, n in kinds for d in s[key]}
            self.assertEqual(got, wanted)
            self.assertIn((name(cell), int(each["puzzle"][cell]), 1), got)
            tried += 1
        self.assertGreater(tried, 15)

    def test_the_differences_are_those_of_all_solutions(self):
        (listed,) = objects("solve", "--local", f"@all {SEVERAL}")
        digits = [sorted({int(each[c]) for each in listed["solutions"]}) for c in range(81)]
        wanted = [{"cell": name(c), "digits": digits[c]} for c in range(81) if digits[c][1:]]
        self.assertEqual(objects("why", SEVERAL)[0]["differences"], wanted)

    def test_the_verdicts(self):
        for grid, status, text in (
            (PUZZLE, 0, "One solution"),
            (SEVERAL, 1, "r1c2 can be"),
            (UNSOLVABLE, 2, "r1c1 is 1: 9 would give one solution"),
            ("11" + "0" * 77 + "22", 4, "at least two digits are wrong"),
            (PUZZLE[1:], 4, "80 cells"),
        ):
            self.assertEqual(run("why", grid)[0], status)
            self.assertIn(text, run("why", grid)[1])

    def test_the_wrong_entries_of_an_attempt(self):
        attempt = SOLUTION[:30] + PUZZLE[30:]
        self.assertEqual(run("why", "--puzzle", PUZZLE, attempt)[:2], (0, "No entry is wrong.\n"))
        attempt = changed(changed(changed(attempt, 1, 5), 2, 9), 80, 2)
        wanted = ("These entries are wrong:", "  r1c2 is 5, where the puzzle gives 6")
        wanted += ("  r1c3 is not 9", "  r9c9 is not 2")
        self.assertEqual(run("why", "--puzzle", PUZZLE, attempt)[:2], (2, lines(*wanted)))
        self.assertIn("r1c1 is 1", run("why", "--puzzle", "0" * 81, "11" + "0" * 79)[1])
        self.refuses("no solution itself", "why", "--puzzle", UNSOLVABLE, PUZZLE)
        self.refuses("just one puzzle", "why", "--puzzle=-", PUZZLE, text=lines(PUZZLE, PUZZLE))
        self.refuses("--puzzle: missing: No such file", "why", "--puzzle=missing", PUZZLE)


class Options(Case):
    def test_each_belongs_to_its_command(self):
        for option, owner in (
            ("--level=1", "hint"),
            ("--puzzle=x", "why"),
            ("--title=x", "print"),
            ("--minimal=groups", "generate"),
            ("--solution-field=x", "verify"),
        ):
            self.refuses(f"is an option of {owner}, not of rate", "rate", option)
        self.refuses("not for --text", "print", "--text", "--per-page=2")
        self.refuses("--json is not an option of print", "print", "--json")
        self.refuses("from 1 to 3", "hint", "--level=4")

    def test_the_hint_about_dashes_is_only_for_a_puzzle(self):
        self.assertNotIn("write --", run("solve", "--fast")[2])
        self.refuses("write -- before", "rate", PUZZLE.replace("0", "-"))
