# SPDX-License-Identifier: GPL-2.0
"""Run build/sudokuctl on the host, and know the rules without its help."""

import functools
import itertools
import json
import subprocess
import unittest

import pexpect

from system import host

PROGRAM = host.ROOT / "build/sudokuctl"
PUZZLE = "060000080000409006705000400002790004000000000800002165300020000050900000609873000"
SOLUTION = "964217583183459726725638419512796834436185972897342165371524698258961347649873251"
SEVERAL = "00" + PUZZLE[2:]
UNSOLVABLE = "1" + PUZZLE[1:]

UNITS = {f"row {n + 1}": [9 * n + i for i in range(9)] for n in range(9)}
UNITS |= {f"column {n + 1}": [9 * i + n for i in range(9)] for n in range(9)}
UNITS |= {
    f"box {n + 1}": [n // 3 * 27 + n % 3 * 3 + i // 3 * 9 + i % 3 for i in range(9)]
    for n in range(9)
}
PEERS = [
    {c for unit in UNITS.values() if cell in unit for c in unit} - {cell} for cell in range(81)
]


def run(*words, text=""):
    data = text if isinstance(text, bytes) else text.encode()
    done = subprocess.run([PROGRAM, *words], input=data, capture_output=True, timeout=600)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def objects(*words, text=""):
    return [json.loads(line) for line in run(*words, "--json", text=text)[1].splitlines()]


def at_terminal(*words, **settings):
    env = {"LC_ALL": "C", "TERM": "xterm", **settings}
    with pexpect.spawn(str(PROGRAM), list(words), env=env, timeout=600) as terminal:
        return terminal.read().decode().replace("\r\n", "\n")


@functools.cache
def generated(count, *words):
    return objects("generate", "--local", "--seed=1", f"--number={count}", *words)


def index(name):
    return 9 * int(name[1]) + int(name[3]) - 10


def name(cell):
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def changed(grid, cell, digit):
    return f"{grid[:cell]}{digit}{grid[cell + 1 :]}"


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


def counts(grids):
    """0, 1 or 2, for each grid."""
    found = objects("count", "--local", "--limit=2", text=lines(*grids))
    return [each.get("count", 0) for each in found]


def candidates(grid):
    def of(cell):
        return set(range(1, 10)) - {int(grid[peer]) for peer in PEERS[cell]}

    return {cell: of(cell) for cell in range(81) if grid[cell] == "0"}


def place(marks, cell, digit):
    del marks[cell]
    for peer in PEERS[cell] & marks.keys():
        marks[peer].discard(digit)


class Case(unittest.TestCase):
    maxDiff = None

    def assertListEqual(self, got, wanted, msg=None):
        """unittest's own would take minutes to compare long lists that differ."""
        for place, pair in enumerate(itertools.zip_longest(got, wanted)):
            self.assertEqual(*pair, f"at {place}: {msg}")

    def refuses(self, message, *words, text=""):
        status, out, err = run(*words, text=text)
        self.assertEqual((status, out), (4, ""))
        self.assertIn(message, err)
