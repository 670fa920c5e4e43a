# SPDX-License-Identifier: GPL-2.0
"""Judge a student's files against some steps, or a lab. Student and teacher both come here."""

import dataclasses
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from kernels import catalog, module
from machine import oops

from . import advice, builds, runner, sources
from .exercises import Exercise
from .kbuild import Builder
from .review import REVIEWS
from .runner import Check
from .sources import Files, Refusal
from .transcript import LEAKS, Verdict

BUILDS = Check("build", "it builds", essential=True)
TESTS_BUILD = Check("tests", "your tests build", essential=True)

Verdicts = dict[Check, Verdict]  # of the checks that got to run, in order


def counted(exercise: Exercise) -> list[Check]:
    """The checks that share its points."""
    reviews = [REVIEWS[name].check for name in exercise.reviews]
    leaks = runner.checks("leaks") if exercise.leak_scan else []
    return [*runner.checks_of(exercise), *reviews, *leaks]


def failures(verdicts: Verdicts) -> Verdicts:
    return {check: verdict for check, verdict in verdicts.items() if verdict.fault}


def describe(exercise: Exercise, check: Check, verdict: Verdict) -> str:
    output = f"{verdict.output}\n" if verdict.output else ""
    return f"{exercise.name.capitalize()}: {check.title}\n{output}FAILED: {verdict.fault}"


@dataclass
class Marking:
    files: Files
    exercises: Sequence[Exercise]  # in the order to check them in
    kernel: str
    builder: Builder
    thorough: bool = False  # go on after a check that fails
    passed: Callable[[Exercise], object] = lambda _: None
    card_log: Path | None = None  # where to keep it
    seed: int = field(default_factory=runner.choose_seed)
    verdicts: dict[Exercise, Verdicts] = field(default_factory=dict)
    warnings: str = ""
    log: str = ""

    @property
    def first_failure(self) -> str:
        for exercise, verdicts in self.verdicts.items():
            for check, verdict in failures(verdicts).items():
                return describe(exercise, check, verdict)
        return ""

    def goes_on(self, exercise: Exercise) -> bool:
        if self.thorough:
            return not any(check.essential for check in failures(self.verdicts[exercise]))
        return not self.first_failure

    def record(self, exercise: Exercise, check: Check, verdict: Verdict) -> None:
        fault = verdict.fault and advice.on(verdict.fault, self.files)
        self.verdicts[exercise][check] = dataclasses.replace(verdict, fault=fault)

    def review(self, built: module.Module, first: bool) -> None:
        for exercise in self.exercises:
            for review in (REVIEWS[name] for name in exercise.reviews):
                if review.comes_first(self.files) == first and self.goes_on(exercise):
                    self.record(exercise, review.check, review.verdict(self.files, built))

    def collect(self, building: dict[Exercise, "Future[Files]"]) -> Files:
        modules: Files = {}
        for exercise, future in building.items():
            try:
                modules |= future.result()
            except Refusal as refusal:
                self.record(exercise, TESTS_BUILD, Verdict(str(refusal)))
        return modules

    def run_checks(self, built: module.Module, more_modules: Files) -> None:
        left = [exercise for exercise in self.exercises if self.goes_on(exercise)]
        if not left:
            return
        owners = {check: exercise for exercise in left for check in runner.checks_of(exercise)}
        last_checks = {runner.checks_of(exercise)[-1] for exercise in left}
        guest = runner.guest_for(left[0])
        guest = dataclasses.replace(
            guest,
            kernel=self.kernel,
            built=built,
            files={**guest.files, **more_modules},
            confined=self.builder.confined,
            card_log=self.card_log,
        )
        scanned = [exercise for exercise in left if exercise.leak_scan]
        leaks = runner.checks("leaks") if scanned else []
        run = runner.Run(guest, [*owners, *leaks], self.thorough, self.seed)
        run.passed = lambda check: check in last_checks and self.passed(owners[check])
        run.run()
        self.log = run.log
        for check, exercise in owners.items():
            if check.name in run.verdicts and self.goes_on(exercise):
                self.record(exercise, check, run.verdicts[check.name])
        for exercise in filter(self.goes_on, scanned):
            self.record(exercise, leaks[0], run.verdicts[LEAKS])

    def mark(self) -> "Marking":
        self.verdicts = {exercise: {} for exercise in self.exercises}
        arguments = self.builder, catalog.get(self.kernel), self.files
        with ThreadPoolExecutor() as pool:
            tested = (exercise for exercise in self.exercises if exercise.has_tests)
            building = {each: pool.submit(builds.tests, *arguments, each) for each in tested}
            try:
                built = builds.driver(*arguments, self.exercises[0])
            except Refusal as refusal:
                for exercise in self.exercises if self.thorough else self.exercises[:1]:
                    self.record(exercise, BUILDS, Verdict(str(refusal)))
                return self
        self.warnings = built.warnings
        more_modules = self.collect(building)
        self.review(built, first=True)
        self.run_checks(built, more_modules)
        self.review(built, first=False)
        return self


def show(marking: Marking, log: Path) -> bool:
    """Tell a student how it went. True if all has passed."""
    log.parent.mkdir(exist_ok=True)
    log.write_text(marking.log)
    if marking.warnings:
        print(f"The compiler warns:\n{marking.warnings}\n")
    for verdicts in marking.verdicts.values():
        for check in (check for check in verdicts if verdicts[check].skipped):
            print(f"Skipped: {check.title}: {verdicts[check].skipped}")
    if failure := marking.first_failure:
        print(f"\n{failure}\n")
        if oops.TROUBLE.search(marking.log):
            print(f"The kernel's whole log is in {sources.short(log)}.")
    return not failure
