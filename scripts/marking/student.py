# SPDX-License-Identifier: GPL-2.0
"""make course and make hint"""

import io
import itertools
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from system import host

from . import answers, exercises, kbuild, marker, progress, sources
from .exercises import STEPS, Exercise
from .progress import Progress
from .sources import short

FOLDER = sources.SCRATCH / "course"
LOG = host.ROOT / "build/course.log"


def hand_out(step: Exercise) -> None:
    """Add the files that this step and those before it start with, where there are none."""
    sources.make_scratch()
    FOLDER.mkdir(exist_ok=True)
    for file in (
        file for each in STEPS[: step.number] for file in sorted(each.directory.glob("start/*"))
    ):
        with suppress(FileExistsError), (FOLDER / file.name).open("xb") as copy:
            copy.write(file.read_bytes())
            print(f"New: {short(FOLDER / file.name)}")


def go_on_from(origin: str) -> None:
    """Put a model answer in the place of the student's work, which gets another name."""
    sources.make_scratch()
    with tempfile.TemporaryDirectory(dir=sources.SCRATCH, prefix=".") as directory:
        new = Path(directory, "course")
        if origin.isdigit():
            answers.write(exercises.find(STEPS, origin, "FROM").number, new)
        elif ((given := Path(origin).expanduser()) / "Kbuild").is_file():
            sources.write(sources.read(given), new)
            progress.load(given).save(new)
        else:
            raise host.Error(f"FROM must be a step's number or a folder with a Kbuild: '{origin}'")
        if os.path.lexists(FOLDER):
            names = (FOLDER.with_name(f"course-saved-{n}") for n in itertools.count(1))
            saved = FOLDER.rename(next(name for name in names if not os.path.lexists(name)))
            print(f"Your own work is now in {short(saved)}/")
            if (saved / progress.PASSED).is_dir():  # their own versions still earn points
                shutil.copytree(saved / progress.PASSED, new / progress.PASSED)
        new.rename(FOLDER)


def show(done: Progress, chosen: Exercise | None) -> None:
    for step in STEPS:
        state = "done" if step.number in done.passed else "model" * (step.number in done.skipped)
        print(f"{'>' if step == chosen else ' '} {state:5} {step.number:2}  {step.title}")
    print()


def move_on(step: Exercise | None) -> None:
    if not step:
        print("All the steps are done. make submit packs your work, to hand in.")
        print("docs/tour.md shows where the real driver goes from here.")
        return
    hand_out(step)
    print(f"Next is step {step.number}, {step.title}. Read {short(step.page)}.")


def attempt(step: Exercise) -> bool:
    def passed(checked: Exercise) -> None:
        host.say(f"  the checks of {checked.name} pass")

    host.say(f"Checking step {step.number}, on the {step.kernel} kernel")
    try:
        files = sources.read(FOLDER)
    except sources.Refusal as refusal:
        print(f"FAILED: {refusal}")
        return False
    with kbuild.own_builder() as builder:
        steps = [step, *STEPS[: step.number - 1]]  # first the one that is likeliest to fail
        marking = marker.Marking(files, steps, step.kernel, builder, passed=passed)
        marking.mark()
    if not marker.show(marking, LOG):
        print(f"Step {step.number} is not done yet. Read {short(step.page)},")
        print(f"edit {short(FOLDER)}/, and run make course again. make hint helps.")
        return False

    progress.keep_version(FOLDER, step, files)
    done = progress.load(FOLDER)
    done.passed = sorted({*done.passed, *range(1, step.number + 1)})
    done.save(FOLDER)
    print(f"\nStep {step.number} is done.")
    move_on(done.current)
    return True


def chosen() -> Exercise:
    if number := host.setting("STEP"):
        return exercises.find(STEPS, number, "STEP")
    return progress.load(FOLDER).current or STEPS[-1]


def snapshot() -> object:
    try:
        return sources.read(FOLDER)
    except (sources.Refusal, OSError) as error:  # an editor may be replacing a file
        return str(error)


def course() -> int:
    exercises.refuse_another_kernel()
    if origin := host.setting("FROM"):
        go_on_from(origin)
        move_on(progress.load(FOLDER).current)
        return 0
    while True:
        step = chosen()
        show(progress.load(FOLDER), step)
        hand_out(step)
        checked = snapshot()
        passed = attempt(step)
        if host.setting("WATCH") in ("", "0"):
            return 0 if passed else 1
        checked = snapshot() if passed else checked  # the next step may have added files
        print("\nWaiting for you to save. Ctrl-C leaves.")
        while snapshot() == checked:
            host.pause(0.1)
        print()


def hint() -> int:
    step = chosen()
    hand_out(step)
    done = progress.load(FOLDER)
    if done.hints.count(step.number) < len(step.hints):
        done.hints.append(step.number)
        done.save(FOLDER)
    for number, text in enumerate(step.hints[: done.hints.count(step.number)], 1):
        print(f"Step {step.number}, hint {number} of {len(step.hints)}:\n{text}\n")
    return 0


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # keep it in order with the progress on stderr
        sys.stdout.reconfigure(line_buffering=True)
    return hint() if sys.argv[1:] == ["hint"] else course()


if __name__ == "__main__":
    host.main(main)
