# SPDX-License-Identifier: GPL-2.0
"""A guest that warns, panics or hangs ends in a failure, with its log."""

import contextlib
import io
import time
import unittest

from harness import device, host, kernels, vm

GUEST = vm.Guest(kernel=kernels.KUNIT)


class Guest(unittest.TestCase):
    def test_the_results_come_back(self):
        result = vm.run(GUEST, "echo out; echo err >&2; echo file >/out/a; sleep 999 & exit 3")
        self.assertEqual((result.stdout, result.stderr), (b"out\n", b"err\n"))
        self.assertEqual((result.status, result.files, result.trouble), (3, {"a": b"file\n"}, ""))

    def test_a_warning(self):
        result = vm.run(GUEST, "echo 'WARNING: CPU: 0 PID: 1 at a test' >/dev/kmsg")
        self.assertRaisesRegex(host.Error, "the kernel reports: WARNING", result.check)

    def test_a_panic(self):
        guest = vm.Guest(kernel=kernels.KUNIT, append="rdinit=/bin/false")
        self.assertRaisesRegex(host.Error, "Kernel panic", vm.run(guest, "true").check)

    def test_a_hang(self):
        with vm.start(GUEST, "echo last words >/dev/kmsg; echo up; sleep 999") as running:
            result = running.wait(lambda _: setattr(running, "deadline", time.monotonic() + 1))
        self.assertRaisesRegex(host.Error, "(?s)ran out of time.*last words", result.check)
        self.assertIsNotNone(running.process.returncode)

    def test_each_way_for_a_test_to_fail(self):
        tests = [
            device.Test("good", "/", "echo ok 1; echo 1..1"),
            device.Test("bad", "/", "echo not ok 1 - this; echo 1..1"),
            device.Test("status", "/", "echo ok 1; echo 1..1; exit 7"),
            device.Test("slow", "/", "echo 1..1; echo ok 1; sleep 999", timeout=2),
        ]
        with contextlib.redirect_stdout(io.StringIO()):
            failures = device.boot(kernels.KUNIT, tests).failures
        self.assertEqual(
            [failure.split(maxsplit=1)[1] for failure in failures],
            ["bad: this", "status: it ended with status 7", "slow: it took over 2 s"],
        )
