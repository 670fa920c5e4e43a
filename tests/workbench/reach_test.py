# SPDX-License-Identifier: GPL-2.0
"""What a guest can reach of the host."""

import os
from pathlib import Path
from unittest import mock

from person import CTRL_D, Case, descendants

from kernels import catalog
from machine import share

TRY_GIT = """
    cat .git/config inner/.git; mkdir .git/hooks; echo changed >inner/.git; mv .git moved
    echo made >file
"""


class Reach(Case):
    def setUp(self):
        super().setUp()
        for name in (".git/config", "inner/.git"):
            (self.module / name).parent.mkdir()
            (self.module / name).write_text("secret\n")

    def git_is_untouched(self, done):
        self.assertNotIn("secret", done.stdout)
        self.assertEqual(os.listdir(self.module / ".git"), ["config"])
        self.assertEqual((self.module / "inner/.git").read_text(), "secret\n")

    def need_sandbox(self):
        if not share.sandboxed():
            self.skipTest("this host allows no user namespaces")

    def test_no_git_is_shared(self):
        self.need_sandbox()
        for kernel in (catalog.STOCK, catalog.KUNIT):
            self.git_is_untouched(self.make_run(TRY_GIT, f"KERNEL={kernel}"))
            (self.module / "file").unlink()

    def test_the_server_sees_only_the_shared_folder(self):
        self.need_sandbox()
        shell = self.terminal("run", f"MODULE={self.module}")
        shell.expect("vm$ ")
        processes = (Path(f"/proc/{pid}") for pid in descendants(shell.make.pid))
        servers = [each for each in processes if b"--shared-dir" in (each / "cmdline").read_bytes()]
        mounted = (servers[-1] / "mountinfo").read_text().split("\n")[0].split()
        self.assertEqual(
            (mounted[3].rpartition("/")[2], mounted[4]), (r"my\040[first]\040driver", "/")
        )
        self.assertEqual(shell.status(CTRL_D), 0)

    def test_with_no_sandbox_only_what_is_needed_is_shared(self):
        (self.folder / "bin").mkdir()
        (self.folder / "bin/unshare").symlink_to("/bin/false")
        with mock.patch.dict(os.environ, PATH=f"{self.folder}/bin:{os.environ['PATH']}"):
            done = self.make_run(f"ls faulty.c; {TRY_GIT}")
            self.git_is_untouched(done)
            self.assertEqual(done.stdout, "faulty.c\n")
            self.assertIn("/host is only a copy", done.stderr)
            self.assertFalse((self.module / "file").exists())

            self.assertIn("cannot be hidden", self.make_run("true", f"SHARE={self.module}").stderr)
            self.make_run("echo made >file", f"SHARE={self.folder}/bin")
            self.assertEqual((self.folder / "bin/file").read_text(), "made\n")

            shell = self.terminal("run")
            shell.expect("vm$ ")
            self.assertEqual(shell.type("ls -A /host"), "")
