# SPDX-License-Identifier: GPL-2.0
"""Count results, and report them as they come."""

import re
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from . import host, junit
from .junit import Case, Suite


@dataclass
class Tally:
    passed: int = 0
    skipped: int = 0
    failures: list[str] = field(default_factory=list)
    # For JUNIT=: the passes and skips that have names, and all that has been reported.
    named: list[Case] = field(default_factory=list, compare=False)
    suites: list[Suite] = field(default_factory=list, compare=False)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def __str__(self) -> str:
        skipped = f", {self.skipped} skipped" if self.skipped else ""
        return f"{self.passed} passed, {len(self.failures)} failed{skipped}"


Task = Callable[[], Tally]


def success(name: str) -> Tally:
    return Tally(passed=1, named=[Case(name)])


def skip(name: str, reason: str = "") -> Tally:
    return Tally(skipped=1, named=[Case(name, "skipped", reason)])


def failure(reason: str) -> Tally:
    return Tally(failures=[reason])


def tap_result(ok: bool, number: int, text: str) -> Tally:
    """`text` is a name, and perhaps a directive. A failure that is expected counts as a skip."""
    name, directive, reason = text, "", ""
    if found := re.search(r"(?<!\\)#\s*(skip|todo\b|xfail\b)\S*\s*(.*)", text, re.I):
        name, directive, reason = text[: found.start()].strip(), found[1].upper(), found[2]
    name = name or reason or f"case {number}"
    if ok and directive == "SKIP":
        return skip(name, reason)
    if directive == ("XFAIL" if ok else "TODO"):  # kselftest's way to say it, and TAP's
        return skip(name, f"known to fail: {reason}")
    return success(name) if ok else failure(name)


def from_tap(text: str) -> Tally:
    text, *bailed = re.split(r"^Bail out!(.*)", text, maxsplit=1, flags=re.M | re.I)
    results = re.findall(r"^(ok|not ok)\b *\d* *(?:- *)?(.*)", text, re.M)
    tally = Tally()
    for number, (verdict, rest) in enumerate(results, 1):
        tally += tap_result(verdict == "ok", number, rest)
    plan = re.search(r"^1\.\.(\d+)(?: *# *(skip)\S* *(.*))?", text, re.M | re.I)
    if bailed:
        tally += failure(f"it bailed out: {bailed[0].strip() or 'no reason given'}")
    elif not plan:
        tally += failure("it printed no plan")
    elif int(plan[1]) != len(results):
        tally += failure(f"it planned {plan[1]} tests and ran {len(results)}")
    elif not results:
        tally += skip("all of it", plan[3]) if plan[2] else failure("it ran no test")
    return tally


def cases(name: str, tally: Tally, output: str) -> list[Case]:
    """One for each result. Those with no name of their own go by their test's."""
    found = list(tally.named)
    for outcome, count in (("passed", tally.passed), ("skipped", tally.skipped)):
        nameless = count - sum(case.outcome == outcome for case in tally.named)
        names = [name] if nameless == 1 else [f"{name} {n + 1}" for n in range(nameless)]
        found += [Case(each, outcome, output if outcome == "skipped" else "") for each in names]
    return found + [Case(reason, "failure", output) for reason in tally.failures]


def report(
    name: str, tally: Tally, output: str = "", seconds: float = 0, whole: bool = False
) -> Tally:
    """Print a line for a test, with its output if it failed, or else with what it skipped."""
    verdict = "FAIL" if tally.failures else "ok" if tally.passed else "skip"
    skips = dict.fromkeys(re.findall(r"^.*(?:# SKIP|# TODO|\[SKIPPED\]).*", output, re.M))
    rest = re.sub(r"^(ok \d|.*\[PASSED\]).*\n", "", output, flags=re.M)
    brief = rest if tally.failures else "\n".join(skips)
    if whole:  # all of it, as the test's own tool would show it
        sys.stdout.write(output)
    shown = "" if whole else output if host.setting("V") else brief
    took = f" in {seconds:.0f} s" if seconds else ""
    detail = textwrap.indent(f"{shown.rstrip()}\n", "     | ") if shown.strip() else ""
    sys.stdout.write(f"{verdict:4} {name} ({tally}{took})\n{detail}")
    sys.stdout.flush()
    return replace(
        tally,
        failures=[f"{name}: {why}" for why in tally.failures],
        suites=tally.suites or [Suite(name, cases(name, tally, brief), seconds)],
    )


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
        total.suites.append(Suite("run", [Case("no test ran", "failure")]))
    junit.save(total.suites)
    print()
    for reason in total.failures:
        print(f"FAIL {reason}")
    print(total)
    return 1 if total.failures else 0
