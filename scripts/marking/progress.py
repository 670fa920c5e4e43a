# SPDX-License-Identifier: GPL-2.0
"""What a student has done, kept beside their work. It is checked again before it earns a point."""

import dataclasses
import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from system import cache, host

from . import sources
from .exercises import Exercise

NAME = "progress.json"
PASSED = ".passed"  # it has a folder for each step, with the version that last passed it


@dataclass
class Progress:
    passed: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # by going on from a model answer
    hints: list[int] = field(default_factory=list)  # a step's number, for each hint shown

    def is_past(self, number: int) -> bool:
        return number in self.passed + self.skipped

    def save(self, folder: Path) -> None:
        cache.write(folder / NAME, json.dumps(dataclasses.asdict(self)).encode() + b"\n")


def load(folder: Path) -> Progress:
    if not (folder / NAME).exists():
        return Progress()
    try:
        stored = json.loads((folder / NAME).read_bytes())
        return Progress(**{key: [int(n) for n in stored[key]] for key in vars(Progress())})
    except (ValueError, KeyError, TypeError):
        raise host.Error(
            f"{folder / NAME} is damaged. Delete it: your code stays, and is checked again"
        ) from None


def keep_version(folder: Path, step: Exercise, files: sources.Files) -> None:
    (kept := folder / PASSED).mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept, prefix=".") as directory:
        new, target = Path(directory, "new"), kept / str(step.number)
        sources.write(files, new)
        if target.exists():
            target.rename(Path(directory, "old"))
        new.rename(target)
