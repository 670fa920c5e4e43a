# SPDX-License-Identifier: GPL-2.0
"""Every way to ask, on one easy puzzle and on a million."""

import shlex

from system import host

from . import guest, peers, sets
from .client import PROGRAM
from .table import figure, show

MILLION = 1_000_000
MODES = ("@smallest", "@any", "@unique", "@count", "@all")
DIRECTIVES = (*MODES, *(f"@format={layout}" for layout in ("rows", "spaced", "boxed")))
LOCAL = ("solve --local", "solve --local --json", "count --local", "check --local", "verify")
COMMANDS = (*LOCAL, "rate", "hint", "why", "print", "print --text", "explain", "explain --json")
# These print kilobytes for each puzzle, so they get a tenth as many.
WORDY = ("print", "explain", "explain --json")


def directives() -> None:
    ways, files = (*DIRECTIVES, "ioctl"), {"easy": sets.generated("easy").read_bytes()}
    script = "".join(f"calls {shlex.quote(way)} <easy\n" for way in ways)
    lines = guest.run(script, files, extra=[guest.program("calls")]).stdout.splitlines()
    rows = {
        way: [figure(float(seconds) * 1e6) for seconds in line.split()]
        for way, line in zip(ways, lines, strict=True)
    }
    columns = ["Alone", "In a million", "Less system calls"]
    show("Microseconds for an easy puzzle, through the device", columns, rows)


def commands() -> None:
    def best(command: str, text: bytes) -> float:
        return min(peers.run(f"{PROGRAM} {command} >/dev/null", text)[0] for _ in range(2))

    puzzles = sets.generated("easy").read_bytes().split()
    many = sets.shuffled(puzzles, MILLION)
    rows = {}
    for command in COMMANDS:
        count = MILLION // 10 if command in WORDY else MILLION
        text = many[: len(many) * count // MILLION]
        each = [best(f"{command} -j {jobs}", text) / count * 1e6 for jobs in (1, 2)]
        rows[command] = list(map(figure, [best(command, puzzles[0]) * 1e6, *each]))
    making = "generate --local --seed 1 -n"
    each = [best(f"{making} 10000 -j {jobs}", b"") * 100 for jobs in (1, 2)]
    rows["generate --local"] = list(map(figure, [best(f"{making} 1", b"") * 1e6, *each]))

    script = "TIMEFORMAT=%R; for n in 1 2; do time sudokuctl solve <many >/dev/null; done"
    result = guest.run(script, {"many": many}, extra=[host.ROOT / "build/sudokuctl"])
    rows["solve, with the device"] = ["", figure(min(map(float, result.stderr.split()))), ""]
    columns = ["Alone, from a shell", "In many", "With -j 2"]
    show("Microseconds for an easy puzzle, in sudokuctl", columns, rows)
