# SPDX-License-Identifier: GPL-2.0
"""Handing out a lab: the bug goes in exactly or not at all, and a student's work is safe."""

import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from marking import bugs, lab_check, labs, practice
from system import host


class HandOut(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.copy = Path(directory.name, "scratch/lab")

    def test_a_copy_differs_from_the_project_only_where_the_bug_is(self):
        for each in labs.LABS:
            copy = self.copy.with_name(each.name)
            self.assertTrue(practice.hand_out(each, copy))
            shipped = map(str, labs.module_sources())
            differ = {n for n in shipped if (copy / n).read_text() != (host.ROOT / n).read_text()}
            self.assertEqual(differ, {edit.file for edit in each.bug})

    def test_a_copy_is_never_overwritten(self):
        practice.hand_out(labs.LABS[0], self.copy)
        (self.copy / "device/sheet.c").write_text("my work")
        (self.copy / "Kbuild").unlink()
        self.assertFalse(practice.hand_out(labs.LABS[0], self.copy))
        self.assertEqual((self.copy / "device/sheet.c").read_text(), "my work")
        self.assertFalse((self.copy / "Kbuild").exists())

    def test_code_that_has_moved_on_is_an_error_and_leaves_no_copy(self):
        for old, count in (("\nno such line\n", "0"), ("\n}\n", r"\d+")):
            edit = bugs.Edit("bug.txt:1", "device/sheet.c", old)
            with (
                mock.patch.object(labs.Lab, "bug", [edit]),
                self.assertRaisesRegex(host.Error, f"device/sheet.c once, not {count} times"),
            ):
                practice.hand_out(labs.LABS[0], self.copy)
            self.assertEqual([path.name for path in self.copy.parent.iterdir()], [".gitignore"])

    def test_an_edited_check_is_refused(self):
        listed = lab_check.CHECKSUMS.read_text()
        for each in labs.LABS:
            self.assertIn(f"  labs/{each.name}/check.sh\n", listed)
        with mock.patch.object(host, "ROOT", self.copy):
            for name in listed.split()[1::2]:
                (self.copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(lab_check.CHECKSUMS.parents[1] / name, self.copy / name)
            self.assertEqual(lab_check.edited_checks(), [])
            (self.copy / "labs/2-bounds/check.sh").write_text("echo 1..0")
            with self.assertRaisesRegex(host.Error, "labs/2-bounds/check.sh has been edited"):
                lab_check.mark(labs.find("2"), self.copy)

    def test_an_unknown_number_is_an_error(self):
        with self.assertRaisesRegex(host.Error, "1 to 8, not '9'"):
            labs.find("9")
