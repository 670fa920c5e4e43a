# SPDX-License-Identifier: GPL-2.0
"""Each case that a guest reports is counted, decides the exit status, and is in JUNIT=."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from system import host

TESTS = """
from machine import tap
def test_good(report):
    report(tap.parse("ok 1 - a\\nok 2 - c # SKIP no AIO\\n1..2"))
def test_bad(report):
    report(tap.parse("not ok 1 - b\\n1..1"), "got \\x1b7")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "some_test.py").write_text(TESTS)
    for name in ("tests/conftest.py", "pyproject.toml"):
        shutil.copy(host.ROOT / name, tmp_path)

    def run(*words, **settings):
        command = [host.ROOT / "scripts/pytest", *words]
        env = os.environ | {"V": ""} | settings
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_every_case_counts(run, tmp_path, workers):
    done = run(workers, JUNIT="new folder/a.xml")
    assert done.returncode == 1
    assert done.stdout.endswith("\n3 passed, 1 failed, 1 skipped\n")
    root = ElementTree.parse(tmp_path / "new folder/a.xml").getroot()
    cases = {(case.get("name"), *(each.tag for each in case)) for case in root.iter("testcase")}
    assert cases > {("test_good a",), ("test_bad b", "failure"), ("test_good c", "skipped")}
    assert root.find(".//failure").text == "got #x1B7"
    assert root.find(".//skipped").get("message") == "no AIO"


def test_only_selects_and_a_run_of_nothing_fails(run):
    done = run("-n0", ONLY="good")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 passed, 0 failed, 1 skipped")
    assert run("-n0", ONLY="no such test").returncode


def test_a_bad_path_is_found_at_the_start(run):
    assert "cannot write JUNIT=" in run("-n0", JUNIT="some_test.py/a.xml").stderr
