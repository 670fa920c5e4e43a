# SPDX-License-Identifier: GPL-2.0
"""Read the results that a test prints in TAP, the Test Anything Protocol."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Case(NamedTuple):
    name: str
    outcome: str = "passed"  # or "failed", or "skipped"
    reason: str = ""


def failures(cases: Iterable[Case]) -> list[str]:
    return [case.name for case in cases if case.outcome == "failed"]


def result(ok: bool, number: int, text: str) -> Case:
    """`text` is a name, and perhaps a directive. A failure that is expected counts as a skip."""
    name, directive, reason = text, "", ""
    if found := re.search(r"(?<!\\)#\s*(skip|todo\b|xfail\b)\S*\s*(.*)", text, re.I):
        name, directive, reason = text[: found.start()].strip(), found[1].upper(), found[2]
    name = name or reason or f"case {number}"
    if ok and directive == "SKIP":
        return Case(name, "skipped", reason)
    if directive == ("XFAIL" if ok else "TODO"):  # kselftest's way to say it, and TAP's
        return Case(name, "skipped", f"known to fail: {reason}")
    return Case(name, "passed" if ok else "failed")


def parse(text: str) -> list[Case]:
    """A test that stops before the end of its plan gets one more case, which has failed."""
    text, *bailed = re.split(r"^Bail out!(.*)", text, maxsplit=1, flags=re.M | re.I)
    lines = re.findall(r"^(ok|not ok)\b *\d* *(?:- *)?(.*)", text, re.M)
    cases = [result(word == "ok", number, rest) for number, (word, rest) in enumerate(lines, 1)]
    plan = re.search(r"^1\.\.(\d+)(?: *# *(skip)\S* *(.*))?", text, re.M | re.I)
    if bailed:
        cases.append(Case(f"it bailed out: {bailed[0].strip() or 'no reason given'}", "failed"))
    elif not plan:
        cases.append(Case("it printed no plan", "failed"))
    elif int(plan[1]) != len(lines):
        cases.append(Case(f"it planned {plan[1]} tests and ran {len(lines)}", "failed"))
    elif not lines:
        return [Case("all of it", "skipped", plan[3]) if plan[2] else Case("no test ran", "failed")]
    return cases
