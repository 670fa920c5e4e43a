# SPDX-License-Identifier: GPL-2.0
"""Each step's check refuses the wrong answers for the right reason, and the right ones build."""

import re

import play
import pytest

from kernels import catalog, module
from marking import answers, kbuild, marker, scoring, sources
from marking.exercises import CARD, STEPS_OF
from system import cache, host


def pytest_generate_tests(metafunc):
    chosen = play.chosen_steps(metafunc.config)
    if "wrong" in metafunc.fixturenames:
        values = [play.for_step(s, file.stem, s, file) for s in chosen for file in wrong_answers(s)]
        metafunc.parametrize("step, wrong", values)
    if "right" in metafunc.fixturenames:
        pairs = [(s, file) for s in chosen for file in play.RIGHT if int(file.name[:2]) == s.number]
        metafunc.parametrize("step, right", [play.for_step(s, f.stem, s, f) for s, f in pairs])
    if "next_step" in metafunc.fixturenames:
        later = [step for step in chosen if step.number > 1]
        metafunc.parametrize("next_step", [play.for_step(s, s.name, s) for s in later])
    if "kernel" in metafunc.fixturenames:
        metafunc.parametrize(
            "kernel", ["6.1", "6.12", "7.3"], ids=["stock 6.1", "stock 6.12", "7.3"]
        )


def wrong_answers(step):
    found = [wrong for wrong in play.WRONG if int(wrong.name[:2]) == step.number]
    assert len(found) >= 2, f"step {step.number} needs two wrong answers in tests/course/wrong/"
    return found


def mark(files, steps, thorough=False):
    with kbuild.own_builder() as builder:
        return marker.Marking(files, steps, steps[-1].kernel, builder, thorough).mark()


def test_it_refuses(step, wrong, report):
    said = mark(play.answer(step.number, wrong), [step]).first_failure
    (reason,) = re.findall(r"^# refused: (.*)", wrong.read_text(), re.M)
    report([], said)
    play.expect(reason, said or "it passed")


def test_it_accepts_another_design(step, right):
    assert mark(play.answer(step.number, right), step.steps_so_far).first_failure == ""


def test_the_answer_before_a_step_gets_none_of_its_points(next_step):
    given = {file.name: file.read_bytes() for file in next_step.start_files}
    marking = mark(given | answers.before(next_step), [next_step], thorough=True)
    assert scoring.Score(next_step, marking.verdicts[next_step]).points == 0


def test_the_answers_build_with_no_warning(kernel, pytestconfig):
    """With their own Kbuild, as make run would."""
    with cache.locked(f"course/answers-{kernel}-{cache.key(host.ROOT)}") as tree:
        for step in play.chosen_steps(pytestconfig):
            for stale in tree.glob("*"):
                stale.unlink()
            sources.write(answers.files(step.number), tree)
            assert module.build(catalog.get(kernel), tree, ["W=1"], strict=True, quiet=True).files


@pytest.mark.parametrize("number", [step.number for step in STEPS_OF[CARD]])
def test_checkpatch_accepts_the_card_driver(number, tmp_path):
    """make lint cannot read the answers, as they are stored as changes."""
    sources.write(answers.files(number), tmp_path)
    command = [catalog.tools() / "scripts/checkpatch.pl", "--no-tree", "--strict", "--terse"]
    host.run([*command, "--file", *tmp_path.glob("*.[ch]")])
