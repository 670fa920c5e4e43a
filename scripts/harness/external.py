# SPDX-License-Identifier: GPL-2.0
"""Run a suite that is a command on the host, and ends with a line of counts."""

import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import replace

from . import cache, host, junit, tally
from .tally import Tally

COUNTS = re.compile(r"^(?:\w+: )?(\d+) passed, (\d+) failed(?:, (\d+) skipped)?$", re.M)
# How unittest lists a test, whose own messages may come before its verdict.
UNITTEST = re.compile(r"^(test\w*) \((\w+\.\w+).*?\b(ok|FAIL|ERROR|skipped '[^\n]*)$", re.M | re.S)
# How tests/install/run.py does.
INSTALL = re.compile(r"^(ok {4}|FAILED) (.*)", re.M)


def from_suites(suites: Sequence[junit.Suite]) -> Tally:
    cases = [(suite.name, case) for suite in suites for case in suite.cases]
    outcomes = [case.outcome for _, case in cases]
    failures = [f"{name}: {case.name}" for name, case in cases if case.outcome == "failure"]
    return Tally(outcomes.count("passed"), outcomes.count("skipped"), failures, suites=[*suites])


def from_listing(output: str) -> Tally:
    results = [(f"{group}.{test}", verdict) for test, group, verdict in UNITTEST.findall(output)]
    results = results or [(name, verdict.strip()) for verdict, name in INSTALL.findall(output)]
    counted = Tally()
    for name, verdict in results:
        if verdict.startswith("skipped"):
            counted += tally.skip(name, verdict.removeprefix("skipped "))
        else:
            counted += tally.success(name) if verdict == "ok" else tally.failure(name)
    return counted


def judge(output: str, status: int, suites: Sequence[junit.Suite]) -> Tally:
    """The closing line decides. The cases get names from a source that agrees with it."""
    lines = COUNTS.findall(output)
    passed, failed, skipped = (int(n or 0) for n in lines[-1]) if lines else (0, 0, 0)
    counted = Tally(passed, skipped, [f"failure {n + 1} of {failed}" for n in range(failed)])
    if not failed and (status or not lines):
        return counted + tally.failure(f"it ended with status {status} and no failed test")
    sources = (from_suites(suites), from_listing(output))
    return next((named for named in sources if str(named) == str(counted)), counted)


def run(name: str, arguments: Sequence[str]) -> Tally:
    start = time.monotonic()
    with cache.scratch() as directory, (directory / "log").open("w+", errors="replace") as log:
        # A report of its own, to become a part of ours.
        xml = directory / "junit.xml"
        command = ["env", f"JUNIT={xml}", *arguments]
        with host.spawn(command, stdout=log, stderr=subprocess.STDOUT, cwd=host.ROOT) as process:
            while not host.finished(process, 120):
                host.say(f"Still running {name}")
        log.seek(0)
        output = log.read()
        suites = junit.read(xml) if xml.exists() else []
    counted = judge(output, process.returncode, suites)
    counted.suites = [replace(suite, name=f"{name}: {suite.name}") for suite in counted.suites]
    return tally.report(name, counted, host.tail(output, 200), time.monotonic() - start)
