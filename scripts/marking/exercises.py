# SPDX-License-Identifier: GPL-2.0
"""The manifest: every step and every lab. Each is a folder, with its page and its check."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kernels import catalog
from system import host

COURSE = host.ROOT / "course"
LAB_POINTS = 5
STOCK, DEBUG = catalog.STOCK, "debug"
FIRST, CARD = "course", "card"  # the two drivers
CARD_HEADER = COURSE / "13-pci/start/sudoku_card.h"  # only the second has this file
CARD_STARTS_FROM = 9  # a step of the first


@dataclass(frozen=True)
class Exercise:
    folder: str
    kernel: str
    reviews: tuple[str, ...] = ()  # what is read and not run: keys of review.REVIEWS
    leak_scan: bool = False
    has_tests: bool = False  # the student writes KUnit cases
    card: bool = False  # it is a step of the second driver, which drives the card
    packages: tuple[str, ...] = ()  # for its guest
    signs: tuple[str, ...] = ()  # patterns that both a lab's page and its real report must match

    @property
    def is_lab(self) -> bool:
        return self.folder.startswith("labs/")

    @property
    def driver(self) -> str:
        """The name of the student's folder, for a step."""
        return CARD if self.card else FIRST

    @property
    def item(self) -> str:
        """The piece of work that it marks."""
        return self.name if self.is_lab else self.driver

    @property
    def steps_so_far(self) -> list["Exercise"]:
        """Those of its driver, up to itself."""
        return [step for step in STEPS[: self.number] if step.card == self.card]

    @property
    def directory(self) -> Path:
        return host.ROOT / self.folder

    @property
    def number(self) -> int:
        return int(self.directory.name.partition("-")[0])

    @property
    def name(self) -> str:
        return f"{'lab' if self.is_lab else 'step'} {self.number}"

    @property
    def page(self) -> Path:
        return self.directory / "README.md"

    @property
    def start_files(self) -> list[Path]:
        return sorted(self.directory.glob("start/*"))

    @property
    def title(self) -> str:
        return str(re.findall(r"^# \w+ \d+: (.*)", self.page.read_text(), re.M)[0])

    @property
    def points(self) -> int:
        """A teacher changes those of a step at the top of its page."""
        found = re.search(r"^\*(\d+) points", self.page.read_text(), re.M)
        return int(found[1]) if found else LAB_POINTS

    @property
    def hints(self) -> list[str]:
        hint = r"<summary>Hint \d+</summary>\s*(.*?)\s*</details>"
        return re.findall(hint, self.page.read_text(), re.S)


STEPS = (
    Exercise("course/01-module", STOCK),
    Exercise("course/02-read", STOCK),
    Exercise("course/03-write", STOCK),
    Exercise("course/04-solver", STOCK, ("stack",)),
    Exercise("course/05-tests", DEBUG, has_tests=True),
    Exercise("course/06-files", DEBUG, leak_scan=True),
    Exercise("course/07-sharing", DEBUG, leak_scan=True),
    Exercise("course/08-yield", DEBUG, leak_scan=True),
    Exercise("course/09-background", DEBUG, leak_scan=True),
    Exercise("course/10-deadline", DEBUG, leak_scan=True),
    Exercise("course/11-ioctl", DEBUG, leak_scan=True),
    Exercise("course/12-devices", DEBUG, ("patch",), leak_scan=True),
    Exercise("course/13-pci", DEBUG, leak_scan=True, card=True),
    Exercise("course/14-interrupt", DEBUG, leak_scan=True, card=True),
    Exercise("course/15-dma", DEBUG, leak_scan=True, card=True),
    Exercise("course/16-survival", DEBUG, leak_scan=True, card=True),
)
STEPS_OF = {name: [step for step in STEPS if step.driver == name] for name in (FIRST, CARD)}

# The scan is slow, so a lab has it only where a leak is the bug or a likely wrong fix.
LABS = (
    # The stock kernel, because KASAN doubles the stack.
    Exercise(
        "labs/1-stack",
        STOCK,
        ("stack, afterwards",),
        signs=(r"stack guard page was hit|stack overflow", r"free_from\+"),
    ),
    Exercise(
        "labs/2-bounds",
        DEBUG,
        signs=(r"KASAN: slab-out-of-bounds", r"Write of size 1 ", r"0 bytes to the right of"),
    ),
    Exercise(
        "labs/3-lifetime",
        DEBUG,
        leak_scan=True,
        signs=(r"KASAN: slab-use-after-free", r"Freed by task[\s\S]*sudoku_stream_close\+"),
    ),
    Exercise(
        "labs/4-locking",
        DEBUG,
        signs=(r"possible circular locking dependency", r"&stream->write_lock", r"&sheet->lock"),
    ),
    Exercise(
        "labs/5-atomic",
        DEBUG,
        signs=(r"sleeping function called from invalid", r"in_atomic\(\): 1", r"\(users_lock\)"),
    ),
    Exercise(
        "labs/6-leak",
        DEBUG,
        leak_scan=True,
        signs=(r"unreferenced object \w+ \(size 4096\)", r"sudoku_stream_open\+"),
    ),
    Exercise("labs/7-eof", STOCK, packages=("strace",), signs=(r"(read\(.*= 82\n){3}",)),
    Exercise(
        "labs/8-kunit", DEBUG, has_tests=True, signs=("EXPECTATION FAILED", r"== 21 \(0x15\)")
    ),
)


def find(among: Sequence[Exercise], number: str, variable: str) -> Exercise:
    for exercise in among:
        if number.lstrip("0") == str(exercise.number):
            return exercise
    kind = among[0].name.split()[0]
    raise host.Error(f"{variable} must be a {kind}'s number, 1 to {len(among)}, not '{number}'")


def refuse_another_kernel() -> None:
    if kernel := host.setting("KERNEL"):
        raise host.Error(
            "each step and lab is checked on its own kernel, so that its mark is the same for all. "
            f"To try your code on another: make run MODULE=FOLDER KERNEL={kernel}"
        )
