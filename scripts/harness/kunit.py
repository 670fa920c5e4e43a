# SPDX-License-Identifier: GPL-2.0
"""Load the KUnit module in a guest, and have the kernel's kunit.py read its log."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import cache, host, kernels, module, tally, vm
from .tally import Tally

# insmod sleeps through each case, which has KUnit's own time limit.
PATIENT = "sysctl.kernel.hung_task_timeout_secs=0"


def results(group: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[Tally]:
    """kunit.py's JSON has a group for each suite, and in it one for each case with parameters."""
    for case in group["test_cases"]:
        names = [*path, case["name"] or "(no result)"]
        name = ".".join(names[:2]) + "".join(f" [{parameter}]" for parameter in names[2:])
        if case["status"] == "SKIP":
            yield tally.skip(name)
        else:
            yield tally.success(name) if case["status"] == "PASS" else tally.failure(name)
    for child in group["sub_groups"]:
        yield from results(child, (*path, child["name"]))


def judge(report: Path, status: int, output: str) -> tuple[Tally, str]:
    """From the file, the exit status and the output of kunit.py --json."""
    if not report.exists():
        raise host.Error(f"kunit.py gave no results:\n{host.tail(output)}")
    output = re.sub(r"^\[[\d:]+\] (Test results stored in .*\n)?", "", output, flags=re.M)
    counted = sum(results(json.loads(report.read_text())), Tally())
    if not counted.failures and not counted.passed and not counted.skipped:
        counted.failures.append("no test ran")
    elif not counted.failures:
        # The JSON has only cases, and says nothing of a log that is garbled or cut short.
        counted.failures = re.findall(r"^\[ERROR\] (.*)", output, re.M)
    if status and counted.passed and not counted.failures:
        counted.failures.append("kunit.py failed")
    return counted, output


def parse(log: str) -> tuple[Tally, str]:
    script = kernels.tools() / "tools/testing/kunit/kunit.py"
    with cache.scratch() as directory:
        report = directory / "results.json"
        command = [sys.executable, "-B", str(script), "parse", f"--json={report}"]
        parsed = subprocess.run(command, input=log, capture_output=True, text=True)
        return judge(report, parsed.returncode, parsed.stdout + parsed.stderr)


def glob(only: str) -> str:
    """KUnit's filter for ONLY=, in which plain text is any part of a suite's name."""
    if not re.fullmatch(r"[\w.*?-]*", only):
        raise host.Error(f"ONLY must be SUITE or SUITE.CASE, with * for any text, not '{only}'")
    if not only or "*" in only or "?" in only:
        return only
    return f"*{only}" if "." in only else f"*{only}*"


def run(name: str, only: str = "", verbose: bool = False) -> Tally:
    kernel = kernels.get(name)
    if not kernel.has("KUNIT"):
        raise host.Error(f"the {name} kernel has no CONFIG_KUNIT")
    pattern = glob(only)
    module.build(kernel, variables=[module.KUNIT], strict=True)
    guest = vm.Guest(
        kernel=name,
        variables=[module.KUNIT],
        append=f"{PATIENT} kunit.filter_glob={pattern}" if pattern else PATIENT,
        timeout=3600,
    )
    start = time.monotonic()
    result = vm.run(guest, "insmod sudoku_kunit.ko && rmmod sudoku_kunit && /harness/finish")
    counted, output = parse(result.log)
    if result.trouble:
        counted.failures.append(result.trouble)
        output += result.report()
    elif result.status:
        counted.failures.append("the modules did not load and unload cleanly")
        output += (result.stdout + result.stderr).decode(errors="replace")
    return tally.report(f"{name} kunit", counted, output, time.monotonic() - start, verbose)
