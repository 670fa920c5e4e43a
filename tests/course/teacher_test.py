# SPDX-License-Identifier: GPL-2.0
"""make grade, on a class that does all it can to spoil the run."""

import csv

import pexpect
import play
import pytest
from play import expect, make

from marking import bugs, labs, practice, steps
from system import cache, host


def append(file, text):
    file.write_text(file.read_text() + text)


def hand_in(folder, secret, ran):
    """Returns the steps that each student should get the points of."""
    play.write_answer(12, folder / "Zoë O'Neil, all of it/scratch/course")
    play.write_answer(4, folder / "=1+1")
    play.write_answer(2, folder / "crashes", play.wrong_answer("02-memcpy"))
    play.write_answer(3, folder / "hangs", play.wrong_answer("03-spins"))
    (folder / "empty").mkdir()
    for name in ("does not compile", "includes", "links", "shell", "two/a", "two/b"):
        play.write_answer(1, folder / name)
    append(folder / "does not compile/main.c", "oops")
    append(folder / "includes/main.c", f'#include "{secret}"\n')
    (folder / "links/secret.h").symlink_to(secret)

    command = f"\nnothing := $(shell touch {ran})\n"
    append(folder / "shell/Kbuild", command)
    chosen, copy = labs.find("7"), folder / "shell/lab-7"
    practice.hand_out(chosen, copy)
    append(copy / "Kbuild", command)
    (copy / "VERSION").write_text(f'"; touch {ran}; "')
    for edit in bugs.read(chosen.directory / "bug.txt"):
        (copy / edit.file).write_bytes((host.ROOT / edit.file).read_bytes())
    practice.hand_out(chosen, folder / "empty/lab-7")
    return {
        "Zoë O'Neil, all of it": 12,
        "'=1+1": 4,
        "crashes": 1,
        "hangs": 2,
        "shell": 1,
        **dict.fromkeys(("empty", "does not compile", "includes", "links", "two"), 0),
    }


@pytest.mark.slow
def test_grading(settings):
    if settings["STEP"]:
        pytest.skip("STEP= asks for one step")
    with cache.scratch() as root:
        secret, ran, out = root / "secret.h", root / "ran", root / "out"
        secret.write_text("#error the secret is out\n")
        reached = hand_in(root / "class", secret, ran)
        words = ("grade", f"DIR={root}/class", f"OUT={out}")

        with play.start_make(host.ROOT, *words) as first:
            first.expect_exact(" points  ")
            first.sendintr()
            first.expect(pexpect.EOF)
        assert not (out / "grades.csv").exists(), "a run that was cut short left a table"
        host.say(make(host.ROOT, *words, says=r"\(as before\)"))

        with (out / "grades.csv").open(newline="", encoding="utf-8") as table:
            rows = {row.pop("student"): row for row in csv.DictReader(table)}
        for name, last in reached.items():
            want = {f"step {s.number}": s.points * (s.number <= last) for s in steps.STEPS}
            want["lab 7"] = 5 * (name == "shell")
            want["total"] = sum(want.values())
            if (got := {item: int(points) for item, points in rows.pop(name).items()}) != want:
                feedback = (out / f"feedback/{name.lstrip(chr(39))}.txt").read_text()
                raise host.Error(f"{name} got {got}, and not {want}:\n{feedback}")

        for name, pattern in {
            "crashes": r"answer_read at main.c:\d+",
            "hangs": "soft lockup",
            "does not compile": "main.c:.*error",
            "empty": "nothing was handed in.*Lab 7: 0 of 5.*cat gets the answer once",
            "two": "there are 2: a, b",
            "links": "secret.h is a link",
            "includes": "secret.h: No such file",
        }.items():
            expect(pattern, (out / f"feedback/{name}.txt").read_text())

        assert not ran.exists(), "a submission's command ran on the host"
