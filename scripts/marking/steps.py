# SPDX-License-Identifier: GPL-2.0
"""The steps. Each is a folder under course/, with its page and its check."""

import re
from dataclasses import dataclass
from pathlib import Path

from kernels import catalog
from system import host

ROOT = host.ROOT / "course"
LAST_ON_STOCK = 4
SOLVER, TESTS, LEAKS, PATCH = 4, 5, 6, 12  # the steps that bring in these


@dataclass(frozen=True)
class Step:
    directory: Path

    @property
    def number(self) -> int:
        return int(self.directory.name[:2])

    @property
    def page(self) -> Path:
        return self.directory / "README.md"

    @property
    def title(self) -> str:
        return str(re.findall(r"^# Step \d+: (.*)", self.page.read_text(), re.M)[0])

    @property
    def points(self) -> int:
        return int(re.findall(r"^\*(\d+) points", self.page.read_text(), re.M)[0])

    @property
    def hints(self) -> list[str]:
        hint = r"<summary>Hint \d+</summary>\s*(.*?)\s*</details>"
        return re.findall(hint, self.page.read_text(), re.S)

    @property
    def kernel(self) -> str:
        return catalog.STOCK if self.number <= LAST_ON_STOCK else "debug"

    @property
    def starting_files(self) -> list[Path]:
        return sorted(self.directory.glob("start/*"))


STEPS = tuple(Step(directory) for directory in sorted(ROOT.glob("[0-9][0-9]-*")))


def find(number: str, variable: str = "STEP") -> Step:
    for step in STEPS:
        if number.lstrip("0") == str(step.number):
            return step
    raise host.Error(f"{variable} must be a step's number, 1 to {len(STEPS)}, not '{number}'")
