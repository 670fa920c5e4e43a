# SPDX-License-Identifier: GPL-2.0
"""What tests of the cache and the mirrors share."""

import contextlib
import io
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock


class Sandbox(unittest.TestCase):
    """A test with a folder, an empty cache and an environment of its own."""

    def setUp(self):
        self.root = Path(self.enter(tempfile.TemporaryDirectory())).resolve()
        self.enter(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.root / "cache")))
        for name in ("SUDOKU_BUNDLE", "DEBIAN_MIRROR", "DEBIAN_SECURITY_MIRROR"):
            os.environ.pop(name, None)
        self.said = self.enter(contextlib.redirect_stderr(io.StringIO()))

    def enter(self, context):
        value = context.__enter__()
        self.addCleanup(context.__exit__, None, None, None)
        return value

    def write(self, name, text=""):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def program(self, name, script):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
