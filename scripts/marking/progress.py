# SPDX-License-Identifier: GPL-2.0
"""What a student has done, kept beside their work. Marks never depend on it."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path

from system import cache, host

from .steps import STEPS, Step

NAME = "progress.json"


@dataclass
class Progress:
    passed: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # by going on from a model answer
    hints: list[int] = field(default_factory=list)  # a step's number, for each hint shown

    @property
    def current(self) -> Step | None:
        return next((s for s in STEPS if s.number not in self.passed + self.skipped), None)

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
