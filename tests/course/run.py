# SPDX-License-Identifier: GPL-2.0
"""make test-course: play a student and a teacher. ONLY=stock is what needs no kernel built."""

import re
import time
from functools import partial

import play
import student
import teacher

from course import answers, checking, steps
from harness import cache, host, junit, kernels, module, tally
from learn import sources

NEWEST = "7.3"


def refuses(wrong):
    step = steps.find(wrong.name[:2])
    with sources.own_builder() as builder:
        marking = checking.Marking(play.answer(step.number, wrong), builder)
        marking.mark(step, first=step.number)
    verdict = marking.verdicts[step.number]
    if not verdict.fault:
        raise host.Error("it passed")
    (reason,) = re.findall(r"^# refused: (.*)", wrong.read_text(), re.M)
    play.expect(reason, said := checking.describe(step.number, verdict))
    if host.setting("V"):
        host.say(said)
    yield f"step {step.number} refuses {wrong.stem[3:]}"


def answers_build(name, numbers):
    """With their own Kbuild, as make run would."""
    with cache.locked(f"course/answers-{name}-{cache.key(host.ROOT)}") as tree:
        for number in numbers:
            for stale in tree.glob("*"):
                stale.unlink()
            sources.write(answers.files(number), tree)
            module.build(kernels.get(name), tree, ["W=1"], strict=True, quiet=True)
    yield f"the answers build on {name} with no warning"


def plan():
    """Each test yields the name of every part that it has passed."""
    stock = "stock" in host.setting("ONLY")
    numbers = [s.number for s in steps.STEPS if not stock or s.kernel == kernels.STOCK]
    if chosen := host.setting("STEP"):
        numbers = [steps.find(chosen).number]
    yield "stock walk" if stock else "walk", partial(student.walk, numbers[-1], numbers[0])
    if not chosen:
        yield "teacher", teacher.grading
        yield "stock commands", student.commands
        yield "stock handout", student.no_answers
        yield "stock step-4", student.shown_answer
    for number in numbers:
        wrongs = [wrong for wrong in play.WRONG if int(wrong.name[:2]) == number]
        if len(wrongs) < 2:
            raise host.Error(f"step {number} needs two wrong answers in tests/course/wrong/")
        yield from ((f"{'stock ' * stock}wrong {w.stem}", partial(refuses, w)) for w in wrongs)
    built = numbers if chosen else [step.number for step in steps.STEPS]
    for name in ("stock 6.1", "stock 6.12", NEWEST):
        yield f"{name} builds", partial(answers_build, name.split()[-1], built)


def run(name, test):
    passed = []

    def parts():
        start = time.monotonic()
        for part in test():
            passed.append(tally.report(part, tally.Tally(passed=1), "", time.monotonic() - start))
            start = time.monotonic()
        return tally.Tally()

    failed = tally.guarded(name, parts)()
    return sum(passed, failed)


def main():
    junit.begin()
    chosen = [test for test in plan() if host.setting("ONLY") in test[0]]
    return tally.conclude(host.parallel(partial(run, *test) for test in chosen))


if __name__ == "__main__":
    host.main(main)
