# SPDX-License-Identifier: GPL-2.0
"""Use make as a person does, on a module in a folder of its own."""

import contextlib
import fcntl
import os
import select
import shutil
import struct
import subprocess
import termios
import time
import unittest
from pathlib import Path

from harness import cache, host

FAULTY = Path(__file__).with_name("faulty")
FAULT = "/sys/module/faulty/parameters/fault"
SECONDS = 900
CTRL_C, CTRL_D, CTRL_Z, LEAVE = "\x03", "\x04", "\x1a", "\x1d"
SETTINGS = ("MODULE", "CMD", "SHARE", "N", "KERNEL", "PUZZLES", "PUZZLE", "ONLY")


def environment():
    return {name: value for name, value in host.environment().items() if name not in SETTINGS}


def place(text):
    """Where this text is in faulty.c, as a report gives it."""
    lines = (FAULTY / "faulty.c").read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if text in line)
    return f"faulty.c:{number}"


def command(*words, cwd=host.ROOT):
    return subprocess.run(
        words,
        cwd=cwd,
        env=environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=SECONDS,
    )


class Terminal:
    """make on a terminal of its own. No shell of the host is behind it."""

    def __init__(self, *words, cwd=host.ROOT):
        self.master, slave = os.openpty()
        self.resize(24, 200)
        self.unread = b""
        self.process = subprocess.Popen(
            # A job in the background inherits an ignored Ctrl-C, which a person's make does not.
            ["setsid", "--ctty", "env", "--default-signal=INT", "make", *words],
            cwd=cwd,
            env=environment() | {"TERM": "dumb"},
            stdin=slave,
            stdout=slave,
            stderr=slave,
        )
        os.close(slave)

    def resize(self, rows, columns):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def read(self, deadline):
        if not select.select([self.master], [], [], max(0, deadline - time.monotonic()))[0]:
            raise AssertionError(f"nothing more came after:\n{self.unread.decode()}")
        with contextlib.suppress(OSError):  # the end
            self.unread += os.read(self.master, 65536).replace(b"\r", b"")
            return True
        return False

    def expect(self, text):
        """Return what came before the text."""
        deadline = time.monotonic() + SECONDS
        while text.encode() not in self.unread:
            if not self.read(deadline):
                raise AssertionError(f"make ended without '{text}':\n{self.unread.decode()}")
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def send(self, keys):
        os.write(self.master, keys.encode())

    def type(self, line):
        """Run a line in the VM's shell, and return what it printed."""
        self.send(f"echo BEGIN$((1+1)); {line}; echo END$((1+1))\n")
        self.expect("BEGIN2\n")
        output = self.expect("END2")
        self.expect("vm")
        return output.strip()

    def status(self, keys=""):
        self.send(keys)
        deadline = time.monotonic() + SECONDS
        while self.read(deadline):
            pass
        return self.process.wait(SECONDS)

    def close(self):
        """As when its window is closed."""
        if self.master is not None:
            os.close(self.master)
            self.master = None
        self.process.wait(SECONDS)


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
