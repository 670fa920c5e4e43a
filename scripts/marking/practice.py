# SPDX-License-Identifier: GPL-2.0
"""make lab"""

import os
import tempfile
from pathlib import Path

from system import host

from . import bugs, lab_check, labs
from .labs import Lab

# Not under build/, where make clean would delete a student's work.
SCRATCH = host.ROOT / "scratch"


def make_scratch(folder: Path = SCRATCH) -> None:
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n")


def hand_out(lab: Lab, copy: Path) -> bool:
    """Make the copy, whole or not at all. False if it is there already: then it is not touched."""
    if os.path.lexists(copy):
        return False
    make_scratch(copy.parent)
    with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".") as directory:
        partial = Path(directory, copy.name)
        lab.copy_sources(partial)
        bugs.apply(partial, lab.bug)
        partial.rename(copy)
    return True


def short(path: Path) -> Path:
    return path.relative_to(host.ROOT)


def open_copy(lab: Lab) -> Path:
    copy = SCRATCH / f"lab-{lab.number}"
    fresh = hand_out(lab, copy)
    host.say(lab.title)
    host.say(f"{'Made a copy with the bug in' if fresh else 'Using your copy in'} {short(copy)}/")
    return copy


def attempt(lab: Lab) -> int:
    copy = open_copy(lab)
    mark = lab_check.mark(lab, copy)
    print(mark.report)
    if not mark.fault:
        print(f"Lab {lab.number} is solved.")
        return 0
    if mark.log:
        log = host.ROOT / f"build/lab-{lab.number}.log"
        log.parent.mkdir(exist_ok=True)
        log.write_text(mark.log)
        print(f"The kernel's whole log is in {short(log)}.")
    print(f"Not solved yet: {mark.fault}.")
    print(f"Read {short(lab.page)}, edit {short(copy)}/, and run make lab N={lab.number} again.")
    return 1


def main() -> int:
    if number := host.setting("N"):
        return attempt(labs.find(number))
    for lab in labs.LABS:
        print(lab.title)
    print("\nStart one with make lab N=1; see labs/README.md.")
    return 0


if __name__ == "__main__":
    host.main(main)
