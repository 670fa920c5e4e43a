# SPDX-License-Identifier: GPL-2.0
"""Have the kernel's kunit.py read the results of KUnit tests in a log."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kernels import catalog
from system import cache, host

from . import tap
from .tap import Case

OUTCOMES = {"PASS": "passed", "SKIP": "skipped"}


def has_results(log: str) -> bool:
    return "# Subtest: " in log


def results(group: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[Case]:
    """kunit.py's JSON has a group for each suite, and in it one for each case with parameters."""
    for case in group["test_cases"]:
        names = [*path, case["name"] or "(no result)"]
        name = ".".join(names[:2]) + "".join(f" [{parameter}]" for parameter in names[2:])
        outcome = OUTCOMES.get(case["status"], "failed")
        yield Case(name, outcome, f"KUnit skips {names[0]}" if outcome == "skipped" else "")
    for child in group["sub_groups"]:
        yield from results(child, (*path, child["name"]))


def judge(report: Path, status: int, output: str) -> tuple[list[Case], str]:
    """From the file, the exit status and the output of kunit.py --json."""
    if not report.exists():
        raise host.Error(f"kunit.py gave no results:\n{host.tail(output)}")
    output = re.sub(r"^\[[\d:]+\] (Test results stored in .*\n)?", "", output, flags=re.M)
    cases = list(results(json.loads(report.read_text())))
    if not tap.failures(cases):
        # The JSON has only cases, and says nothing of a log that is garbled or cut short.
        errors = re.findall(r"^\[ERROR\] (.*)", output, re.M) if cases else ["no test ran"]
        if status and not errors and any(case.outcome == "passed" for case in cases):
            errors = ["kunit.py failed"]
        cases += [Case(error, "failed") for error in errors]
    return cases, output


def parse(log: str) -> tuple[list[Case], str]:
    script = catalog.tools() / "tools/testing/kunit/kunit.py"
    with cache.scratch() as directory:
        report = directory / "results.json"
        command = [sys.executable, "-B", str(script), "parse", f"--json={report}"]
        parsed = subprocess.run(command, input=log, capture_output=True, text=True)
        return judge(report, parsed.returncode, parsed.stdout + parsed.stderr)
