# SPDX-License-Identifier: GPL-2.0
"""make test-labs: play a student through each lab."""

import re
import shutil
import time
from functools import partial

import release

from harness import cache, host, tally
from learn import bugs, labs, marking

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


def step(lab, tree, name, complaints, strict=False):
    start = time.monotonic()
    mark = marking.mark(lab, tree, strict)
    counted = tally.Tally(failures=complaints(mark))
    counted.passed = int(not counted.failures)
    output = f"{mark.report}\n{mark.fault}"
    return tally.report(f"lab {lab.number} {name}", counted, output, time.monotonic() - start)


def as_its_page_says(lab, mark):
    texts = {"the report": mark.report, "the page": lab.page.read_text()}
    missing = [
        f"{where} lacks {sign}"
        for sign in lab.signs
        for where, text in texts.items()
        if not re.search(sign, text)
    ]
    return missing[:1] if mark.fault else ["it passed"]


def refused_for(reason, mark):
    return [] if re.search(reason, mark.fault) else [f"expected '{reason}', got '{mark.fault}'"]


def accepted(mark):
    return [mark.fault] if mark.fault else []


def restore(tree, texts):
    for file, text in texts.items():
        (tree / file).write_text(text)


def workplace(lab):
    """Labs on one kernel share a directory, so that each build is only of what differs."""
    return cache.locked(f"labs/test-{lab.kernel}-{cache.key(host.ROOT)}")


def play(lab):
    with workplace(lab) as tree:
        shutil.rmtree(tree, ignore_errors=True)
        lab.copy_sources(tree)
        shipped = bugs.apply(tree, lab.bug)
        total = tally.Tally()
        for wrong in sorted(lab.directory.glob("wrong-*.txt")):
            (reason,) = re.findall(r"^# refused: (.*)", wrong.read_text(), re.M)
            planted = bugs.apply(tree, bugs.read(wrong))
            total += step(lab, tree, f"refuses {wrong.stem}", partial(refused_for, reason))
            restore(tree, planted)
        if lab.suites:
            total += step(lab, tree, "escapes its tests", partial(refused_for, "no KUnit case"))
            bugs.apply(tree, bugs.read(lab.directory / "case.txt"))
        as_said = partial(as_its_page_says, lab)
        total += step(lab, tree, "fails as its page says", as_said, strict=True)
        restore(tree, shipped)
        return total + step(lab, tree, "passes once fixed", accepted)


def play_release(version, lab):
    """A student who began before an upgrade can go on with the same copy."""
    name, commit = f"on a copy of version {version}", release.COMMITS[version]
    if not release.is_in_history(commit):
        why = f"# SKIP git's history lacks commit {commit[:7]}"
        return tally.report(f"lab {lab.number} {name}", tally.Tally(skipped=1), why)
    with release.unpacked(commit) as root, workplace(lab) as tree:
        release.hand_out(root, lab, tree)
        directory = root / "labs" / lab.name
        total = tally.Tally()
        if lab.suites:
            escapes = partial(refused_for, "no KUnit case")
            total += step(lab, tree, f"{name} escapes its tests", escapes)
            bugs.apply(tree, bugs.read(directory / "case.txt"))
        fails = partial(refused_for, RELEASE_FAULTS[lab.name])
        total += step(lab, tree, f"{name} fails with its bug", fails)
        for edit in bugs.read(directory / "bug.txt"):
            shutil.copyfile(root / edit.file, tree / edit.file)
        return total + step(lab, tree, f"{name} passes once fixed", accepted)


def main():
    chosen = [labs.find(host.setting("N"))] if host.setting("N") else labs.LABS
    plays = [(play, lab) for lab in chosen]
    for version, numbers in RELEASE_LABS.items():
        plays += [(partial(play_release, version), lab) for lab in chosen if lab.number in numbers]
    return tally.conclude(
        [tally.guarded(f"lab {lab.number}", partial(how, lab))() for how, lab in plays]
    )


if __name__ == "__main__":
    host.main(main)
