# SPDX-License-Identifier: GPL-2.0
"""A guest that warns, panics or hangs ends in a failure, with its log."""

import dataclasses
import time

import pytest
import selftests

from kernels import catalog
from machine import boot, oops, tap, vm
from system import host

GUEST = vm.Guest(kernel=catalog.KUNIT)
on_both = pytest.mark.parametrize("guest", [GUEST, vm.Guest()], ids=lambda guest: guest.kernel)


@on_both
def test_the_results_come_back(guest):
    result = vm.run(guest, "echo out; echo err >&2; echo file >/out/a; sleep 999 & exit 3")
    assert (result.stdout, result.stderr) == (b"out\n", b"err\n")
    assert (result.status, result.files, result.trouble) == (3, {"a": b"file\n"}, "")


def test_a_warning():
    with pytest.raises(host.Error, match="the kernel reports: WARNING"):
        vm.run(GUEST, "echo 'WARNING: CPU: 0 PID: 1 at a test' >/dev/kmsg").check()


def test_a_guest_that_cannot_start_says_why(tmp_path, monkeypatch):
    source = tmp_path / "wake.c"
    source.write_text('#include <err.h>\nint main(void) { errx(1, "the true cause"); }\n')
    monkeypatch.setattr(boot, "WAKE", source)
    with pytest.raises(host.Error, match="(?s)did not start.*the true cause"):
        vm.run(vm.Guest(), "true")


def test_a_panic():
    with pytest.raises(host.Error, match="Kernel panic"):
        vm.run(dataclasses.replace(GUEST, append="rdinit=/bin/false"), "true").check()


def test_a_hang():
    with vm.start(GUEST, "echo last words >/dev/kmsg; echo up; sleep 999") as running:
        result = running.wait(lambda _: setattr(running, "deadline", time.monotonic() + 1))
    with pytest.raises(host.Error, match="(?s)ran out of time.*last words"):
        result.check()
    assert running.process.returncode is not None


def test_each_way_for_a_test_to_fail():
    tests = [
        selftests.Test("good", "/", "echo ok 1; echo 1..1"),
        selftests.Test("bad", "/", "echo not ok 1 - this; echo 1..1"),
        selftests.Test("status", "/", "echo ok 1; echo 1..1; exit 7"),
        selftests.Test("slow", "/", "echo 1..1; echo ok 1; sleep 999", timeout=1),
        selftests.Test("fatal", "/", "busybox poweroff -f"),
    ]
    cases, guest = [], selftests.guest_for(catalog.KUNIT)
    with pytest.raises(host.Error, match="stopped early"):
        selftests.run(guest, tests, lambda found, _: cases.extend(found))
    assert tap.failures(cases) == [
        "bad: this",
        "status: it ended with status 7",
        "slow: it took over 1 s",
        "fatal: it did not finish",
    ]


def test_a_reason_that_comes_well_before_its_trace_is_kept(tmp_path):
    console = tmp_path / "console"
    console.write_text("loaded\nwhy: it is odd\nwhy: very\nCPU: 0 PID: 1\n")
    watcher = oops.Watcher(console)
    assert watcher.take() == []
    console.write_text(console.read_text() + "Call Trace:\n f+0x1/0x2\n")
    assert [oops.headline(report) for report in watcher.take(at_once=True)] == ["why: it is odd"]
    assert watcher.take(at_once=True) == []
