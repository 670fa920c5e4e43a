# SPDX-License-Identifier: GPL-2.0
"""What pytest needs beyond its own ways: make's variables, and cases that ran in a guest."""

import os
import re
import sys
from pathlib import Path

import pytest

from kernels import catalog
from machine.tap import Case
from system import host

# They are for us, and not for a make that a test runs.
SETTINGS = (
    *("KERNEL", "ONLY", "JUNIT", "MODULE", "CMD", "SHARE", "LOAD", "PARAMS", "DISK", "QEMU"),
    *(
        "N",
        "PUZZLES",
        "PUZZLE",
        "STEP",
        "FROM",
        "WATCH",
        "DIR",
        "OUT",
        "GRADESCOPE",
        "CARD",
        "SEED",
    ),
)


# Other folders of tests use the helpers in these.
sys.path += [str(Path(__file__).with_name(name)) for name in ("guests", "workbench")]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="every kernel, and the long tests too")
    parser.addoption("--kunit", action="store_true", help="ONLY is for KUnit, which shows it all")


def pytest_configure(config):
    config.settings = {name: host.setting(name) for name in SETTINGS}
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config))


def pytest_collection_modifyitems(config, items):
    only = "" if config.option.kunit else config.settings["ONLY"]
    kernel = config.settings["KERNEL"]
    unwanted = {"stock"} if kernel not in ("", catalog.STOCK) else set()
    if kernel or not config.option.all:
        unwanted.add("everything")
    items[:] = [
        item
        for item in items
        if only in item.nodeid and not any(map(item.get_closest_marker, unwanted))
    ]
    # The longest come first, so that the last to end is a short one.
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.fixture(scope="session", autouse=True)
def settings(pytestconfig):
    for name in SETTINGS:
        os.environ.pop(name, None)
    return pytestconfig.settings


@pytest.fixture
def report(request):
    """report(cases, output) counts each case of another test program as a test of its own."""

    def add(cases, output=""):
        if host.setting("V"):
            host.say(output)
        # The first case that failed has the output.
        first = next((case for case in cases if case.outcome == "failed"), None)
        explained = (case._replace(reason=output) if case is first else case for case in cases)
        request.node.cases += map(tuple, explained)

    request.node.cases = []
    return add


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    result = (yield).get_result()
    if call.excinfo and call.excinfo.errisinstance(host.Error):  # it explains itself
        result.longrepr = str(call.excinfo.value)
    if call.when == "call":  # a worker may report only on its own test, so they travel with it
        result.cases = getattr(item, "cases", [])


class Reporter:
    def __init__(self, config):
        self.config = config
        self.counts = {"passed": 0, "failed": 0, "skipped": 0}
        if config.option.xmlpath:  # find a bad path now, and let no older report stand
            report = Path(config.option.xmlpath).expanduser()
            try:
                report.parent.mkdir(parents=True, exist_ok=True)
                report.write_text("")
            except OSError as error:
                raise pytest.UsageError(f"cannot write JUNIT={report}: {error.strerror}") from None

    def report_case(self, test, case):
        detail = {"failed": case.reason or case.name, "skipped": (test.fspath, 0, case.reason)}
        # A batch's name lists all its programs, so only its first word is kept.
        name = re.sub(r" .*]", "]", test.nodeid.partition("@")[0]) + f" {case.name}"
        location = (test.fspath, None, name)
        for when, outcome in (("call", case.outcome), ("teardown", "passed")):
            report = type(test)(name, location, {}, outcome, detail.get(outcome), when)
            self.config.hook.pytest_runtest_logreport(report=report)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.counts[report.outcome] += 1
        for case in getattr(report, "cases", ()):
            self.report_case(report, Case(*case))

    def pytest_collectreport(self, report):
        self.counts["failed"] += report.failed

    def pytest_unconfigure(self):
        passed, failed, skipped = self.counts.values()
        print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
