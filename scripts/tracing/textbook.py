# SPDX-License-Identifier: GPL-2.0
"""make textbook: recursive row-by-row backtracking beside the driver, on the same puzzles."""

import statistics
import subprocess
from dataclasses import dataclass

from kernels import catalog, module, stack
from machine import programs, vm
from system import host

from . import events

SOURCE = host.ROOT / "tests/textbook"
COUNT = 200
BUDGET = 100_000_000

EMPTY = "." * 81
# The last cell can be neither 1 to 8, which its row has, nor 9, which its column has.
DEAD_END = "........9" + "." * 63 + "12345678."

SCRIPT = """
    set -e
    cd /sys/kernel/tracing
    echo 1 >events/sudoku/sudoku_verdict/enable
    cat /work/puzzles >/dev/sudoku
    cat trace >/out/trace
    cat /dev/sudoku
"""


@dataclass(frozen=True)
class Run:
    guesses: int
    depth: int
    answer: str


def generate(count: int) -> list[str]:
    guest = vm.Guest(programs=[host.ROOT / "build/sudokuctl"])
    lines = vm.run(guest, f"sudokuctl generate -n {count} --seed 1").check().stdout.decode()
    return lines.replace("0", ".").split()


def textbook(puzzles: list[str], budget: int = BUDGET) -> list[Run]:
    command = [str(programs.build([SOURCE / "textbook.c", SOURCE / "main.c"])), str(budget)]
    done = subprocess.run(command, input="\n".join(puzzles), text=True, capture_output=True)
    rows = map(str.split, done.stdout.splitlines())
    return [Run(int(guesses), int(depth), answer) for guesses, depth, answer in rows]


def driver(puzzles: list[str]) -> list[Run]:
    result = vm.run(vm.Guest(files={"puzzles": "\n".join(puzzles).encode()}), SCRIPT).check()
    answers = [line.partition(":")[0] for line in result.stdout.decode().splitlines()]
    verdicts = [event.fields for event in events.parse(result.files["trace"].decode())]
    pairs = zip(verdicts, answers, strict=True)
    return [Run(int(verdict["guesses"]), int(verdict["frames"]), text) for verdict, text in pairs]


def relabel(puzzle: str, solution: str) -> str:
    """The same puzzle with its digits renamed, so that its solution starts with 987654321."""
    return puzzle.translate(str.maketrans(solution[:9], "987654321"))


def frame_bytes() -> int:
    built = module.build(catalog.get(catalog.STOCK), SOURCE).directory
    rows = (line.split("\t") for line in (built / "textbook.su").read_text().splitlines())
    return next(int(size) for name, size, _ in rows if name.endswith(":solve"))


def driver_bytes() -> int:
    return int(stack.under_write(module.build(catalog.get(catalog.STOCK)).directory).split()[0])


def guesses(runs: list[Run]) -> str:
    counts = [run.guesses for run in runs]
    if len(runs) > 1:
        return f"{statistics.median_low(counts):,} / {max(counts):,}"
    return f"gave up at {counts[0]:,}" if runs[0].answer == "gave-up" else f"{counts[0]:,}"


def table(count: int = COUNT, budget: int = BUDGET) -> list[list[str]]:
    puzzles = generate(count)
    host.say("Running the textbook solver")
    plain = textbook(puzzles, budget)
    sets = {
        f"{count} minimal puzzles (median / most)": puzzles,
        "The same, digits renamed (median / most)": [
            relabel(puzzle, run.answer) for puzzle, run in zip(puzzles, plain, strict=True)
        ],
        "The empty grid": [EMPTY],
        "Nine givens, no solution": [DEAD_END],
    }
    frame, ours = frame_bytes(), driver_bytes()
    results = iter(driver([puzzle for group in sets.values() for puzzle in group]))
    rows = [["Input", "Textbook guesses", "Our guesses", "Textbook stack", "Our stack"]]
    for name, group in sets.items():
        theirs = plain if group is puzzles else textbook(group, budget)
        mine = [next(results) for _ in group]
        for puzzle, a, b in zip(group, theirs, mine, strict=True):
            if a.answer not in (b.answer, "gave-up"):
                raise host.Error(f"the solvers disagree on {puzzle}: {a.answer} and {b.answer}")
        depth = max(run.depth for run in theirs)
        used = f"{depth} × {frame} = {depth * frame:,} B"
        rows.append([name, guesses(theirs), guesses(mine), used, f"{ours:,} B"])
    return rows


def main() -> int:
    rows = table()
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        print(f"| {' | '.join(map(str.ljust, row, widths))} |")
    return 0


if __name__ == "__main__":
    host.main(main)
