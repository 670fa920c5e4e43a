# SPDX-License-Identifier: GPL-2.0
"""make test-labs: play a student through each lab."""

import re

import pytest
import release

from marking import copies, edits, exercises, kbuild, marker, sources
from marking.exercises import LABS

# The labs that are also played on a copy from a release, and what its bug must be refused for.
RELEASE_FAULTS = {
    "1-stack": "the kernel reports a bug",
    "3-lifetime": "the kernel reports a bug",
    "4-locking": "the kernel reports a bug",
    "5-atomic": "the kernel reports a bug",
    "6-leak": "never freed",
    "7-eof": "this check fails: cat gets the answer once",
    "8-kunit": "a KUnit case fails",
}
RELEASE_LABS = {1: (1, 5, 7, 8), 2: (1, 3, 4, 6, 8)}


def pytest_generate_tests(metafunc):
    number = metafunc.config.settings["N"]
    chosen = [exercises.find(LABS, number, "N")] if number else LABS
    if "wrong" in metafunc.fixturenames:
        pairs = [
            (lab, file) for lab in chosen for file in sorted(lab.directory.glob("wrong-*.txt"))
        ]
        metafunc.parametrize(
            "lab, wrong", pairs, ids=[f"{a.directory.name} {b.stem}" for a, b in pairs]
        )
    elif "version" in metafunc.fixturenames:
        pairs = [(lab, v) for v in RELEASE_LABS for lab in chosen if lab.number in RELEASE_LABS[v]]
        metafunc.parametrize(
            "lab, version", pairs, ids=[f"{a.directory.name} {b}" for a, b in pairs]
        )
    else:
        metafunc.parametrize("lab", chosen, ids=lambda lab: lab.directory.name)


def failure(lab, files, strict=False):
    with kbuild.own_builder(strict) as builder:
        return marker.Marking(files, [lab], lab.kernel, builder).mark().first_failure


def refuses(reason, lab, files):
    said = failure(lab, files)
    assert re.search(reason, said), said or "it passed"


def test_a_wrong_fix_is_refused(lab, wrong):
    (reason,) = re.findall(r"^# refused: (.*)", wrong.read_text(), re.M)
    refuses(reason, lab, edits.apply(copies.without_bug(lab), copies.bug(lab) + edits.read(wrong)))


def test_it_fails_as_its_page_says_and_passes_once_fixed(lab):
    fixed = copies.without_bug(lab)
    if lab.has_tests:
        refuses("no KUnit case", lab, edits.apply(fixed, copies.bug(lab)))
        fixed = edits.apply(fixed, edits.read(lab.directory / "case.txt"))
    said = failure(lab, edits.apply(fixed, copies.bug(lab)), strict=True)
    for sign in lab.signs:
        assert re.search(sign, said) and re.search(sign, lab.page.read_text()), said
    assert failure(lab, fixed) == ""


def test_a_copy_from_a_release_can_be_finished(lab, version):
    commit = release.COMMITS[version]
    if not release.is_in_history(commit):
        pytest.skip(f"git's history lacks commit {commit[:7]}")
    with release.unpacked(commit) as root:
        files, directory = sources.read(release.hand_out(root, lab)), root / lab.folder
        if lab.has_tests:
            refuses("no KUnit case", lab, files)
            files = edits.apply(files, edits.read(directory / "case.txt"))
        refuses(RELEASE_FAULTS[lab.directory.name], lab, files)
        for edit in edits.read(directory / "bug.txt"):
            files[edit.file] = (root / edit.file).read_bytes()
        assert failure(lab, files) == ""
