# SPDX-License-Identifier: GPL-2.0
"""What reading the text costs: the same easy puzzles in several layouts."""

from collections.abc import Callable

from . import guest, sets
from .table import figure, show

RULE = "+-------+-------+-------+\n"
ROUNDS = 3


def rows(puzzle: str, pattern: str) -> list[str]:
    return [pattern.format(*puzzle[start : start + 9]) + "\n" for start in range(0, 81, 9)]


def joined(separator: str) -> Callable[[str], str]:
    return lambda puzzle: "".join(rows(puzzle, separator.join(["{}"] * 9))) + "\n"


def boxed(puzzle: str) -> str:
    lines = rows(puzzle.replace("0", "."), "| {} {} {} " * 3 + "|")
    return RULE.join(["", *("".join(lines[top : top + 3]) for top in (0, 3, 6)), "\n"])


LAYOUTS: dict[str, Callable[[str], str]] = {
    "one line": lambda puzzle: f"{puzzle}\n",
    "nine rows": joined(""),
    "CSV": joined(","),
    "CSV, empty fields": lambda puzzle: joined(",")(puzzle).replace("0", ""),
    "boxed": boxed,
    "Python lists": lambda puzzle: "".join(rows(puzzle, "[" + "{}, " * 8 + "{}],")) + "\n",
}


def best_times(files: dict[str, bytes], piece: int) -> list[float]:
    """The files take turns, so that a slow moment of the machine hits none alone."""
    script = "".join(f"text {piece} <'{name}'\n" for name in files) * ROUNDS
    times = list(map(float, guest.run(script, files, extra=[guest.program("text")]).stdout.split()))
    return [min(times[i :: len(files)]) for i in range(len(files))]


def text() -> None:
    puzzles = sets.generated("easy").read_text().replace(".", "0").split()
    files = {name: "".join(map(write, puzzles)).encode() for name, write in LAYOUTS.items()}
    times = best_times(files, 1 << 20)
    figures = {
        "Microseconds": [figure(time / len(puzzles) * 1e6) for time in times],
        "Times one line": [f"{time / times[0]:.1f}" for time in times],
    }
    show("An easy puzzle, by layout", list(files), figures)

    lines = {str(size): f"{puzzles[0]:>{size - 1}}\n".encode() for size in (1000, 4000)}
    short, long = best_times(lines, 1)
    print(f"\nA byte at a time, four times the line takes {long / short:.1f} times as long.")
