# SPDX-License-Identifier: GPL-2.0
"""A lab's copy: the project's sources, with one bug planted."""

import os
import re
import tempfile
from pathlib import Path

from kernels import staging
from system import host

from . import edits, sources
from .exercises import Exercise
from .sources import Files

SUITE = "tests/kunit"


def bug(lab: Exercise) -> list[edits.Edit]:
    return edits.read(lab.directory / "bug.txt")


def project_files() -> Files:
    """The files in the folders of Kbuild's objects, and the headers that those share."""
    objects = re.findall(r"(?<= )[\w/]+\.o\b", (host.ROOT / "Kbuild").read_text())
    folders = {Path(name).parent for name in objects} | {Path("compat"), Path("include/uapi/linux")}
    names = (name for name in staging.sources(host.ROOT) if name.parent in folders)
    wanted = (name for name in names if re.fullmatch(r"Kbuild|VERSION|.*\.[ch]", name.name))
    return {str(name): (host.ROOT / name).read_bytes() for name in wanted}


def without_bug(lab: Exercise) -> Files:
    """A lab about testing has its own KUnit tests, in place of the project's."""
    tests = [lab.directory / "Kbuild", host.ROOT / SUITE / "module.c"] if lab.has_tests else []
    tests += lab.directory.glob("*_kunit.c")
    return project_files() | {f"{SUITE}/{file.name}": file.read_bytes() for file in tests}


def hand_out(lab: Exercise, copy: Path) -> bool:
    """Make the copy, whole or not at all. False if it is there already: then it is not touched."""
    if os.path.lexists(copy):
        return False
    sources.make_scratch(copy.parent)
    with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".") as directory:
        partial = Path(directory, copy.name)
        sources.write(edits.apply(without_bug(lab), bug(lab)), partial)
        partial.rename(copy)
    return True


def open_copy(lab: Exercise) -> Path:
    copy = sources.SCRATCH / f"lab-{lab.number}"
    verb = "Made a copy with the bug in" if hand_out(lab, copy) else "Using your copy in"
    host.say(f"Lab {lab.number}: {lab.title}\n{verb} {sources.short(copy)}/")
    return copy
