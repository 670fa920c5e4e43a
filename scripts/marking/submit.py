# SPDX-License-Identifier: GPL-2.0
"""make submit: pack the student's work, and mark that archive as their teacher will."""

import io
import zipfile

from system import cache, host

from . import grade, kbuild, progress, result, sources
from .exercises import CARD, FIRST, LABS, STEPS, STEPS_OF
from .student import drivers_begun, folder_of

ARCHIVE = host.ROOT / "build/submission.zip"


def packed() -> bytes:
    labs = (sources.SCRATCH / f"lab-{lab.number}" for lab in LABS)
    drivers = [folder_of(name) for name in drivers_begun()]
    passed = (kept for each in drivers for kept in sorted(each.glob(f"{progress.PASSED}/[0-9]*")))
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in (folder for folder in (*drivers, *passed, *labs) if folder.is_dir()):
            for name, content in sources.read(folder).items():
                archive.writestr(f"{folder.relative_to(sources.SCRATCH)}/{name}", content)
        for file in (file for each in drivers for file in each.glob(progress.NAME)):
            archive.writestr(str(file.relative_to(sources.SCRATCH)), file.read_bytes())
    return stream.getvalue()


def main() -> int:
    steps = grade.chosen_steps(STEPS if CARD in drivers_begun() else STEPS_OF[FIRST])
    if not any(folder_of(name).is_dir() for name in STEPS_OF):
        raise host.Error("there is no work to hand in yet: start with make course")
    ARCHIVE.parent.mkdir(exist_ok=True)
    cache.write(ARCHIVE, packed())
    host.say(f"Marking {sources.short(ARCHIVE)}, up to {steps[-1].name}")
    with kbuild.own_builder() as builder:
        marked = result.mark(result.Work().read({ARCHIVE.name: ARCHIVE}, steps), steps, builder)
    print(grade.feedback("Your work", marked))
    print(f"In all: {marked.summary}. Hand in {sources.short(ARCHIVE)}.")
    return 1 if marked.problems else 0


if __name__ == "__main__":
    host.main(main)
