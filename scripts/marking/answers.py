# SPDX-License-Identifier: GPL-2.0
"""make answer: the model answer of any step.

The folder course/answers/NN has the files that step NN adds, and in changes.diff what it
changes of those from before. So each line is written once, and a fix reaches all later steps.
"""

import re
import shutil
from pathlib import Path

from system import host

from . import edits, exercises, progress, sources
from .exercises import CARD, CARD_HEADER, CARD_STARTS_FROM, COURSE, STEPS, STEPS_OF, Exercise
from .sources import Files

ROOT = COURSE / "answers"
CHANGES = "changes.diff"
REMOVED = re.compile(r"^# It removes (.*)", re.M)
SHOWN, SHOWN_STEP = ROOT / "step-4", 4  # whole, as the place to start reading


def are_here() -> bool:
    return ROOT.is_dir()


def before(step: Exercise) -> Files:
    """What the step's changes apply to."""
    if step == STEPS_OF[CARD][0]:
        return files(CARD_STARTS_FROM) | {CARD_HEADER.name: CARD_HEADER.read_bytes()}
    return files(step.number - 1) if step.number > 1 else {}


def files(number: int) -> Files:
    if not are_here():
        raise host.Error("this handout has no model answers. FROM= also takes a folder with one")
    answer, folder = before(STEPS[number - 1]), ROOT / f"{number:02}"
    if (folder / CHANGES).exists():
        answer = edits.apply(answer, edits.read(folder / CHANGES))
        removed = REMOVED.findall((folder / CHANGES).read_text())
        answer = {name: content for name, content in answer.items() if name not in removed}
    return answer | sources.read(folder)


def write(number: int, folder: Path) -> None:
    sources.write(files(number), folder)
    skipped = [step.number for step in STEPS[number - 1].steps_so_far]
    progress.Progress(skipped=skipped).save(folder)


def store(number: int, answer: Files) -> None:
    old, folder = before(STEPS[number - 1]), ROOT / f"{number:02}"
    shutil.rmtree(folder, ignore_errors=True)
    added = {name: content for name, content in answer.items() if name not in old}
    changes = "".join(f"# It removes {name}\n" for name in old if name not in answer)
    changes += "".join(edits.changes(name, old, answer) for name in old if name in answer)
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
        for steps in STEPS_OF.values():
            files(steps[-1].number)  # it names any later change that no longer fits
        print(f"The model answer of step {number} is now that of {origin}")
        return 0
    folder = host.ROOT / f"build/answer-{number}"
    shutil.rmtree(folder, ignore_errors=True)
    write(number, folder)
    print(f"The model answer of step {number} is in {sources.short(folder)}/")
    return 0


if __name__ == "__main__":
    host.main(main)
