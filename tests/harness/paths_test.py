# SPDX-License-Identifier: GPL-2.0
"""Kernels, headers and checkouts in other places than usual."""

import os
import shutil
import string
import subprocess

from sandbox import Sandbox

from kernels import catalog, headers, installed
from system import cache, host

RELEASE = "6.1.0-9-amd64"
BUILD = f"usr/src/linux-headers-{RELEASE}"
IMAGE = f"boot/vmlinuz-{RELEASE}"
MODULES = f"lib/modules/{RELEASE}"
OPTIONS = "X86_64 MODULES MODULE_UNLOAD BLK_DEV_INITRD DEVTMPFS VIRTIO_PCI VIRTIO_CONSOLE"


class Installed(Sandbox):
    def setUp(self):
        super().setUp()
        self.write(f"{BUILD}/.config", "".join(f"CONFIG_{name}=y\n" for name in OPTIONS.split()))
        self.write(f"{BUILD}/Makefile", "include /usr/src/linux-headers-common/Makefile\n")
        self.write("usr/src/linux-headers-common/Makefile", "all:\n\t@echo found\n")
        for name in (IMAGE, f"{BUILD}/Module.symvers", f"{MODULES}/kernel/a.ko"):
            self.write(name)
        (self.root / MODULES / "build").symlink_to(f"/{BUILD}")
        (self.root / "vmlinuz").symlink_to(IMAGE)

    def test_each_part_finds_the_others(self):
        parts = [self.root / name for name in (IMAGE, BUILD, f"{MODULES}/kernel")]
        for name in (IMAGE, "vmlinuz", BUILD, MODULES, f"{MODULES}/build"):
            self.assertEqual(installed.find(self.root / name), installed.Parts(RELEASE, *parts))

    def test_a_missing_part_is_named(self):
        (self.root / IMAGE).rename(self.root / "boot/vmlinuz-other")
        self.assertRaisesRegex(host.Error, f"need.*{IMAGE}", installed.find, self.root / BUILD)
        other = self.root / "boot/vmlinuz-other"
        self.assertRaisesRegex(host.Error, "needs.*linux-headers-other", installed.find, other)

    def test_headers_on_their_own(self):
        alone = (self.root / BUILD).rename(self.root / "headers")
        self.assertRaisesRegex(host.Error, "only headers", catalog.own, alone)

    def test_unpacked_headers_work_and_are_left_alone(self):
        makefile = (self.root / BUILD / "Makefile").read_text()
        build = headers.usable(self.root / BUILD)
        self.assertEqual(host.run(["make", "-s", "-C", build]), "found\n")
        self.assertEqual((self.root / BUILD / "Makefile").read_text(), makefile)

    def test_headers_in_an_older_cache_can_be_moved(self):
        self.write(f"{BUILD}/Makefile", "include /old/usr/src/linux-headers-common/Makefile\n")
        headers.relocate(self.root / BUILD)
        moved = (self.root / "usr/src").rename(self.root / "moved")
        self.assertEqual(host.run(["make", "-s", "-C", *moved.glob(f"*{RELEASE}")]), "found\n")


class Checkout(Sandbox):
    def test_the_script_and_the_cache_refuse_the_same_characters(self):
        for character in string.punctuation + " \té":
            kdir = self.write(f"a{character}b/Makefile").parent
            result = subprocess.run(
                host.ROOT / "scripts/build-module.sh",
                env=os.environ | {"KDIR": str(kdir), "MAKE": "true"},
                cwd=self.root,
                capture_output=True,
            )
            refused = b"cannot work" in result.stderr
            self.assertEqual(refused, bool(cache.SYNTAX.search(character)), character)

    def test_python_finds_the_harness_past_a_colon(self):
        shutil.copy(host.ROOT / "scripts/python", self.write("a:b/scripts/found.py").parent)
        command = ["scripts/python", "-c", "import found; print(found.__name__)"]
        self.assertEqual(host.run(command, cwd=self.root / "a:b"), "found\n")
