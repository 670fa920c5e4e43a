# SPDX-License-Identifier: GPL-2.0
"""Each step's check refuses the wrong answers for the right reason, and the right ones build."""

import re

import play

from kernels import catalog, module
from marking import answers, checking, sources
from system import cache, host


def pytest_generate_tests(metafunc):
    chosen = play.chosen_steps(metafunc.config)
    if "wrong" in metafunc.fixturenames:
        values = [play.for_step(s, file.stem, s, file) for s in chosen for file in wrong_answers(s)]
        metafunc.parametrize("step, wrong", values)
    if "kernel" in metafunc.fixturenames:
        metafunc.parametrize(
            "kernel", ["6.1", "6.12", "7.3"], ids=["stock 6.1", "stock 6.12", "7.3"]
        )


def wrong_answers(step):
    found = [wrong for wrong in play.WRONG if int(wrong.name[:2]) == step.number]
    assert len(found) >= 2, f"step {step.number} needs two wrong answers in tests/course/wrong/"
    return found


def test_it_refuses(step, wrong, report):
    with sources.own_builder() as builder:
        marking = checking.Marking(play.answer(step.number, wrong), builder)
        marking.mark(step, first=step.number)
    verdict = marking.verdicts[step.number]
    assert verdict.fault, "it passed"
    (reason,) = re.findall(r"^# refused: (.*)", wrong.read_text(), re.M)
    report([], said := checking.describe(step.number, verdict))
    play.expect(reason, said)


def test_the_answers_build_with_no_warning(kernel, pytestconfig):
    """With their own Kbuild, as make run would."""
    with cache.locked(f"course/answers-{kernel}-{cache.key(host.ROOT)}") as tree:
        for step in play.chosen_steps(pytestconfig):
            for stale in tree.glob("*"):
                stale.unlink()
            sources.write(answers.files(step.number), tree)
            assert module.build(catalog.get(kernel), tree, ["W=1"], strict=True, quiet=True).files
