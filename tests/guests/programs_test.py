# SPDX-License-Identifier: GPL-2.0
"""Each test program of tests/device and tests/sudokuctl, in a guest of its own."""

import dataclasses
import re

import kernels_to_test
import pytest
import selftests
from kernels_to_test import X86

from kernels import catalog
from machine import qemu
from system import host

# A CPU model, the kernel's options, and the widest engine that the module may offer.
CPUS = (
    ("qemu64", "", "scalar"),  # no XSAVE
    ("max,-avx2", "", "scalar"),
    ("max,-bmi2", "", "scalar"),
    ("max", "noxsave", "scalar"),  # AVX2, but a kernel that does not save its registers
    ("max", "", "avx2"),
)


def programs(config):
    only = config.settings["ONLY"]
    # Only under User Mode Linux does an engine that QEMU cannot emulate get to run.
    for kernel in kernels_to_test.names(config, [catalog.STOCK, *(["uml"] if X86 else [])]):
        for source in selftests.sources():
            asked_for = config.option.all or (only and only in source.name)
            if source.runs_on(kernels_to_test.role(kernel)) and (asked_for or not source.is_long):
                marks = [pytest.mark.slow] if "timeout" in source.options else []
                name = f"{kernel} {source.name}"
                yield pytest.param(kernel, source, False, id=name, marks=marks)
                if "compat" in source.options and X86 and kernel not in ("i386", "arm64"):
                    yield pytest.param(kernel, source, True, id=f"{name}-32bit")


def pytest_generate_tests(metafunc):
    config = metafunc.config
    if metafunc.function is test_program:
        metafunc.parametrize("kernel, source, compat", list(programs(config)))


def test_program(kernel, source, compat, report):
    if compat and not catalog.get(kernel).has("IA32_EMULATION"):
        pytest.skip("this kernel runs no 32-bit programs")
    test = selftests.prepare(source, "i386" if compat else catalog.get(kernel).arch)
    selftests.run(selftests.guest_for(kernel), test, report)


def emulates_avx2():
    version = re.search(r"version (\d+)\.(\d+)", host.run([qemu.program("amd64"), "--version"]))
    return (int(version[1]), int(version[2])) >= (7, 2)


@pytest.mark.everything
@pytest.mark.skipif(not X86, reason="the x86 CPU models need an x86-64 host")
@pytest.mark.parametrize("cpu, append, engine", CPUS)
def test_the_engine_for_a_CPU(cpu, append, engine, report):
    # Each of the "max" models is there for what it does to a CPU that has AVX2.
    if cpu.startswith("max") and not emulates_avx2():
        pytest.skip("QEMU emulates AVX2 only from version 7.2")
    (source,) = (source for source in selftests.sources() if source.name == "device/engines")
    test = selftests.prepare(source, "amd64")
    test = dataclasses.replace(test, command=f"WIDEST_ENGINE={engine} {test.command}")
    guest = dataclasses.replace(selftests.guest_for(catalog.STOCK), cpu=cpu, append=append)
    selftests.run(guest, test, report)
