# SPDX-License-Identifier: GPL-2.0
"""What the tests of the course share: answers to hand in, and a handout to work in."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from course import answers, handout, steps
from harness import cache, host, packages
from learn import bugs, sources

WRONG = sorted(Path(__file__).with_name("wrong").glob("*.txt"))
SETTINGS = ("STEP", "ONLY", "JUNIT", "FROM", "WATCH", "DIR", "OUT", "KERNEL", "N")
AUTHOR = re.search(r"^Maintainer: (.*) <(.*)>", (host.ROOT / "debian/control").read_text(), re.M)


def add_patch(folder):
    """With the commands on the last step's page."""
    packages.require("git")
    (commands,) = re.findall(r"```sh\n(git init.*?)```", steps.STEPS[-1].page.read_text(), re.S)
    identity = [
        f"GIT_{role}_{part}={value}"
        for role in ("AUTHOR", "COMMITTER")
        for part, value in zip(("NAME", "EMAIL"), AUTHOR.groups(), strict=True)
    ]
    editor = r"GIT_EDITOR=sed -i '1i misc: add a sudoku solver\n\nIt solves sudoku.'"
    host.run(["env", *identity, editor, "sh", "-ec", commands], cwd=folder)
    shutil.rmtree(folder / ".git")


def write_answer(number, folder, wrong=None):
    sources.write(answers.files(number), folder)
    if wrong:
        bugs.apply(folder, bugs.read(wrong))
    if number >= steps.PATCH:
        add_patch(folder)


def answer(number, wrong=None):
    with cache.scratch() as folder:
        write_answer(number, folder, wrong)
        return sources.read(folder)


def wrong_answer(name):
    return next(file for file in WRONG if file.stem == name)


@contextmanager
def unpacked_handout(name):
    """Always at the same path, or each run would leave more builds in the cache."""
    with cache.locked(f"course/{name}-{cache.key(host.ROOT)}") as folder:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / "packed").write_bytes(handout.archive())
        host.run(["tar", "-xf", "packed"], cwd=folder)
        yield folder / handout.NAME


def start_make(root, *words):
    return subprocess.Popen(
        ["make", *words],
        cwd=root,
        env={name: value for name, value in host.environment().items() if name not in SETTINGS},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def expect(pattern, text):
    if not re.search(pattern, text, re.S):
        raise host.Error(f"expected /{pattern}/ in:\n{text}")


def make(root, *words, fails=False, says=""):
    with start_make(root, *words) as process:
        output = process.communicate()[0]
    if bool(process.returncode) != fails or "Traceback" in output:
        raise host.Error(f"make {' '.join(words)} ended with {process.returncode}:\n{output}")
    expect(says, output)
    return output


def read_until(process, text):
    said = ""
    while text not in said:
        if not (line := process.stdout.readline()):
            raise host.Error(f"make ended without '{text}':\n{said}")
        said += line
    return said
