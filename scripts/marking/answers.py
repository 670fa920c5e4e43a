# SPDX-License-Identifier: GPL-2.0
"""make answer: the model answer of any step.

The folder course/answers/NN has the files that step NN adds, and in changes.diff what it
changes of those from before. So each line is written once, and a fix reaches all later steps.
"""

import shutil
from pathlib import Path

from system import host

from . import edits, exercises, progress, sources
from .exercises import COURSE, STEPS
from .sources import Files

ROOT = COURSE / "answers"
CHANGES = "changes.diff"
SHOWN, SHOWN_STEP = ROOT / "step-4", 4  # whole, as the place to start reading


def are_here() -> bool:
    return ROOT.is_dir()


def files(number: int) -> Files:
    if not are_here():
        raise host.Error("this handout has no model answers. FROM= also takes a folder with one")
    answer: Files = {}
    for folder in (ROOT / f"{step:02}" for step in range(1, number + 1)):
        if (folder / CHANGES).exists():
            answer = edits.apply(answer, edits.read(folder / CHANGES))
        answer |= sources.read(folder)
    return answer


def write(number: int, folder: Path) -> None:
    sources.write(files(number), folder)
    progress.Progress(skipped=list(range(1, number + 1))).save(folder)


def store(number: int, answer: Files) -> None:
    before, folder = files(number - 1), ROOT / f"{number:02}"
    shutil.rmtree(folder, ignore_errors=True)
    added = {name: content for name, content in answer.items() if name not in before}
    changes = "".join(edits.changes(name, before, answer) for name in before)
    heading = (
        f"# SPDX-License-Identifier: GPL-2.0\n# For the whole answer: make answer STEP={number}\n"
    )
    sources.write(added | ({CHANGES: (heading + changes).encode()} if changes else {}), folder)


def main() -> int:
    number = exercises.find(STEPS, host.setting("STEP"), "STEP").number
    if origin := host.setting("FROM"):
        if not (given := Path(origin).expanduser()).joinpath("Kbuild").is_file():
            raise host.Error(f"FROM must be a folder with a Kbuild: '{origin}'")
        store(number, sources.read(given))
        sources.write(files(SHOWN_STEP), SHOWN)
        files(len(STEPS))  # it names any later change that no longer fits
        print(f"The model answer of step {number} is now that of {origin}")
        return 0
    folder = host.ROOT / f"build/answer-{number}"
    shutil.rmtree(folder, ignore_errors=True)
    write(number, folder)
    print(f"The model answer of step {number} is in {sources.short(folder)}/")
    return 0


if __name__ == "__main__":
    host.main(main)
