# SPDX-License-Identifier: GPL-2.0
"""A student's commands, in an unpacked handout."""

import os
import shutil
import signal

import play
from play import expect, make

from course import answers, steps
from harness import cache, host
from learn import sources


def walk(last, first=1):
    """Each step fails on what the one before it left, and passes on its model answer."""
    with play.unpacked_handout("walk") as root, cache.scratch() as given:
        work = root / "scratch/course"
        if first > 1:
            answers.write(first - 1, given)
            make(root, "course", f"FROM={given}")
        for number in range(first, last + 1):
            make(root, "course", fails=True, says=rf">\s+{number} .*\nStep {number}: .*\nFAILED: ")
            yield f"step {number} refuses the answer before it"
            play.write_answer(number, work)
            said = make(root, "course", says=f"Step {number} is done.*(Next is step|All the steps)")
            if "warns" in said:
                raise host.Error(said)
            yield f"step {number} accepts its model answer"


def commands():
    with play.unpacked_handout("commands") as root, cache.scratch() as given:
        work = root / "scratch/course"
        count = len(steps.STEPS[0].hints)
        for shown in (*range(1, count + 1), count):
            if (said := make(root, "hint")).count("Step 1, hint") != shown:
                raise host.Error(f"expected {shown} hints in:\n{said}")
        make(root, "hint", "STEP=7", says=r"^(New: \S+\n)*Step 7, hint 1 of")
        yield "hints come one at a time"

        make(root, "course", "STEP=13", fails=True, says="STEP must be a step's number")
        make(root, "course", "FROM=3", fails=True, says="this handout has no model answers")
        make(root, "course", "FROM=nowhere", fails=True, says="FROM must be")
        (work / "progress.json").write_text("[")
        make(root, "course", fails=True, says="progress.json is damaged")
        (work / "progress.json").unlink()
        (work / "main.c").write_text("int wrong", encoding="utf-16")
        make(root, "course", fails=True, says="main.c has NUL bytes, as UTF-16")
        (work / "main.c").write_text("int wrong")
        make(root, "course", fails=True, says=r"does not build:\nmain.c:1:")
        yield "each mistake is named"

        (work / "solver.h").write_text("mine")
        mine = sources.read(work)
        make(root, "course", "STEP=4", fails=True)
        make(root, "clean")
        answers.write(1, given)
        for _ in range(2):
            make(root, "course", f"FROM={given}", says="course-saved-.*Next is step 2")
        if sources.read(root / "scratch/course-saved-1") != mine:
            raise host.Error("the student's work has changed")
        yield "nothing overwrites a student's work"

        with play.start_make(root, "course", "WATCH=1") as watching:
            try:
                expect("Step 2 is not done", play.read_until(watching, "Waiting for you"))
                # As Notepad saves it.
                text = answers.files(2)["main.c"].replace(b"\n", b"\r\n")
                (given / "main.c").write_bytes(b"\xef\xbb\xbf" + text)
                shutil.move(given / "main.c", work / "main.c")
                expect("Step 2 is done", play.read_until(watching, "Waiting for you"))
            finally:
                os.killpg(watching.pid, signal.SIGTERM)
        yield "it checks at each save"

        (work / "main.c").write_bytes(play.answer(2)["main.c"].replace(b"unloaded", b"gone"))
        make(root, "course", "STEP=2", fails=True, says="Step 1: .*FAILED.*Step 2 is not done")
        yield "a later step checks the earlier ones again"


def no_answers():
    with play.unpacked_handout("contents") as root:
        texts = {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}
        for name, line in (("main.c", b"line_add("), ("solver.c", b"solver->dead_end")):
            if line not in answers.files(steps.SOLVER)[name]:
                raise host.Error(f"the model's {name} no longer has {line}, which this looks for")
            if leaks := [str(file) for file, text in texts.items() if line in text]:
                raise host.Error(f"the handout has answers in {', '.join(leaks)}")
        if (root / ".git").exists():
            raise host.Error("the handout has a history")
        host.run(["scripts/python", "-m", "learn.lint"], cwd=root)
    yield "the handout has no answers, and no link to one"


def shown_answer():
    if sources.read(answers.SHOWN) != answers.files(steps.SOLVER):
        raise host.Error(f"{answers.SHOWN} is out of date: run make answer STEP={steps.SOLVER}")
    yield "the answer that the README links to is current"
