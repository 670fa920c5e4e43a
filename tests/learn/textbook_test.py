# SPDX-License-Identifier: GPL-2.0
"""make textbook"""

import unittest

from system import host
from tracing import textbook

LINES = (host.ROOT / "tests/device/lib/puzzles.txt").read_text().splitlines()
PUZZLES, SOLUTIONS = zip(*(line.split() for line in LINES if line[0] != "#"), strict=True)


class Textbook(unittest.TestCase):
    def test_it_solves_with_a_frame_for_each_blank_and_one_more(self):
        runs = textbook.textbook(PUZZLES)
        self.assertEqual(tuple(run.answer for run in runs), SOLUTIONS)
        self.assertEqual([run.depth for run in runs], [p.count(".") + 1 for p in PUZZLES])

    def test_each_digit_placed_is_a_guess(self):
        (run,) = textbook.textbook(["..." + SOLUTIONS[0][3:]])
        self.assertEqual(run.guesses, 3)

    def test_renamed_digits_put_its_answer_last(self):
        (run,) = textbook.textbook([textbook.relabel(PUZZLES[0], SOLUTIONS[0])])
        self.assertEqual(run.answer[:9], "987654321")

    def test_the_table_has_a_figure_in_each_cell(self):
        _, *rows = textbook.table(count=3, budget=10_000_000)
        self.assertEqual(rows[-1][1:3], ["gave up at 10,000,000", "0"])
        for row in rows:
            self.assertRegex(" ".join(row[3:]), r"^\d+ × [1-9]\d* = [\d,]+ B [1-9][\d,]* B$")
