# SPDX-License-Identifier: GPL-2.0
"""The test programs of tests/device and tests/sudokuctl, on each kernel."""

import dataclasses
import re
from collections import defaultdict

import kernels_to_test
import pytest
import selftests
from kernels_to_test import X86

from kernels import catalog
from machine import qemu
from system import host

BATCH = 12
# A CPU model, the kernel's options, and the widest engine that the module may offer.
CPUS = (
    ("qemu64", "", "scalar"),  # no XSAVE
    ("max,-avx2", "", "scalar"),
    ("max,-bmi2", "", "scalar"),
    ("max", "noxsave", "scalar"),  # AVX2, but a kernel that does not save its registers
    ("max", "", "avx2"),
)


def batches(kernel, config):
    """Tests that need the same machine share a guest, since QEMU is slow to warm up."""
    only, role = config.settings["ONLY"], kernels_to_test.role(kernel)
    by_needs = defaultdict(list)
    for source in selftests.sources():
        wanted = config.option.all or not source.is_long or (only and only in source.name)
        if wanted and source.runs_on(role) and only in f"{kernel} {source.name}":
            needs = [source.options.get(option) for option in ("packages", "cpus", "timeout")]
            by_needs[source.path.parent, str(needs)].append(source)
    for sources in by_needs.values():
        yield from (sources[at : at + BATCH] for at in range(0, len(sources), BATCH))


def pytest_generate_tests(metafunc):
    if metafunc.function is test_programs:
        # Only under User Mode Linux does an engine that QEMU cannot emulate get to run.
        kernels = kernels_to_test.names(metafunc.config, [catalog.STOCK, *(["uml"] if X86 else [])])
        pairs = [(name, batch) for name in kernels for batch in batches(name, metafunc.config)]
        ids = [" ".join([name, *(source.name for source in batch)]) for name, batch in pairs]
        metafunc.parametrize("kernel, sources", pairs, ids=ids)


@pytest.mark.slow
def test_programs(kernel, sources, report):
    tests = [selftests.prepare(source, catalog.get(kernel).arch) for source in sources]
    if catalog.get(kernel).has("IA32_EMULATION"):
        tests += [selftests.prepare(s, "i386", "-32bit") for s in sources if "compat" in s.options]
    selftests.run(selftests.guest_for(kernel), tests, report)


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
    selftests.run(guest, [test], report)
