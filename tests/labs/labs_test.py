# SPDX-License-Identifier: GPL-2.0
"""make test-labs: play a student through each lab."""

import re
import shutil

import pytest
import release

from marking import bugs, lab_check, labs

# The labs that are also played on a copy from a release, and what its bug must be refused for.
RELEASE_FAULTS = {
    "3-lifetime": "the kernel reports a bug",
    "4-locking": "the kernel reports a bug",
    "5-atomic": "the kernel reports a bug",
    "6-leak": "the kernel reports a bug",
    "7-eof": "this check fails: cat gets the answer once",
    "8-kunit": "a KUnit case fails",
}
RELEASE_LABS = {1: "578", 2: "3468"}


def pytest_generate_tests(metafunc):
    number = metafunc.config.settings["N"]
    chosen = [labs.find(number)] if number else labs.LABS
    if "wrong" in metafunc.fixturenames:
        pairs = [
            (lab, file) for lab in chosen for file in sorted(lab.directory.glob("wrong-*.txt"))
        ]
        metafunc.parametrize("lab, wrong", pairs, ids=[f"{a.name} {b.stem}" for a, b in pairs])
    elif "version" in metafunc.fixturenames:
        pairs = [(lab, v) for v in RELEASE_LABS for lab in chosen if lab.number in RELEASE_LABS[v]]
        metafunc.parametrize("lab, version", pairs, ids=[f"{a.name} {b}" for a, b in pairs])
    else:
        metafunc.parametrize("lab", chosen, ids=lambda lab: lab.name)


def refuses(reason, lab, tree):
    mark = lab_check.mark(lab, tree)
    assert re.search(reason, mark.fault), f"{mark.report}\n{mark.fault or 'it passed'}"


def accepts(lab, tree):
    mark = lab_check.mark(lab, tree)
    assert not mark.fault, mark.report


def test_a_wrong_fix_is_refused(lab, wrong, tmp_path):
    lab.copy_sources(tmp_path)
    bugs.apply(tmp_path, lab.bug)
    bugs.apply(tmp_path, bugs.read(wrong))
    (reason,) = re.findall(r"^# refused: (.*)", wrong.read_text(), re.M)
    refuses(reason, lab, tmp_path)


def test_it_fails_as_its_page_says_and_passes_once_fixed(lab, tmp_path):
    lab.copy_sources(tmp_path)
    shipped = bugs.apply(tmp_path, lab.bug)
    if lab.suites:
        refuses("no KUnit case", lab, tmp_path)
        bugs.apply(tmp_path, bugs.read(lab.directory / "case.txt"))
    mark = lab_check.mark(lab, tmp_path, strict=True)
    assert mark.fault
    for sign in lab.signs:
        assert re.search(sign, mark.report) and re.search(sign, lab.page.read_text()), mark.report
    for file, text in shipped.items():
        (tmp_path / file).write_text(text)
    accepts(lab, tmp_path)


def test_a_copy_from_a_release_can_be_finished(lab, version, tmp_path):
    commit, tree = release.COMMITS[version], tmp_path / "copy"
    if not release.is_in_history(commit):
        pytest.skip(f"git's history lacks commit {commit[:7]}")
    with release.unpacked(commit) as root:
        release.hand_out(root, lab, tree)
        directory = root / "labs" / lab.name
        if lab.suites:
            refuses("no KUnit case", lab, tree)
            bugs.apply(tree, bugs.read(directory / "case.txt"))
        refuses(RELEASE_FAULTS[lab.name], lab, tree)
        for edit in bugs.read(directory / "bug.txt"):
            shutil.copyfile(root / edit.file, tree / edit.file)
        accepts(lab, tree)
