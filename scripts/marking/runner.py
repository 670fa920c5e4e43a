# SPDX-License-Identifier: GPL-2.0
"""Run the checks of course/checks/ and course/*/check.c in guests, and watch them."""

import dataclasses
import functools
import random
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernels import catalog
from machine import oops, programs, vm
from system import cache, host

from . import transcript
from .exercises import CARD_HEADER, COURSE, Exercise
from .transcript import Verdict

SILENT_SECONDS = 60  # the runner speaks every five, and the kernel reports most hangs sooner

# One CPU that nothing preempts: then a loop that does not yield shows, and the probe chooses
# where tasks meet.
APPEND = "preempt=none softlockup_panic=1"
# Memory from kmalloc() is full of junk, as it may be.
JUNK = "slub_debug=P,kmalloc-*"
SCRIPT = "echo 3 >/proc/sys/kernel/watchdog_thresh; SEED={} course-check {}"


@dataclass(frozen=True)
class Check:
    name: str  # such as step3.1, as the guest knows it
    title: str
    essential: bool = False

    @property
    def group(self) -> str:
        return self.name.partition(".")[0]


def choose_seed() -> int:
    """For the puzzles, and for what the card does wrong."""
    if not (given := host.setting("SEED")):
        return random.randrange(10**9)
    if not re.fullmatch(r"[0-9]{1,9}", given):
        raise host.Error(f"SEED must be a number of up to nine digits, not '{given}'")
    return int(given)


def version() -> str:
    """It changes with any check."""
    patterns = ("checks/*", "*/check.c", "*/referee/*", "card/model/*", "../labs/**/*.[cs]*")
    files = sorted(file for pattern in patterns for file in COURSE.glob(pattern))
    return cache.key([file.read_bytes() for file in (*files, CARD_HEADER)])


@functools.cache
def program() -> Path:
    library = COURSE / "checks"
    files = [file for file in sorted(library.glob("*.c")) if file.name != "probe.c"]
    files += sorted(COURSE.glob("*/check.c"))

    def fill(folder: Path) -> None:
        flags = [*programs.FLAGS, "-static", "-O1", "-s", f"-I{library}"]
        flags += ["-Wno-unused-parameter", "-Wno-missing-field-initializers"]
        host.run(["gcc", *flags, "-o", folder / "course-check", *files], "Building the checks")
        (folder / "list").write_text(host.run([folder / "course-check"]))

    return cache.once(f"programs/course-{version()}", fill) / "course-check"


@functools.cache
def all_checks() -> list[Check]:
    rows = [line.split(" ", 2) for line in program().with_name("list").read_text().splitlines()]
    return [Check(name, title, essential == "1") for name, essential, title in rows]


def checks(*groups: str) -> list[Check]:
    return [check for group in groups for check in all_checks() if check.group == group]


def checks_of(exercise: Exercise) -> list[Check]:
    if not exercise.is_lab:
        return checks(f"step{exercise.number}")
    return checks("suite", "lab") if exercise.has_tests else checks("lab")


def guest_for(exercise: Exercise) -> vm.Guest:
    """With all that its checks need but the modules."""
    guest = vm.Guest(kernel=exercise.kernel, packages=exercise.packages, card=exercise.card)
    if not exercise.is_lab:
        return guest
    files = {
        "lib": host.ROOT / "tests/device/lib",
        "check.sh": exercise.directory / "check.sh",
        "works.sh": host.ROOT / "labs/works.sh",
    }
    own = [file for file in exercise.directory.glob("*.c") if not file.stem.endswith("_kunit")]
    return dataclasses.replace(guest, files=files, programs=[*own, host.ROOT / "labs/races.c"])


@dataclass
class Run:
    """Some checks of one driver, in order."""

    guest: vm.Guest
    checks: Sequence[Check]
    thorough: bool  # go on after a check that fails
    seed: int
    passed: Callable[[Check], object] = lambda _: None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    log: str = ""

    def left(self) -> list[Check]:
        """The checks that have no verdict yet, and can still change the result."""
        failed = [c for c in self.checks if self.verdicts.get(c.name, Verdict()).fault]
        if failed and not self.thorough:
            return []
        lost = {check.group for check in failed if check.essential}
        return [c for c in self.checks if c.name not in self.verdicts and c.group not in lost]

    def watch(self, running: vm.Running, reader: transcript.Reader) -> str:
        """Wait while the guest has anything to tell. Returns what became of it."""
        by_name = {check.name: check for check in self.checks}
        seen, deadline, troubled = 0, time.monotonic() + 2 * SILENT_SECONDS, False
        while not host.finished(running.process, 0.05):
            log = oops.read_log(running.directory)
            if oops.TROUBLE.search(log) and not troubled:
                # Lockdep lets the kernel go on, perhaps into the very deadlock that it foretold.
                troubled, deadline = True, time.monotonic() + oops.PATIENCE_SECONDS
            for event, name in [] if troubled else reader.events(log)[seen:]:
                seen, deadline = seen + 1, time.monotonic() + SILENT_SECONDS
                if event == "passed" and name in by_name:
                    self.passed(by_name[name])
                if event == "done" or event == "failed" and not self.thorough:
                    return ""
            if time.monotonic() > deadline:
                return f"the whole VM hung, and said nothing for {SILENT_SECONDS} s"
        return ""

    def boot(self, checks: Sequence[Check]) -> None:
        kernel = catalog.get(self.guest.kernel)
        assert self.guest.built
        reader = transcript.Reader(self.seed, self.guest.built, kernel)
        guest = dataclasses.replace(
            self.guest,
            load=False,
            programs=[*self.guest.programs, program()],
            memory_mb=384,
            append=f"{APPEND} {JUNK}" if kernel.has("KASAN") else APPEND,
            timeout=1800,
        )
        names = [check.name for check in checks]
        with vm.start(guest, SCRIPT.format(reader.seed, " ".join(names))) as running:
            ending = self.watch(running, reader) or "the VM died"
            log = oops.read_log(running.directory)
        self.log += log
        verdicts = reader.verdicts(log, ending)
        if names[0] not in verdicts:
            raise host.Error(f"the VM did not start the checks:\n{host.tail(log)}")
        self.verdicts |= verdicts

    def run(self) -> None:
        """After a crash or a hang, the checks that are left get a new guest."""
        while checks := self.left():
            self.boot(checks)
