# SPDX-License-Identifier: GPL-2.0
"""A student's commands, in an unpacked handout. `stock` in a name: it needs no kernel built."""

import shutil
import zipfile

import play
import pytest
from play import expect, make

from marking import answers, progress, sources
from marking.exercises import CARD, CARD_HEADER, CARD_STARTS_FROM, STEPS, STEPS_OF
from system import host


def pytest_generate_tests(metafunc):
    if "step" in metafunc.fixturenames:
        chosen = play.chosen_steps(metafunc.config)
        metafunc.parametrize("step", [play.for_step(s, f"step {s.number}", s) for s in chosen])


@pytest.fixture
def root():
    with play.unpacked_handout() as folder:
        yield folder


@pytest.fixture
def work(root):
    return root / "scratch/course"


def test_a_step_refuses_the_answer_before_it_and_accepts_its_own(step, root, work, tmp_path):
    number = step.number
    check = ["course", f"STEP={number}"] if step.card else ["course"]
    if number > 1:
        answers.write(CARD_STARTS_FROM if step == STEPS_OF[CARD][0] else number - 1, tmp_path)
        make(root, "course", f"FROM={tmp_path}")
    make(root, *check, fails=True, says=rf">\s+{number} .*\nStep {number}: .*\nFAILED: ")
    play.write_answer(number, work.with_name(step.driver))
    said = make(root, *check, says=f"Step {number} is done.*(Next is step|All the steps)")
    assert "warns" not in said


def test_stock_hints_come_one_at_a_time(root):
    count = len(STEPS[0].hints)
    for shown in (*range(1, count + 1), count):
        assert make(root, "hint").count("Step 1, hint") == shown
    make(root, "hint", "STEP=7", says=r"^(New: \S+\n)*Step 7, hint 1 of")


def test_stock_each_mistake_is_named(root, work):
    make(root, "hint")
    make(root, "course", "STEP=17", fails=True, says="STEP must be a step's number")
    make(root, "course", "STEP=13", fails=True, says="starts from an answer to step 9")
    make(root, "course", "SEED=x", fails=True, says="SEED must be a number")
    make(root, "course", "FROM=3", fails=True, says="this handout has no model answers")
    for target in ("course", "submit", "lab N=7", "grade DIR=."):
        make(root, *target.split(), "KERNEL=6.1", fails=True, says="checked on its own kernel")
    make(root, "course", "FROM=nowhere", fails=True, says="FROM must be")
    (work / "progress.json").write_text("[")
    make(root, "course", fails=True, says="progress.json is damaged")
    (work / "progress.json").unlink()
    (work / "main.c").write_text("int wrong", encoding="utf-16")
    make(root, "course", fails=True, says="main.c has NUL bytes, as UTF-16")
    (work / "main.c").write_text("int wrong")
    make(root, "course", fails=True, says=r"does not build:\nmain.c:1:")


def test_stock_nothing_overwrites_a_students_work(root, work, tmp_path):
    make(root, "hint", "STEP=7")
    (work / "main.c").write_text("int wrong")
    (work / "solver.h").write_text("mine")
    mine = sources.read(work)
    make(root, "course", "STEP=4", fails=True)
    make(root, "clean")
    answers.write(1, tmp_path)
    for _ in range(2):
        make(root, "course", f"FROM={tmp_path}", says="course-saved-.*Next is step 2")
    assert sources.read(root / "scratch/course-saved-1") == mine


def test_stock_the_second_driver_starts_from_the_students_own(root, work, tmp_path):
    def with_header(files):
        return files | {CARD_HEADER.name: CARD_HEADER.read_bytes()}

    second, mine = work.with_name(CARD), answers.files(9) | {"mine.h": b""}
    answers.write(12, work)
    progress.keep_version(work, STEPS[8], mine)
    make(root, "hint", says="Step 12, hint 1")
    make(root, "hint", "STEP=13", says="a copy of scratch/course/.passed/9/")
    make(root, "hint", says="Step 13, hint 2")
    assert sources.read(second) == with_header(mine)

    for number, words, then in ((9, ["STEP=13"], 13), (14, [], 15)):
        answers.write(number, given := tmp_path / str(number))
        make(root, "course", f"FROM={given}", *words, says=f"card-saved-.*Next is step {then}")
        assert sources.read(second) == with_header(answers.files(number))
    assert sources.read(work.with_name("card-saved-1")) == with_header(mine)
    assert sources.read(work) == answers.files(12)
    make(root, "submit", "STEP=1", says="In all: 5 points")
    with zipfile.ZipFile(root / "build/submission.zip") as archive:
        assert archive.read("card/card.c") == answers.files(14)["card.c"]


def test_stock_it_checks_at_each_save(root, work, tmp_path):
    answers.write(1, tmp_path)
    make(root, "course", f"FROM={tmp_path}")
    with play.start_make(root, "course", "WATCH=1") as watching:
        watching.expect_exact("Waiting for you")
        expect("Step 2 is not done", watching.before)
        # As Notepad saves it.
        text = answers.files(2)["main.c"].replace(b"\n", b"\r\n")
        (tmp_path / "main.c").write_bytes(b"\xef\xbb\xbf" + text)
        shutil.move(tmp_path / "main.c", work / "main.c")
        watching.expect_exact("Waiting for you")
        expect("Step 2 is done", watching.before)


def test_stock_a_later_step_checks_the_earlier_ones_again(root, work):
    play.write_answer(2, work)
    (work / "main.c").write_bytes(play.answer(2)["main.c"].replace(b"unloaded", b"gone"))
    make(root, "course", "STEP=2", fails=True, says="Step 1: .*FAILED.*Step 2 is not done")


def test_stock_what_passed_is_handed_in_though_the_latest_does_not_build(root, work):
    play.write_answer(2, work)
    make(root, "course", "STEP=2")
    (work / "main.c").write_bytes(
        answers.files(3)["main.c"].replace(b"ssize_t ret;", b"ssize_t ret")
    )
    said = make(
        root, "submit", "STEP=3", says="last passed step 2.*Step 3: 0 of 10.*error: expected"
    )
    expect("In all: 10 points", said)
    with zipfile.ZipFile(root / "build/submission.zip") as archive:
        assert archive.read(f"course/{progress.PASSED}/2/main.c") == answers.files(2)["main.c"]


def test_stock_progress_from_the_release_opens(root, work):
    play.write_answer(2, work)
    (work / "progress.json").write_text('{"passed": [2], "skipped": [1], "hints": [3]}\n')
    make(root, "hint", says="Step 3, hint 2 of")
    make(root, "submit", "STEP=2", says="In all: 10 points")


def test_stock_the_handout_has_no_answers_and_no_link_to_one(root):
    texts = {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}
    for name, line in (("main.c", b"line_add("), ("solver.c", b"solver->dead_end")):
        assert line in answers.files(answers.SHOWN_STEP)[name], (
            "this test must look for another line"
        )
        assert not [file for file, text in texts.items() if line in text]
    assert not (root / ".git").exists()
    host.run(["scripts/python", "-m", "lint.pages"], cwd=root)


def test_stock_the_answer_that_the_readme_links_to_is_current():
    advice = "run make answer STEP=4, and then again with FROM=build/answer-4"
    assert sources.read(answers.SHOWN) == answers.files(answers.SHOWN_STEP), advice
