# SPDX-License-Identifier: GPL-2.0
"""The puzzles to measure on: generated, or from SETS, and always shuffled."""

import re
import subprocess
from pathlib import Path

from system import cache, host

PROGRAMS = host.ROOT / "build/bench"
GENERATED = {"easy": 20000, "minimal": 10000, "hard": 100, "ambiguous": 2000}
PUZZLE = re.compile(rb'(?:^|")([.0-9]{81})(?![.0-9])', re.M)
FEW = 100  # a smaller set is taken for worst cases, and timed a puzzle at a time
SHUFFLES = 200  # of each worst case
ENOUGH = 3000  # puzzles, for a time that a clock can tell


def pipe(command: host.Command, text: bytes = b"") -> bytes:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout


def shuffled(puzzles: list[bytes], count: int) -> bytes:
    return pipe([PROGRAMS / "puzzles", "shuffle", str(count)], b"\n".join(puzzles))


def generated(kind: str) -> Path:
    def fill(directory: Path) -> None:
        host.say(f"Generating {kind} puzzles")
        (directory / kind).write_bytes(pipe([PROGRAMS / "puzzles", kind, str(GENERATED[kind])]))

    key = cache.key((PROGRAMS / "puzzles").read_bytes(), GENERATED[kind])
    return cache.once(f"bench/{kind}-{key}", fill) / kind


def read() -> dict[str, list[bytes]]:
    if directory := host.setting("SETS"):
        files = sorted(Path(directory).glob("*.txt"))
    else:
        files = [generated(kind) for kind in GENERATED]
    found = {file.stem: PUZZLE.findall(file.read_bytes()) for file in files}
    if not any(found.values()):
        raise host.Error(f"no *.txt file in {directory} has a line that starts with 81 cells")
    return {name: puzzles for name, puzzles in found.items() if puzzles}


def batches() -> dict[str, bytes]:
    return {
        name: shuffled(puzzles, max(len(puzzles), ENOUGH))
        for name, puzzles in read().items()
        if len(puzzles) >= FEW
    }


def worst_cases() -> dict[str, bytes]:
    """The hill-climber's finds and any small set: as they are, and then shuffled."""
    small = {"traps": PUZZLE.findall((host.ROOT / "tests/kunit/traps_kunit.c").read_bytes())}
    small |= {name: puzzles for name, puzzles in read().items() if len(puzzles) < FEW}
    return {
        name: b"\n".join([*puzzles, shuffled(puzzles, SHUFFLES * len(puzzles))])
        for name, puzzles in small.items()
    }
