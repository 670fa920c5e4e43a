# SPDX-License-Identifier: GPL-2.0
"""Use make as a person does, on a module in a folder of its own."""

import contextlib
import re
import shutil
import subprocess
import unittest
from pathlib import Path

import pexpect
import pytest

from system import cache, host

FAULTY = Path(__file__).with_name("faulty")
FAULT = "/sys/module/faulty/parameters/fault"
SECONDS = 900
CTRL_C, CTRL_D, CTRL_Z, LEAVE = "\x03", "\x04", "\x1a", "\x1d"


def place(text):
    """Where this text is in faulty.c, as a report gives it."""
    lines = (FAULTY / "faulty.c").read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if text in line)
    return f"faulty.c:{number}"


def descendants(pid):
    """The process and all that it has started, each after its parent."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return [pid, *(each for child in children for each in descendants(child))]


def command(*words, cwd=host.ROOT):
    return subprocess.run(
        words,
        cwd=cwd,
        env=host.environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=SECONDS,
    )


class Terminal:
    """make on a terminal of its own. No shell of the host is behind it."""

    def __init__(self, *words, cwd=host.ROOT):
        self.make = pexpect.spawn(
            # A job in the background inherits an ignored Ctrl-C, which a person's make does not.
            "env",
            ["--default-signal=INT", "make", *words],
            cwd=cwd,
            env=host.environment() | {"TERM": "dumb"},
            dimensions=(24, 200),
            encoding="utf-8",
            timeout=SECONDS,
        )
        self.send, self.resize = self.make.send, self.make.setwinsize

    def expect(self, text):
        """Return what came before the text."""
        return self.expect_pattern(r"\r*\n".join(map(re.escape, text.split("\n"))))

    def expect_pattern(self, pattern):
        missed = self.make.expect([pattern, pexpect.EOF, pexpect.TIMEOUT])
        assert not missed, f"no '{pattern}' came after:\n{self.make.before}"
        return self.make.before.replace("\r", "")

    def type(self, line):
        """Run a line in the VM's shell, and return what it printed."""
        self.send(f"echo BEGIN$((1+1)); {line}; echo END$((1+1))\n")
        self.expect("BEGIN2\n")
        output = self.expect("END2")
        self.expect("vm")
        return output.strip()

    def status(self, keys=""):
        self.send(keys)
        self.make.expect(pexpect.EOF)
        return self.make.wait()

    def close(self):
        """As when its window is closed."""
        self.make.ptyproc.fileobj.close()
        self.make.wait()


@pytest.mark.xdist_group("workbench")  # they share build/vm.log, and make join takes the newest VM
class Case(unittest.TestCase):
    def setUp(self):
        # Always the same path, or each run would leave another build in the cache.
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = stack.enter_context(cache.locked(f"workbench/{cache.key(host.ROOT)}"))
        shutil.rmtree(self.folder, ignore_errors=True)
        self.module = self.folder / "my [first] driver"
        shutil.copytree(FAULTY, self.module)

    def edit(self, old, new):
        source = self.module / "faulty.c"
        self.assertIn(old, source.read_text())
        source.write_text(source.read_text().replace(old, new))

    def checkout(self):
        """A copy of the project, so that the real scratch/ is left alone."""
        skipped = shutil.ignore_patterns(".git", "scratch", "build")
        return shutil.copytree(host.ROOT, self.folder / "checkout", ignore=skipped)

    def make_run(self, script, *words):
        return command("make", "run", f"MODULE={self.module}", f"CMD={script}", *words)

    def terminal(self, *words, **options):
        opened = Terminal(*words, **options)
        self.addCleanup(opened.close)
        return opened
