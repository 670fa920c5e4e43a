# SPDX-License-Identifier: GPL-2.0
"""What the tests of the course share: answers to hand in, and a handout to work in."""

import csv
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pytest

from kernels import catalog
from marking import answers, edits, exercises, handout, sources
from marking.exercises import STEPS
from system import cache, host, packages

RIGHT = sorted(Path(__file__).with_name("right").glob("*.txt"))
WRONG = sorted(Path(__file__).with_name("wrong").glob("*.txt"))
(PATCH_STEP,) = (step for step in STEPS if "patch" in step.reviews)
SECONDS = 3600  # the first may have to build a kernel
AUTHOR = re.search(r"^Maintainer: (.*) <(.*)>", (host.ROOT / "debian/control").read_text(), re.M)


def add_patch(folder):
    """With the commands on that step's page."""
    packages.require("git")
    (commands,) = re.findall(r"```sh\n(git init.*?)```", PATCH_STEP.page.read_text(), re.S)
    identity = [
        f"GIT_{role}_{part}={value}"
        for role in ("AUTHOR", "COMMITTER")
        for part, value in zip(("NAME", "EMAIL"), AUTHOR.groups(), strict=True)
    ]
    editor = r"GIT_EDITOR=sed -i '1i misc: add a sudoku solver\n\nIt solves sudoku.'"
    host.run(["env", *identity, editor, "sh", "-ec", commands], cwd=folder)
    shutil.rmtree(folder / ".git")


def write_answer(number, folder, change=None):
    files = answers.files(number)
    sources.write(edits.apply(files, edits.read(change)) if change else files, folder)
    if number == PATCH_STEP.number:
        add_patch(folder)


def answer(number, change=None):
    with cache.scratch() as folder:
        write_answer(number, folder, change)
        return sources.read(folder)


def wrong_answer(name):
    return next(file for file in WRONG if file.stem == name)


@contextmanager
def unpacked_handout():
    """Always at the same path, or each run would leave more builds in the cache."""
    with cache.first_free(f"course/handout-{cache.key(host.ROOT)}") as folder:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / "packed").write_bytes(handout.archive())
        host.run(["tar", "-xf", "packed"], cwd=folder)
        yield folder / handout.NAME


def start_make(root, *words):
    """On a terminal of its own, with no shell behind it."""
    env = host.environment()
    return pexpect.spawn("make", list(words), cwd=root, env=env, encoding="utf-8", timeout=SECONDS)


def expect(pattern, text):
    assert re.search(pattern, text, re.S), f"expected /{pattern}/ in:\n{text}"


def make(root, *words, fails=False, says=""):
    done = subprocess.run(
        ["make", *words],
        cwd=root,
        env=host.environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=SECONDS,
    )
    assert bool(done.returncode) == fails and "Traceback" not in done.stdout, done.stdout
    expect(says, done.stdout)
    return done.stdout


class Graded:
    """What make grade gives for the submissions in root/class."""

    def __init__(self, root, *words):
        self.out = root / "out"
        self.said = make(host.ROOT, "grade", f"DIR={root}/class", f"OUT={self.out}", *words)
        host.say(self.said)
        with (self.out / "grades.csv").open(newline="", encoding="utf-8") as table:
            self.rows = {row["student"]: row for row in csv.DictReader(table)}

    def points(self, name):
        return [cell for column, cell in self.rows[name].items() if column.startswith("step ")]

    def feedback(self, name):
        return (self.out / f"feedback/{name}.txt").read_text()


def for_step(step, name, *values):
    """The values of a test that is about one step. Its name says if it needs no kernel built."""
    return pytest.param(*values, id=f"{'stock ' * (step.kernel == catalog.STOCK)}{name}")


def chosen_steps(config):
    return (
        [exercises.find(STEPS, config.settings["STEP"], "STEP")]
        if config.settings["STEP"]
        else STEPS
    )
