# SPDX-License-Identifier: GPL-2.0
"""make debug, with a script at gdb's prompt."""

import re
import subprocess
import unittest
from pathlib import Path

import pytest

from machine import vm
from tracing import events, tree
from workbench import debug, puzzle

SCRIPT = {
    "entry": ["frame", "list"],
    "too early": ["sudoku"],
    "givens": ["tbreak sudoku_search_slice", "continue", "sudoku"],
    "first guess": ["tbreak guess", "continue", "sudoku"],
    "backtrace": ["backtrace"],
    "from the engine": ["tbreak *search->engine->deduce", "continue", "sudoku"],
    "first backtrack": ["tbreak backtrack", "continue", "sudoku search"],
    "next write": ["continue"],
}


def board_in(text):
    return re.sub(r"[^\d.]", "", "".join(re.findall(r"^\|.*", text, re.M)))


@pytest.mark.xdist_group("workbench")
class Session(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        text = f"{puzzle.DEFAULT}\n".encode()
        cls.search = tree.build(events.parse(events.record(text)[0]))
        typed = [f"-ex={line}" for lines in SCRIPT.values() for line in ("echo @@\\n", *lines)]
        with debug.start(vm.Guest(), text, seconds=1200) as command:
            cls.socket = Path(re.search(r"target remote (.*)", "\n".join(command))[1])
            cls.private = cls.socket.is_socket() and cls.socket.parent.stat().st_mode & 0o777
            done = subprocess.run(
                [*command, "-nx", "-batch", *typed],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                timeout=600,
            )
        cls.said = dict(zip(SCRIPT, done.stdout.split("@@\n")[1:], strict=True))

    def test_the_socket_is_private_and_goes_with_the_session(self):
        self.assertEqual(self.private, 0o700)
        self.assertFalse(self.socket.parent.exists())

    def test_it_stops_in_each_write_and_has_the_source(self):
        self.assertRegex(self.said["entry"], r"#0 .*sudoku_write .* at sudoku_main.c")
        self.assertIn("static ssize_t sudoku_write(", self.said["entry"])
        self.assertIn("Breakpoint 1, sudoku_write", self.said["next write"])

    def test_the_backtrace_reaches_from_the_search_to_the_system_call(self):
        calls = r"(?s)#0 +guess .* sudoku_stream_write .* sudoku_write .* vfs_write .* ksys_write"
        self.assertRegex(self.said["backtrace"], calls)

    def test_before_a_search_it_says_so(self):
        self.assertIn("No search is running", self.said["too early"])
        self.assertEqual(board_in(self.said["givens"]), puzzle.DEFAULT)

    def test_the_board_is_the_one_in_the_trace(self):
        root, first = self.search.nodes[:2]
        self.assertEqual(board_in(self.said["first guess"]), root.board)
        for stop in ("first guess", "from the engine"):
            self.assertIn(f"stack[0]  {root.outcome}, guess {first.label}", self.said[stop])

    def test_the_stack_is_the_one_in_the_trace(self):
        nodes = self.search.nodes
        path = nodes[1 : [node.move for node in nodes].index("backtrack")]
        guesses = re.findall(r"^stack\[\d+\] .* guess (\S+)", self.said["first backtrack"], re.M)
        self.assertEqual(guesses, [node.label for node in path])
