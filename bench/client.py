# SPDX-License-Identifier: GPL-2.0
"""What sudokuctl does without the device, on the host, beside qqwing."""

import json
import random
import shlex

from system import host, packages

from . import peers, sets
from .table import figure, show

PROGRAM = shlex.quote(str(host.ROOT / "build/sudokuctl"))
SAMPLE = 20000
EXPLAINED = 100
COUNTED = 60
# Ours, and the class that has the same place among qqwing's four.
CLASSES = {"easy": "simple", "medium": "easy", "hard": "intermediate", "diabolical": "expert"}
SYMMETRIES = ("none", "rotate180", "rotate90", "mirror", "flip")  # qqwing has no diagonal


def best_of_three(commands: list[str], text: bytes) -> list[float]:
    """They take turns, so that a slow spell of the machine hits them all."""
    rounds = [[peers.run(command, text)[0] for command in commands] for _ in range(3)]
    return [min(times) for times in zip(*rounds, strict=True)]


def rate() -> None:
    packages.require("qqwing")
    rows = {}
    for name, puzzles in sets.read().items():
        text = sets.shuffled(puzzles, SAMPLE)
        if peers.run(f"{PROGRAM} check --local 2>&1 | grep -c : || true", text)[1].strip() != b"0":
            continue  # a puzzle with several solutions has no rating
        few = b"".join(text.splitlines(keepends=True)[: SAMPLE // 10])
        ours = best_of_three([f"{PROGRAM} rate"], text)[0] / SAMPLE
        theirs = best_of_three(["qqwing --solve --stats"], few)[0] / (SAMPLE // 10)
        rows[name] = [figure(ours * 1e6), figure(theirs * 1e6), figure(theirs / ours)]
    show("Microseconds to rate a puzzle", ["sudokuctl rate", "qqwing", "Times as fast"], rows)


def explain() -> None:
    rows = {}
    for name, puzzles in sets.read().items():
        sample = sets.shuffled(puzzles, EXPLAINED).split()
        times = [peers.run(f"{PROGRAM} explain -q 2>&1; true", each)[0] for each in sample]
        rows[name] = [figure(sum(times) / len(times) * 1e3), figure(max(times) * 1e3)]
    show(f"Milliseconds to explain a puzzle, of {EXPLAINED}", ["Mean", "Slowest"], rows)


def count() -> None:
    """The grids come from the set of puzzles that have the fewest givens, and one solution."""

    def givens(puzzle: bytes) -> list[int]:
        return [cell for cell in range(81) if puzzle[cell] not in b".0"]

    def thinned(puzzle: bytes) -> bytes:
        kept = dice.sample(givens(puzzle), 16)
        return bytes(puzzle[cell] if cell in kept else ord(".") for cell in range(81)) + b"\n"

    dice = random.Random(1)
    proper = (each for each in sets.read().values() if min(map(len, map(givens, each))) > 16)
    sparsest = min(proper, key=lambda puzzles: len(givens(puzzles[0])))
    text = b"".join(map(thinned, sets.shuffled(sparsest, COUNTED).split()))
    commands = [f"{PROGRAM} count --local", *filter(None, [host.setting("COUNTER")])]
    counts = [peers.run(command, text)[1].replace(b"+", b"").split() for command in commands]
    if counts[0] != counts[-1]:
        raise host.Error(f"`{commands[-1]}` gives other counts")
    times = [seconds / sum(map(int, counts[0])) for seconds in best_of_three(commands, text)]
    rows = {
        command.replace(PROGRAM, "sudokuctl"): [figure(time * 1e9), figure(time / times[0])]
        for command, time in zip(commands, times, strict=True)
    }
    show("Counting on grids with 16 givens", ["Nanoseconds a solution", "Times ours"], rows)


def classes() -> None:
    packages.require("qqwing")

    def per_second(command: str, count: int) -> float:
        seconds, output = peers.run(command.format(count), b"")
        if len(output.split()) != count:
            raise host.Error(f"`{command}` did not make {count} puzzles")
        return count / seconds

    def compare(symmetry: str, kind: str) -> str:
        ours = f"{PROGRAM} generate -n {{}} --symmetry {symmetry} "
        ours += f"--difficulty {kind}" if kind in CLASSES else "--local --minimal groups"
        theirs = f"qqwing --generate {{}} --one-line --symmetry {symmetry} "
        theirs += f"--difficulty {CLASSES.get(kind, 'any')}"
        made = per_second(ours, 200)
        return f"{made:,.0f} ({made / per_second(theirs, 20):.0f}x)"

    kinds = ["any", *CLASSES]
    rows = {symmetry: [compare(symmetry, kind) for kind in kinds] for symmetry in SYMMETRIES}
    show("Puzzles made a second, and against qqwing", kinds, rows)


def verify() -> None:
    """Each minimal puzzle is filled up in a hundred ways, which makes a million quickly."""
    made = peers.run(f"{PROGRAM} generate --local --json -n 10000 --seed 1", b"")[1]
    rows = ["id,puzzle,solution"]
    for each in map(json.loads, made.splitlines()):
        puzzle, solution = each["puzzle"], each["solution"]
        blanks = [cell for cell in range(81) if puzzle[cell] == "0"]
        for a in blanks[:10]:
            for b in blanks[20:30]:
                cells = (solution[c] if c in (a, b) or c > 70 else puzzle[c] for c in range(81))
                rows.append(f"{len(rows)},{''.join(cells)},{solution}")
    text = "\n".join(rows).encode()
    check, verifying = best_of_three([f"{PROGRAM} check --local", f"{PROGRAM} verify"], text)
    print(
        f"\n`sudokuctl verify` takes {verifying:.1f} s for {len(rows) - 1:,} rows of CSV, "
        f"{verifying / check:.2f} times as long as `check --local`."
    )
