# SPDX-License-Identifier: GPL-2.0
"""A guest with the stopwatch in it, at native speed where the host allows."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path

from kernels import catalog
from machine import programs, qemu, vm
from system import host

from . import sets


@functools.cache
def kvm() -> bool:
    return qemu.kvm_works(catalog.get(catalog.STOCK))


def native_kernel() -> str:
    if kvm():
        return catalog.STOCK
    if host.ARCH == "amd64":
        return "uml"
    raise host.Error("times need KVM on this host: under emulation they would mean nothing")


@functools.cache
def engines() -> list[str]:
    """Those that this CPU has, the widest first."""
    return [line.split()[0] for line in sets.pipe([sets.PROGRAMS / "slices"]).decode().splitlines()]


def program(name: str) -> Path:
    sources = [host.ROOT / f"bench/{name}.c", host.ROOT / "tests/kunit/reference.c"]
    flags = [f"-I{host.ROOT}", f"-I{host.ROOT}/compat/user", "-Wno-sign-compare"]
    return programs.build(sources, flags=flags)


def run(
    script: str,
    files: Mapping[str, bytes] | None = None,
    extra: Sequence[Path] = (),
    cpus: int = 1,
) -> vm.Result:
    guest = vm.Guest(
        kernel=native_kernel() if cpus == 1 else catalog.STOCK,
        cpus=cpus,
        files=dict(files or {}),
        programs=[program("stopwatch"), *extra],
        timeout=1800,
    )
    prelude = 'set -e; use() { rmmod sudoku; modprobe sudoku engine="$1"; }\n'
    return vm.run(guest, prelude + script).check()
