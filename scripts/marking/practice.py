# SPDX-License-Identifier: GPL-2.0
"""make lab"""

from system import host

from . import copies, exercises, kbuild, marker, sources
from .exercises import LABS, Exercise
from .sources import short


def attempt(lab: Exercise) -> int:
    exercises.refuse_another_kernel()
    copy = copies.open_copy(lab)
    files = sources.read(copy)
    host.say(f"Checking it in a VM, on the {lab.kernel} kernel")
    with kbuild.own_builder() as builder:
        marking = marker.Marking(files, [lab], lab.kernel, builder).mark()
    if marker.show(marking, host.ROOT / f"build/lab-{lab.number}.log"):
        print(f"Lab {lab.number} is solved.")
        return 0
    print(f"Lab {lab.number} is not solved yet. Read {short(lab.page)},")
    print(f"edit {short(copy)}/, and run make lab N={lab.number} again.")
    return 1


def main() -> int:
    if number := host.setting("N"):
        return attempt(exercises.find(LABS, number, "N"))
    for lab in LABS:
        print(f"Lab {lab.number}: {lab.title}")
    print("\nStart one with make lab N=1; see labs/README.md.")
    return 0


if __name__ == "__main__":
    host.main(main)
