# SPDX-License-Identifier: GPL-2.0
"""Installing what the host lacks, with scripts in place of apt and dpkg."""

import os
import shutil

from sandbox import Sandbox

from system import host, packages


class Packages(Sandbox):
    def setUp(self):
        super().setUp()
        self.program("sudo", '"$@"')
        (self.root / "bin/env").symlink_to(shutil.which("env"))
        self.log = self.write("log")
        self.program("dpkg-query", f"echo query >>{self.log}; echo installed apt; echo installed a")
        os.environ["PATH"] = str(self.root / "bin")
        packages.installed.cache_clear()
        self.addCleanup(packages.installed.cache_clear)

    def test_dpkg_is_asked_once(self):
        self.program("apt-get", "exit 1")
        for _ in range(3):
            packages.require("apt", "a")
        self.assertEqual(self.log.read_text(), "query\n")

    def test_an_installation_is_one_line(self):
        self.program("apt-get", "echo Setting up b; echo Setting up c >&2")
        packages.require("a", "b")
        self.assertRegex(self.said.getvalue(), r"\AInstalling b( with sudo)?\n\Z")

    def test_lists_are_updated_if_that_may_help(self):
        fresh = self.root / "fresh"
        self.program(
            "apt-get", f"case $* in *update) : >{fresh};; *) [ -e {fresh} ] || exit 100;; esac"
        )
        packages.require("b")
        self.assertTrue(fresh.exists())

    def test_a_failure_shows_what_apt_said(self):
        self.program("apt-get", "echo E: no room >&2; exit 100")
        self.assertRaisesRegex(host.Error, "E: no room", packages.require, "b")

    def test_without_apt_a_missing_program_is_named(self):
        self.program("gcc", "")
        packages.require("gcc", "libc6-dev")
        with self.assertRaisesRegex(host.Error, "please install qemu-system-x86_64"):
            packages.require("gcc", "qemu-system-x86")
        self.assertRaisesRegex(host.Error, "needs apt", packages.require, "apt")
