# SPDX-License-Identifier: GPL-2.0
"""A restored guest is as good as one that has just booted, whatever became of the saved one."""

import os
import time

import pytest

from kernels import catalog
from machine import boot, saved, vm
from system import cache, host

# A shape of its own, so that no other test uses what these damage.
GUEST = vm.Guest(append="loglevel=7", memory_mb=256)
pytestmark = pytest.mark.xdist_group("saved")


@pytest.fixture
def run(monkeypatch):
    """run(script) gives the words that it printed, and the saved guest if one had to be made."""
    store, made = saved.store, []

    def watched_store(key, *state):
        store(key, *state)
        made.append(cache.path(f"guests/{key}"))

    def run(script="echo fine"):
        made.clear()
        return vm.run(GUEST, script).check().stdout.decode().split(), made[0] if made else None

    monkeypatch.setattr(saved, "store", watched_store)
    return run


def test_each_run_is_clean_with_a_true_clock_and_its_own_random_numbers(run):
    script = """
        od -An -N8 -tx8 /dev/urandom; cat /proc/sys/kernel/random/boot_id; date +%s.%N
        ls /tmp; touch /tmp/left
    """
    first, _ = run(script)
    time.sleep(1)
    before = time.time()
    (second, booted), (third, _) = run(script), run(script)
    assert not booted
    assert len(second) == 3
    assert before < float(second[2]) < float(third[2]) < time.time()
    assert len({*first[:2], *second[:2], *third[:2]}) == 6


@pytest.mark.skipif(host.ARCH != "amd64", reason="the x86 CPU models need an x86-64 host")
def test_a_CPU_with_no_source_of_random_numbers_gets_its_own_too():
    guest = vm.Guest(cpu="qemu64")
    script = "! grep -qw rdrand /proc/cpuinfo && od -An -N8 -tx8 /dev/urandom"
    assert len({vm.run(guest, script).check().stdout for _ in range(3)}) == 3


def test_the_log_has_the_boot_too(run):
    run()
    assert "Linux version" in vm.run(GUEST, "true").log


def flip_a_bit(file):
    with file.open("r+b") as stream:
        place = os.lseek(stream.fileno(), file.stat().st_size // 2, os.SEEK_DATA)
        os.pwrite(stream.fileno(), bytes([os.pread(stream.fileno(), 1, place)[0] ^ 1]), place)


def test_a_damaged_one_is_made_again_without_a_word(run, monkeypatch, capfd):
    with monkeypatch.context() as patch:
        patch.setattr(saved, "load", lambda *_: None)
        _, entry = run()
    capfd.readouterr()
    flip_a_bit(entry / "memory")
    assert run() == (["fine"], entry)

    # It is whole, but QEMU does not take it, as after an upgrade.
    with monkeypatch.context() as patch:
        load = saved.load
        patch.setattr(saved, "load", lambda *arguments: (b"junk" * 100, load(*arguments)[1]))
        assert run() == (["fine"], entry)
    assert run() == (["fine"], None)
    assert "error" not in capfd.readouterr().err.lower()


def test_a_change_to_the_guests_files_changes_its_key(tmp_path, monkeypatch):
    kernel = catalog.get(GUEST.kernel)
    monkeypatch.setattr(boot, "GUEST", tmp_path)
    keys = set()
    for text in "ab":
        (tmp_path / "init").write_text(text)
        keys.add(boot.key(kernel, GUEST, ["/bin/sh"]))
    assert len(keys) == 2


def test_only_so_many_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(saved, "MOST_KEPT", 2)
    with (tmp_path / "memory").open("w+b") as memory:
        memory.write(b"some")
        memory.flush()
        for number, key in enumerate("abc"):
            saved.store(key, memory.fileno(), b"devices", b"log")
            os.utime(cache.path(f"guests/{key}"), (number, number))
            assert saved.load("a", memory.fileno()) == (b"devices", b"log")
    assert sorted(os.listdir(cache.path("guests"))) == ["a", "c"]
