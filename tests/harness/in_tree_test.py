# SPDX-License-Identifier: GPL-2.0
"""make in-tree can be repeated, and changes nothing that is not its own."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from install import in_tree
from install.in_tree import COLLECTION, DRIVER
from system import cache, host

KERNEL = {
    "Makefile": "#\nVERSION = 6\nPATCHLEVEL = 12\n",
    "drivers/misc/Kconfig": 'menu "Misc"\nmenu "Inner"\nendmenu\nendmenu\n',
    "drivers/misc/Makefile": "obj-y += keba/\n",
    "tools/testing/selftests/Makefile": "TARGETS += drivers/dma-buf\nTARGETS += drivers/net\n",
}


class InTree(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.tree = Path(directory.name)
        for name, text in KERNEL.items():
            self.write(name, text)

    def write(self, name, text):
        (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
        (self.tree / name).write_text(text)

    def state(self):
        files = (file for file in self.tree.rglob("*") if file.is_file())
        return {file: (file.stat().st_ino, file.read_bytes()) for file in files}

    def refused(self, message):
        before = self.state()
        self.assertRaisesRegex(host.Error, message, in_tree.install, self.tree)
        self.assertEqual(self.state(), before)

    def test_each_line_goes_in_its_place(self):
        in_tree.install(self.tree)
        _, kconfig, makefile, selftests = ((self.tree / name).read_text() for name in KERNEL)
        self.assertIn(f'endmenu\nsource "{DRIVER}/Kconfig"\nendmenu\n', kconfig)
        self.assertRegex(makefile, r"keba/\nobj-\$\(CONFIG_SUDOKU\)\s+\+= sudoku/\n$")
        self.assertIn(f"dma-buf\nTARGETS += {DRIVER}\nTARGETS += drivers/net", selftests)

    def test_a_second_time_changes_nothing(self):
        in_tree.install(self.tree)
        before = self.state()
        self.assertEqual(in_tree.install(self.tree), 0)
        self.assertEqual(self.state(), before)

    def test_a_hard_link_is_not_written_through(self):
        os.link(self.tree / "drivers/misc/Kconfig", self.tree / "link")
        in_tree.install(self.tree)
        self.assertEqual((self.tree / "link").read_text(), KERNEL["drivers/misc/Kconfig"])

    def test_an_update_replaces_and_removes_only_our_files(self):
        older = {f"{DRIVER}/{name}": host.ROOT / "COPYING" for name in ("Kbuild", "gone.c")}
        with mock.patch.object(in_tree, "our_files", return_value=older):
            in_tree.install(self.tree)
        self.write(f"{DRIVER}/theirs.c", "theirs")
        in_tree.install(self.tree)
        driver = self.tree / DRIVER
        self.assertEqual((driver / "Kbuild").read_text(), (host.ROOT / "Kbuild").read_text())
        self.assertFalse((driver / "gone.c").exists())
        self.assertTrue((driver / "theirs.c").exists())

    def test_an_edit_in_the_tree_is_kept(self):
        in_tree.install(self.tree)
        self.write(f"{DRIVER}/sudoku_main.c", "edited")
        self.refused(f"{DRIVER}/sudoku_main.c")

    def test_the_directory_of_somebody_else_is_kept(self):
        self.write(f"{COLLECTION}/other.c", "theirs")
        self.refused("other.c")

    def test_a_link_is_not_followed(self):
        (self.tree / DRIVER).symlink_to(self.tree / "tools")
        self.refused("is a link")

    def test_what_is_no_tree_for_us(self):
        self.write("drivers/misc/Kconfig", "")
        self.refused("found no place")
        self.write("Makefile", "#\nVERSION = 5\nPATCHLEVEL = 15\n")
        self.refused("needs Linux 6.1")
        (self.tree / "drivers/misc/Makefile").unlink()
        self.refused("it has no drivers/misc/Makefile")

    def test_a_bad_kernel_setting(self):
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.tree)):
            shared = cache.path("sources/linux-6.12")
            shared.mkdir()
            for name, message in (("", "which"), ("debug", "no directory"), (shared, "stay clean")):
                with mock.patch.dict(os.environ, KERNEL=str(name)):
                    self.assertRaisesRegex(host.Error, message, in_tree.main)
