# SPDX-License-Identifier: GPL-2.0
"""make submit: pack the student's work, and mark that archive as their teacher will."""

import io
import zipfile

from system import cache, host

from . import grade, kbuild, progress, result, sources
from .exercises import LABS
from .student import FOLDER

ARCHIVE = host.ROOT / "build/submission.zip"


def packed() -> bytes:
    labs = (sources.SCRATCH / f"lab-{lab.number}" for lab in LABS)
    folders = [FOLDER, *sorted(FOLDER.glob(f"{progress.PASSED}/[0-9]*")), *labs]
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in (folder for folder in folders if folder.is_dir()):
            for name, content in sources.read(folder).items():
                archive.writestr(f"{folder.relative_to(sources.SCRATCH)}/{name}", content)
        if (FOLDER / progress.NAME).exists():
            archive.writestr(
                f"{FOLDER.name}/{progress.NAME}", (FOLDER / progress.NAME).read_bytes()
            )
    return stream.getvalue()


def main() -> int:
    steps = grade.chosen_steps()
    if not FOLDER.is_dir():
        raise host.Error("there is no work to hand in yet: start with make course")
    ARCHIVE.parent.mkdir(exist_ok=True)
    cache.write(ARCHIVE, packed())
    host.say(f"Marking {sources.short(ARCHIVE)}, up to {steps[-1].name}")
    with kbuild.own_builder() as builder:
        marked = result.mark(result.Work().read({ARCHIVE.name: ARCHIVE}), steps, builder)
    print(grade.feedback("Your work", marked))
    print(f"In all: {marked.summary}. Hand in {sources.short(ARCHIVE)}.")
    return 1 if marked.problems else 0


if __name__ == "__main__":
    host.main(main)
