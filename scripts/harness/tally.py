# SPDX-License-Identifier: GPL-2.0
"""Count results, and report them as they come."""

import re
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field

from . import host


@dataclass
class Tally:
    passed: int = 0
    skipped: int = 0
    failures: list[str] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.passed + other.passed, self.skipped + other.skipped, self.failures + other.failures
        )

    def __str__(self) -> str:
        skipped = f", {self.skipped} skipped" if self.skipped else ""
        return f"{self.passed} passed, {len(self.failures)} failed{skipped}"


Task = Callable[[], Tally]


def failure(reason: str) -> Tally:
    return Tally(failures=[reason])


def from_tap(text: str) -> Tally:
    tally = Tally()
    results = re.findall(r"^(ok|not ok)\b[ \d-]*(.*)", text, re.M)
    for verdict, name in results:
        if verdict == "not ok":
            tally.failures.append(name)
        elif re.search(r"#\s*skip", name, re.I):
            tally.skipped += 1
        else:
            tally.passed += 1
    plan = re.search(r"^1\.\.(\d+)(\s*#\s*skip)?", text, re.M | re.I)
    if not plan:
        tally.failures.append("it printed no plan")
    elif int(plan[1]) != len(results):
        tally.failures.append(f"it planned {plan[1]} tests and ran {len(results)}")
    elif not results:
        tally += Tally(skipped=1) if plan[2] else failure("it ran no test")
    return tally


def report(name: str, tally: Tally, output: str = "", seconds: float = 0) -> Tally:
    """Print a line for a test, with its output if it failed, or else with what it skipped."""
    verdict = "FAIL" if tally.failures else "ok" if tally.passed else "skip"
    if not host.setting("V"):
        skips = dict.fromkeys(re.findall(r"^.*(?:# SKIP|\[SKIPPED\]).*", output, re.M))
        rest = re.sub(r"^(ok \d|.*\[PASSED\]).*\n", "", output, flags=re.M)
        output = rest if tally.failures else "\n".join(skips)
    took = f" in {seconds:.0f} s" if seconds else ""
    detail = textwrap.indent(f"{output.rstrip()}\n", "     | ") if output.strip() else ""
    sys.stdout.write(f"{verdict:4} {name} ({tally}{took})\n{detail}")
    sys.stdout.flush()
    return Tally(tally.passed, tally.skipped, [f"{name}: {why}" for why in tally.failures])


def guarded(name: str, task: Task) -> Task:
    """A task that cannot be set up has failed, and the others go on."""

    def run() -> Tally:
        try:
            return task()
        except host.Error as error:
            return report(name, failure(str(error).splitlines()[0][:200]), str(error))

    return run


def conclude(tallies: list[Tally]) -> int:
    total = sum(tallies, Tally())
    if not total.passed and not total.failures:
        total += failure("no test ran")
    print()
    for reason in total.failures:
        print(f"FAIL {reason}")
    print(total)
    return 1 if total.failures else 0
