# SPDX-License-Identifier: GPL-2.0
"""Points for one student's work: from what they were told, on the kernel that told them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from . import marker
from .exercises import STEPS, STEPS_OF, STOCK, Exercise
from .kbuild import Builder
from .marker import BUILDS, Verdicts
from .runner import Check
from .sources import Files
from .transcript import Verdict

# The first step on the debug kernel is where a student learns of a fault that only it shows.
FIRST_ON_DEBUG = next(step for step in STEPS if step.kernel != STOCK)
CARRIED = STEPS[: STEPS.index(FIRST_ON_DEBUG)]
STILL_PASS = Check("carried", "the steps before it pass on the debug kernel too")


@dataclass(frozen=True)
class Score:
    exercise: Exercise
    verdicts: Verdicts
    version: str = ""  # which was marked, if not the latest

    @property
    def checks(self) -> list[Check]:
        return [*marker.counted(self.exercise), *[STILL_PASS] * (self.exercise == FIRST_ON_DEBUG)]

    @property
    def is_marked(self) -> bool:
        return BUILDS not in self.verdicts

    @property
    def points(self) -> int:
        """Its share for each check that passed, rounded down. None without the essential ones."""
        failed = marker.failures(self.verdicts)
        if any(check.essential for check in failed) or self.exercise.is_lab and failed:
            return 0
        passed = [check for check in self.checks if check in self.verdicts and check not in failed]
        return self.exercise.points * len(passed) // len(self.checks)

    @property
    def is_full(self) -> bool:
        return not marker.failures(self.verdicts)

    @property
    def feedback(self) -> str:
        lines = [self.version] if self.version else []
        for check, verdict in self.verdicts.items():
            if verdict.fault:
                lines.append(marker.describe(self.exercise, check, verdict))
                lines += ["No other check counts without this one."] * check.essential
            elif verdict.skipped:
                lines.append(f"Skipped: {check.title}: {verdict.skipped}")
        return "\n\n".join(lines)


@dataclass
class Scorer:
    builder: Builder
    best: dict[Exercise, Score] = field(default_factory=dict)
    warnings: str = ""

    def attempt(
        self, files: Files, wanted: Sequence[Exercise], kernel: str, version: str = ""
    ) -> None:
        if not wanted:
            return
        carries = FIRST_ON_DEBUG in wanted and "solver_test.c" in files
        run = list(dict.fromkeys([*(CARRIED if carries else ()), *wanted]))
        marking = marker.Marking(files, run, kernel, self.builder, True).mark()
        if carries:
            faults = (Score(step, marking.verdicts[step]) for step in CARRIED)
            fault = next((score.feedback for score in faults if not score.is_full), "")
            marking.verdicts[FIRST_ON_DEBUG][STILL_PASS] = Verdict(fault)
        for exercise in wanted:
            score, best = (
                Score(exercise, marking.verdicts[exercise], version),
                self.best.get(exercise),
            )
            if not best or (score.is_marked, score.points) > (best.is_marked, best.points):
                self.best[exercise] = score
        self.warnings = self.warnings or ("" if version else marking.warnings)

    def driver(self, latest: Files, saved: dict[int, Files], steps: Sequence[Exercise]) -> None:
        """A step gets the best of the latest version, and of those that passed it before."""
        for kernel in dict.fromkeys(step.kernel for step in steps):
            self.attempt(latest, [step for step in steps if step.kernel == kernel], kernel)
        for passed in (
            step for step in reversed(STEPS_OF[steps[0].driver]) if step.number in saved
        ):
            files = saved[passed.number]
            short = [s for s in steps if s.number <= passed.number and not self.best[s].is_full]
            untried = [step for step in short if files != latest or step.kernel != passed.kernel]
            version = f"This is for the version that last passed {passed.name}."
            self.attempt(files, untried, passed.kernel, version)
