# SPDX-License-Identifier: GPL-2.0
"""The stack check, on real compiler output."""

import unittest

from kernels import stack
from system import cache, host


def function(name, frame, body=""):
    return f"void {name}(int n) {{ volatile char a[{frame}]; a[0] = n; {body}; }}\n"


def check(files):
    with cache.scratch() as directory:
        (directory / "engines").mkdir()
        for name, text in files.items():
            file = directory / name
            file.write_text("void first(int), second(int), (*engine)(int), kernel(int);\n" + text)
            host.run(["gcc", "-fcallgraph-info=su", "-c", file, "-o", file.with_suffix(".o")])
        return stack.under_write(directory)


class Stack(unittest.TestCase):
    def test_frames_side_by_side_do_not_add_up(self):
        entry = function("sudoku_write", 16, "first(n); second(n); kernel(n)")
        text = check({"a.c": entry + function("first", 1200) + function("second", 1500)})
        self.assertRegex(text, r"^1\d\d\d bytes.*\n.*sudoku_write\n.*second$")

    def test_a_chain_across_files_does(self):
        files = {"a.c": function("sudoku_write", 1200, "first(n)"), "b.c": function("first", 1200)}
        self.assertRaisesRegex(host.Error, r"^2\d\d\d bytes", check, files)

    def test_a_pointer_leads_to_the_worst_engine(self):
        files = {
            "a.c": function("sudoku_write", 16, "engine(n)"),
            "engines/small.c": function("first", 16),
            "engines/large.c": "static " + function("large", 2400),
        }
        self.assertRaisesRegex(host.Error, r"(?s)bytes.*large", check, files)

    def test_recursion(self):
        files = {"a.c": function("sudoku_write", 16, "if (n) sudoku_write(n - 1)")}
        self.assertRaisesRegex(host.Error, "recursion: sudoku_write > sudoku_write", check, files)

    def test_mutual_recursion_away_from_write(self):
        files = {
            "a.c": function("sudoku_write", 16) + function("first", 16, "second(n)"),
            "b.c": function("second", 16, "first(n)"),
        }
        self.assertRaisesRegex(host.Error, r"recursion: (\w+) > \w+ > \1", check, files)

    def test_an_array_of_variable_length(self):
        files = {"a.c": function("sudoku_write", "n")}
        self.assertRaisesRegex(host.Error, "unbounded", check, files)

    def test_a_renamed_entry(self):
        self.assertRaisesRegex(host.Error, "in no call graph", check, {"a.c": function("first", 1)})
