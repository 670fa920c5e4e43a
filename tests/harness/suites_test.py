# SPDX-License-Identifier: GPL-2.0
"""What make kunit, make test-all and make lint choose to run."""

import contextlib
import io
import unittest
from unittest import mock

from harness import host, kernels, kunit, lint, suites, tally


class Only(unittest.TestCase):
    def test_globs_and_whole_cases_are_left_alone(self):
        for only, glob in (("", ""), ("*solver", "*solver"), ("a?.b", "a?.b"), ("a.b", "*a.b")):
            self.assertEqual(kunit.glob(only), glob)
        self.assertRaisesRegex(host.Error, "ONLY must be", kunit.glob, "a init=b")

    def test_a_part_of_a_name_is_enough(self):
        with contextlib.redirect_stdout(io.StringIO()):
            counted = kunit.run(kernels.KUNIT, "forma")
        self.assertEqual({case.name.split(".")[0] for case in counted.named}, {"sudoku_format"})
        self.assertFalse(counted.failures)


class Lint(unittest.TestCase):
    def test_no_actionlint_is_a_skip(self):
        with (
            mock.patch("shutil.which", return_value=None),
            contextlib.redirect_stdout(io.StringIO()) as output,
        ):
            self.assertEqual(lint.lint("actionlint"), tally.Tally(skipped=1))
        self.assertIn("put actionlint on PATH", output.getvalue())


@unittest.skipUnless(suites.X86, "the CPU models are x86's")
class Avx2(unittest.TestCase):
    def picks(self, version, cpu):
        with (
            mock.patch.object(host, "run", return_value=f"QEMU emulator version {version}"),
            mock.patch.object(suites, "kernels"),
            mock.patch.object(suites, "device") as device,
            contextlib.redirect_stdout(io.StringIO()),
        ):
            device.boot.return_value = "booted"
            return suites.picks_engine(cpu, "", "avx2")

    def test_an_old_qemu_is_a_skip(self):
        for version in ("6.2.0", "7.1.94"):
            self.assertEqual(self.picks(version, "max"), tally.Tally(skipped=1))
        for version, cpu in (("7.2.0", "max"), ("10.0.2", "max"), ("6.2.0", "qemu64")):
            self.assertEqual(self.picks(version, cpu), "booted")
