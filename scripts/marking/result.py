# SPDX-License-Identifier: GPL-2.0
"""Mark all that one student handed in."""

import dataclasses
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from system import cache

from . import runner, submission
from .exercises import CARD, CARD_HEADER, FIRST, LABS, STEPS_OF, Exercise
from .kbuild import Builder
from .scoring import Score, Scorer
from .sources import Files, Refusal
from .transcript import Verdict

HANDED_IN = runner.Check("handed in", "its driver is handed in", essential=True)
MISSING = {
    FIRST: Verdict("only the card's driver is there"),
    CARD: Verdict(f"no folder has a Kbuild or a main.c beside a {CARD_HEADER.name}"),
}


def shown(text: str) -> str:
    """Text that a terminal or a file can take, whatever bytes it had."""
    text = os.fsencode(text).decode(errors="backslashreplace")
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


@dataclass
class Work:
    """What could be read of a submission, and why the rest could not."""

    drivers: dict[str, Files] = field(default_factory=dict)
    saved: dict[str, dict[int, Files]] = field(default_factory=dict)  # for each driver
    labs: dict[Exercise, Files] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def read(self, parts: dict[str, Path], steps: Sequence[Exercise]) -> "Work":
        try:
            tree = submission.read(parts)
            found = submission.folders(tree)
        except Refusal as refusal:
            self.problems.append(str(refusal))
            return self
        labs = {lab.name: lab for lab in LABS}
        wanted = {*labs, *(step.driver for step in steps)}
        if CARD in wanted and CARD in found and not found[FIRST]:
            wanted.remove(FIRST)  # the card's driver may be handed in by itself
        for item in (item for item in found if item in wanted):
            try:
                folder = submission.choose(tree, found[item])
                if item in labs:
                    self.labs[labs[item]] = tree.under(folder)
                else:
                    self.saved[item] = submission.saved_versions(tree, folder)
                    self.drivers[item] = tree.under(folder)
            except Refusal as refusal:
                self.problems.append(f"{item}: {refusal}")
        return self


@dataclass
class Result:
    key: str  # of the work and the checks, so that a later run can tell if it still holds
    points: dict[str, int] = field(default_factory=dict)  # of what could be marked
    feedback: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # why something could not

    @property
    def total(self) -> int | None:
        return None if self.problems else sum(self.points.values())

    @property
    def status(self) -> str:
        return f"attention: {'; '.join(self.problems)}" if self.problems else "marked"

    @property
    def summary(self) -> str:
        return self.status if self.problems else f"{self.total} points"

    def award(self, score: Score, is_marked: bool) -> None:
        name, heading = score.exercise.name, "not marked"
        if is_marked:
            self.points[name] = score.points
            heading = f"{score.points} of {score.exercise.points} points"
        # One fault can cost many steps. It is printed once.
        body = re.sub(r"(?m)^Step \d+: ", "", score.feedback)
        is_repeat = "FAILED" in body and any(part.endswith(body) for part in self.feedback)
        self.feedback.append(
            f"== {name.capitalize()}: {heading}\n{'As above.' if is_repeat else body}"
        )

    def save(self, record: Path) -> None:
        cache.write(record, json.dumps(dataclasses.asdict(self)).encode())


def key(work: Work, steps: Sequence[Exercise]) -> str:
    rules = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
    points = [exercise.points for exercise in (*steps, *LABS)]
    return cache.key(work, runner.version(), rules, points)


def stored(record: Path) -> Result | None:
    with suppress(OSError, ValueError, TypeError):
        return Result(**json.loads(record.read_bytes()))
    return None


def mark(work: Work, steps: Sequence[Exercise], builder: Builder) -> Result:
    result, scorer = Result(key(work, steps), problems=[*work.problems]), Scorer(builder)
    for name in STEPS_OF:
        its_steps = [step for step in steps if step.driver == name]
        if name in work.drivers:
            scorer.driver(work.drivers[name], work.saved[name], its_steps)
        elif not work.problems:
            scorer.best |= {step: Score(step, {HANDED_IN: MISSING[name]}) for step in its_steps}
    for lab, files in work.labs.items():
        scorer.attempt(files, [lab], lab.kernel)
    if scorer.warnings:
        result.feedback.append(f"The compiler warns:\n{scorer.warnings}")
    # If an earlier version builds, a step that no version has passed simply gets no points.
    built = {exercise.item for exercise, score in scorer.best.items() if score.is_marked}
    for exercise, score in scorer.best.items():
        result.award(score, exercise.item in built)
        problem = f"{exercise.item}: it does not build"
        if exercise.item not in built and problem not in result.problems:
            result.problems.append(problem)
    return result
