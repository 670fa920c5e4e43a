# SPDX-License-Identifier: GPL-2.0
"""The labs. Each has a directory under labs/ with its page, its bug and its check."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kernels import catalog, staging
from system import host

from . import bugs, unguarded
from .sources import Files

SUITE = Path("tests/kunit")


@dataclass(frozen=True)
class Lab:
    name: str
    kernel: str
    signs: tuple[str, ...]  # patterns that both its page and the real report must match
    packages: tuple[str, ...] = ()
    leak_scan: bool = False  # slow, so only where a leak is the bug or a likely wrong fix
    races: bool = False  # its check uses labs/races.c, since doing without a lock is one too
    review: Callable[[Files], None] | None = None  # refuses what no run can show

    @property
    def number(self) -> str:
        return self.name.partition("-")[0]

    @property
    def directory(self) -> Path:
        return host.ROOT / "labs" / self.name

    @property
    def page(self) -> Path:
        return self.directory / "README.md"

    @property
    def title(self) -> str:
        lines = self.page.read_text().splitlines()
        return next(line for line in lines if line.startswith("# "))[2:]

    @property
    def bug(self) -> list[bugs.Edit]:
        return bugs.read(self.directory / "bug.txt")

    @property
    def suites(self) -> list[Path]:
        """A lab about testing has its own KUnit tests, in place of the project's."""
        return sorted(self.directory.glob("*_kunit.c"))

    @property
    def sources(self) -> dict[Path, Path]:
        """The project's files, still without the bug, by their places in a copy."""
        files = {name: host.ROOT / name for name in module_sources()}
        if self.suites:
            own = [self.directory / "Kbuild", host.ROOT / SUITE / "module.c", *self.suites]
            files |= {SUITE / file.name: file for file in own}
        return files

    def copy_sources(self, tree: Path) -> None:
        for name, source in self.sources.items():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, tree / name)


def module_sources() -> list[Path]:
    """The files in the folders of Kbuild's objects, and the headers that those share."""
    objects = re.findall(r"(?<= )[\w/]+\.o\b", (host.ROOT / "Kbuild").read_text())
    folders = {Path(name).parent for name in objects} | {Path("compat"), Path("include/uapi/linux")}
    names = (name for name in staging.sources(host.ROOT) if name.parent in folders)
    return [name for name in names if re.fullmatch(r"Kbuild|VERSION|.*\.[ch]", name.name)]


LABS = (
    # The stock kernel, because KASAN doubles the stack.
    Lab("1-stack", catalog.STOCK, (r"stack guard page was hit|stack overflow", r"free_from\+")),
    Lab(
        "2-bounds",
        "debug",
        (r"KASAN: slab-out-of-bounds", r"Write of size 1 ", r"0 bytes to the right of"),
    ),
    Lab(
        "3-lifetime",
        "debug",
        (r"KASAN: slab-use-after-free", r"Freed by task[\s\S]*sudoku_stream_close\+"),
        leak_scan=True,
    ),
    Lab(
        "4-locking",
        "debug",
        (r"possible circular locking dependency", r"&stream->write_lock", r"&sheet->lock"),
        races=True,
        review=unguarded.review,
    ),
    Lab(
        "5-atomic",
        "debug",
        (r"sleeping function called from invalid context", r"in_atomic\(\): 1", r"\(users_lock\)"),
        races=True,
    ),
    Lab(
        "6-leak",
        "debug",
        (r"unreferenced object \w+ \(size 4096\)", r"sudoku_stream_open\+"),
        leak_scan=True,
    ),
    Lab("7-eof", catalog.KUNIT, (r"(read\(.*= 82\n){3}",), ("strace",)),
    Lab("8-kunit", catalog.KUNIT, (r"EXPECTATION FAILED", r"== 21 \(0x15\)")),
)


def find(number: str) -> Lab:
    for lab in LABS:
        if lab.number == number:
            return lab
    raise host.Error(f"N must be a lab's number, 1 to {len(LABS)}, not '{number}'")
