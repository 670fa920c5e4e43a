# SPDX-License-Identifier: GPL-2.0
"""Judge a driver against the steps up to one. The student and the teacher get the same checks."""

import dataclasses
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kernels import catalog, module
from machine import oops, programs, vm
from system import cache, host

from . import kbuild, review, steps, transcript
from .sources import Builder, Files, Refusal
from .steps import Step
from .transcript import Verdict

AFTER_ALL = 99  # the scan for leaks, as in course/checks/leaks.c
BOOT_SECONDS = 600
SILENT_SECONDS = 135  # longer than any check allows itself; the kernel reports most hangs sooner
MOST_STOPS = 3

# One CPU that nothing preempts: then a loop that does not yield shows, and the probe chooses
# where tasks meet. Memory from kmalloc() is full of junk, as it may be.
APPEND = "preempt=none softlockup_panic=1"
JUNK = "slub_debug=P,kmalloc-*"
SCRIPT = "echo 3 >/proc/sys/kernel/watchdog_thresh; course-check"


def checker() -> Path:
    """The program that has every step's checks."""
    library = steps.ROOT / "checks"
    files = [file for file in sorted(library.glob("*.c")) if file.name != "probe.c"]
    files += [step.directory / "check.c" for step in steps.STEPS]

    def fill(folder: Path) -> None:
        flags = [*programs.FLAGS, "-static", "-O1", "-s", "-Wno-unused-parameter", f"-I{library}"]
        host.run(["gcc", *flags, "-o", folder / "course-check", *files], "Building the checks")

    return cache.once(f"programs/course-{version()}", fill) / "course-check"


def version() -> str:
    """It changes with any check."""
    files = [*steps.ROOT.glob("checks/*"), *steps.ROOT.glob("*/check.c"), *kbuild.REFEREE.iterdir()]
    return cache.key([file.read_bytes() for file in sorted(files)])


@dataclass
class Marking:
    files: Files
    builder: Builder
    all_steps: bool = False  # go on after a step that fails
    tell: Callable[[str], object] = lambda _: None
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    warnings: str = ""
    log: str = ""

    @property
    def is_over(self) -> bool:
        return not self.all_steps and any(verdict.fault for verdict in self.verdicts.values())

    @contextmanager
    def blaming(self, number: int, check: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.verdicts[number] = Verdict(check, str(refusal))

    def watch(self, running: vm.Running, reader: transcript.Reader, last: int) -> float:
        """Wait for the last verdict that matters. If the VM hung, returns for how long."""
        watcher = oops.Watcher(running.directory / "console")
        seen, deadline = 0, time.monotonic() + BOOT_SECONDS
        while not host.finished(running.process, 0.05) and not watcher.take():
            said = reader.events(oops.read_log(running.directory))
            for event, text in said[seen:]:
                deadline = time.monotonic() + SILENT_SECONDS
                if event == "passed":
                    self.tell(text)
                failed = event == "failed" and not self.all_steps
                if failed or (event, text) == ("passed", str(last)):
                    return 0
            seen = len(said)
            if time.monotonic() > deadline:
                return SILENT_SECONDS if seen else BOOT_SECONDS
        return 0

    def boot(self, name: str, built: module.Module, numbers: list[int]) -> dict[int, Verdict]:
        kernel = catalog.get(name)
        reader = transcript.Reader(random.randrange(1 << 31), built, kernel)
        guest = vm.Guest(
            kernel=name,
            built=built,
            load=False,
            programs=[checker()],
            memory_mb=384,
            append=f"{APPEND} {JUNK}" if kernel.has("KASAN") else APPEND,
            timeout=1800,
        )
        with vm.start(guest, f"{SCRIPT} {reader.seed} {' '.join(map(str, numbers))}") as running:
            silent = self.watch(running, reader, numbers[-1])
            log = oops.read_log(running.directory)
        self.log += log
        if not (verdicts := reader.verdicts(log, silent)):
            late = f" in {silent:.0f} s; try again when this machine is less busy" if silent else ""
            raise host.Error(f"the VM did not start the checks{late}:\n{host.tail(log)}")
        return verdicts

    def run(self, name: str, built: module.Module, numbers: list[int]) -> None:
        """After a crash or a hang, the steps that are left get a new VM."""
        while (left := [n for n in numbers if n not in self.verdicts]) and not self.is_over:
            if sum(verdict.stopped for verdict in self.verdicts.values()) < MOST_STOPS:
                self.verdicts |= self.boot(name, built, left)
            else:
                fault = f"not checked, as {MOST_STOPS} steps before it crashed or hung"
                self.verdicts |= {number: Verdict(fault=fault) for number in left}

    def passes(self, number: int) -> bool:
        return number in self.verdicts and not self.verdicts[number].fault

    def review_patch(self) -> None:
        with self.blaming(steps.PATCH, "it is ready to be sent"):
            review.check_patch(self.files, confined=self.builder.confined)

    def mark(self, last: Step, first: int = 1) -> None:
        kernel = catalog.get(last.kernel)
        numbers = list(range(first, last.number + 1))
        try:
            built = driver = kbuild.driver(self.builder, kernel, self.files)
        except Refusal as refusal:
            blamed = numbers if self.all_steps else [last.number]
            self.verdicts = {number: Verdict("it builds", str(refusal)) for number in blamed}
            return
        self.warnings = driver.warnings
        if steps.SOLVER in numbers:
            with self.blaming(steps.SOLVER, "the stack is small, whatever the puzzle"):
                review.check_stack(driver, kernel, self.files)
        if steps.TESTS in numbers and not self.is_over:
            with self.blaming(steps.TESTS, "your tests build"):
                tests = kbuild.tests(self.builder, kernel, self.files)
                built = dataclasses.replace(driver, files=driver.files + tests.files)

        if steps.PATCH in numbers and review.PATCH in self.files and not self.all_steps:
            self.review_patch()  # it is quick, and a student will need several tries

        scans = last.number >= steps.LEAKS
        self.run(last.kernel, built, [*numbers, AFTER_ALL] if scans else numbers)
        leaks = self.verdicts.pop(AFTER_ALL, Verdict())
        owner = steps.LEAKS if self.all_steps else last.number
        if leaks.fault and self.passes(owner):
            self.verdicts[owner] = leaks
        if self.passes(steps.PATCH) and not self.is_over:
            self.review_patch()


def describe(number: int, verdict: Verdict) -> str:
    heading = f"Step {number}: {verdict.check}" if verdict.check else f"Step {number}"
    return f"{heading}\nFAILED: {verdict.fault.rstrip()}"
