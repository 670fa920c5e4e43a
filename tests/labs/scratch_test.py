# SPDX-License-Identifier: GPL-2.0
"""Handing out a lab: the bug goes in exactly or not at all, and a student's work is safe."""

import tempfile
import unittest
from pathlib import Path
from unittest import mock

from marking import copies, edits, exercises
from marking.exercises import LABS
from system import host


class HandOut(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.copy = Path(directory.name, "scratch/lab")

    def test_a_copy_differs_from_the_project_only_where_the_bug_is(self):
        for each in LABS:
            copy = self.copy.with_name(each.name)
            self.assertTrue(copies.hand_out(each, copy))
            shipped = copies.project_files()
            differ = {n for n in shipped if (copy / n).read_text() != (host.ROOT / n).read_text()}
            self.assertEqual(differ, {edit.file for edit in copies.bug(each)})

    def test_a_copy_is_never_overwritten(self):
        copies.hand_out(LABS[0], self.copy)
        (self.copy / "device/sheet.c").write_text("my work")
        (self.copy / "Kbuild").unlink()
        self.assertFalse(copies.hand_out(LABS[0], self.copy))
        self.assertEqual((self.copy / "device/sheet.c").read_text(), "my work")
        self.assertFalse((self.copy / "Kbuild").exists())

    def test_code_that_has_moved_on_is_an_error_and_leaves_no_copy(self):
        for old, count in (("\nno such line\n", "0"), ("\n}\n", r"\d+")):
            edit = edits.Edit("bug.txt:1", "device/sheet.c", old)
            with (
                mock.patch.object(copies, "bug", return_value=[edit]),
                self.assertRaisesRegex(host.Error, f"device/sheet.c once, not {count} times"),
            ):
                copies.hand_out(LABS[0], self.copy)
            self.assertEqual([path.name for path in self.copy.parent.iterdir()], [".gitignore"])

    def test_an_unknown_number_is_an_error(self):
        with self.assertRaisesRegex(host.Error, "1 to 8, not '9'"):
            exercises.find(LABS, "9", "N")
