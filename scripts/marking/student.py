# SPDX-License-Identifier: GPL-2.0
"""make course and make hint"""

import io
import itertools
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from system import cache, host
from workbench.session import CARD_LOG

from . import answers, exercises, kbuild, marker, progress, sources
from .exercises import CARD, CARD_HEADER, CARD_STARTS_FROM, FIRST, STEPS, STEPS_OF, Exercise
from .sources import short

LOG = host.ROOT / "build/course.log"


def folder_of(driver: str) -> Path:
    return sources.SCRATCH / driver


def next_step(driver: str) -> Exercise | None:
    done = progress.load(folder_of(driver))
    return next((step for step in STEPS_OF[driver] if not done.is_past(step.number)), None)


def drivers_begun() -> list[str]:
    return [FIRST, *[CARD] * folder_of(CARD).is_dir()]


def current() -> Exercise:
    begun = drivers_begun()
    return next(filter(None, map(next_step, begun)), STEPS_OF[begun[-1]][-1])


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """What the block puts in a new folder takes this one's place, which gets another name."""
    sources.make_scratch()
    with tempfile.TemporaryDirectory(dir=sources.SCRATCH, prefix=".") as directory:
        yield (new := Path(directory, folder.name))
        if os.path.lexists(folder):
            names = (folder.with_name(f"{folder.name}-saved-{n}") for n in itertools.count(1))
            saved = folder.rename(next(name for name in names if not os.path.lexists(name)))
            print(f"Your own work is now in {short(saved)}/")
            if (saved / progress.PASSED).is_dir():  # their own versions still earn points
                shutil.copytree(saved / progress.PASSED, new / progress.PASSED)
        new.rename(folder)


def begin_card_driver() -> None:
    """As a copy of the first driver, with as little as may be of the steps after step 9."""
    first = folder_of(FIRST)
    if not progress.load(first).is_past(CARD_STARTS_FROM):
        raise host.Error(
            f"the card's driver starts from an answer to step {CARD_STARTS_FROM}. Finish that "
            f"step, or go on from a model answer: make course STEP={STEPS_OF[CARD][0].number} "
            f"FROM=answer-{CARD_STARTS_FROM}"
        )
    later = STEPS_OF[FIRST][CARD_STARTS_FROM - 1 :]
    versions = (first / progress.PASSED / str(step.number) for step in later)
    origin = next((version for version in versions if version.is_dir()), first)
    with replacing(folder_of(CARD)) as new:
        new.mkdir()
        sources.write(sources.read(origin), new)
    print(f"New: {short(folder_of(CARD))}/, a copy of {short(origin)}/")


def hand_out(step: Exercise) -> None:
    """Add the files that this step and those before it start with, where there are none."""
    sources.make_scratch()
    if step.driver not in drivers_begun():
        begin_card_driver()
    (folder := folder_of(step.driver)).mkdir(exist_ok=True)
    for file in (file for each in step.steps_so_far for file in each.start_files):
        with suppress(FileExistsError), (folder / file.name).open("xb") as copy:
            copy.write(file.read_bytes())
            print(f"New: {short(folder / file.name)}")


def go_on_from(origin: str) -> str:
    """Put a model answer in the place of the student's work. Returns the name of its driver."""
    with cache.scratch() as given:
        if origin.isdigit():
            answers.write(exercises.find(STEPS, origin, "FROM").number, given)
        elif not ((given := Path(origin).expanduser()) / "Kbuild").is_file():
            raise host.Error(f"FROM must be a step's number or a folder with a Kbuild: '{origin}'")
        files, done = sources.read(given), progress.load(given)
    driver = CARD if CARD_HEADER.name in files or host.setting("STEP") and chosen().card else FIRST
    with replacing(folder_of(driver)) as new:
        sources.write(files, new)
        done.save(new)
    return driver


def show(chosen: Exercise) -> None:
    for driver in drivers_begun():
        done = progress.load(folder_of(driver))
        for step in STEPS_OF[driver]:
            state = "done" if step.number in done.passed else "model" * done.is_past(step.number)
            print(f"{'>' if step == chosen else ' '} {state:5} {step.number:2}  {step.title}")
    print()


def move_on(driver: str) -> None:
    if step := next_step(driver):
        hand_out(step)
        print(f"Next is step {step.number}, {step.title}. Read {short(step.page)}.")
        if step != current():
            print(f"To check it: make course STEP={step.number}")
        return
    print("All the steps of this driver are done. make submit packs your work, to hand in.")
    if driver == FIRST:
        print("docs/tour.md shows where the real driver goes from here.")
        print(f"If your course goes on to hardware: make course STEP={STEPS_OF[CARD][0].number}")


def attempt(step: Exercise) -> bool:
    def passed(checked: Exercise) -> None:
        host.say(f"  the checks of {checked.name} pass")

    folder = folder_of(step.driver)
    host.say(f"Checking step {step.number}, on the {step.kernel} kernel")
    try:
        files = sources.read(folder)
    except sources.Refusal as refusal:
        print(f"FAILED: {refusal}")
        return False
    with kbuild.own_builder() as builder:
        steps = [step, *step.steps_so_far[:-1]]  # first the one that is likeliest to fail
        marking = marker.Marking(
            files, steps, step.kernel, builder, passed=passed, card_log=CARD_LOG
        )
        marking.mark()
    if not marker.show(marking, LOG):
        if marking.log and step.card:
            print(f"All that the card saw is in {short(CARD_LOG)}.")
        if marking.log:
            print(f"To repeat this run: make course STEP={step.number} SEED={marking.seed}\n")
        print(f"Step {step.number} is not done yet. Read {short(step.page)},")
        print(f"edit {short(folder)}/, and run make course again. make hint helps.")
        return False

    progress.keep_version(folder, step, files)
    done = progress.load(folder)
    done.passed = sorted({*done.passed, *(each.number for each in steps)})
    done.save(folder)
    print(f"\nStep {step.number} is done.")
    move_on(step.driver)
    return True


def chosen() -> Exercise:
    if number := host.setting("STEP"):
        return exercises.find(STEPS, number, "STEP")
    return current()


def snapshot() -> object:
    try:
        return sources.read(folder_of(chosen().driver))
    except (sources.Refusal, OSError) as error:  # an editor may be replacing a file
        return str(error)


def course() -> int:
    exercises.refuse_another_kernel()
    if origin := host.setting("FROM"):
        move_on(go_on_from(origin))
        return 0
    while True:
        step = chosen()
        hand_out(step)
        show(step)
        checked = snapshot()
        passed = attempt(step)
        if not host.is_set("WATCH"):
            return 0 if passed else 1
        checked = snapshot() if passed else checked  # the next step may have added files
        print("\nWaiting for you to save. Ctrl-C leaves.")
        while snapshot() == checked:
            host.pause(0.1)
        print()


def hint() -> int:
    step = chosen()
    hand_out(step)
    done = progress.load(folder := folder_of(step.driver))
    if done.hints.count(step.number) < len(step.hints):
        done.hints.append(step.number)
        done.save(folder)
    for number, text in enumerate(step.hints[: done.hints.count(step.number)], 1):
        print(f"Step {step.number}, hint {number} of {len(step.hints)}:\n{text}\n")
    return 0


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # keep it in order with the progress on stderr
        sys.stdout.reconfigure(line_buffering=True)
    return hint() if sys.argv[1:] == ["hint"] else course()


if __name__ == "__main__":
    host.main(main)
