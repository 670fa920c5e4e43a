# SPDX-License-Identifier: GPL-2.0
"""What make test, make kunit and make test-all each run."""

import dataclasses
import re
import sys
from collections.abc import Iterator
from functools import partial

from . import device, external, host, junit, kernels, kunit, manual, module, packages, stack, tally
from .tally import Tally, Task

Plan = Iterator[tuple[str, Task]]

X86 = host.ARCH == "amd64"
HARNESS = ("scripts/python", "-m", "harness.unit", "tests/harness")
SUDOKUCTL = ("scripts/python", "-m", "harness.unit", "tests/sudokuctl")
# The longest come first, so that the last to end is a short one.
OTHER_TARGETS = (
    *("test-install", "test-course", "test-labs", "test-in-tree", "test-classroom"),
    *("test-workbench", "test-avx512", "test-learn", "fuzz"),
)

# A CPU model, the kernel's options, and the widest engine that the module may offer.
CPUS = (
    ("qemu64", "", "scalar"),  # no XSAVE
    ("max,-avx2", "", "scalar"),
    ("max,-bmi2", "", "scalar"),
    ("max", "noxsave", "scalar"),  # AVX2, but a kernel that does not save its registers
    ("max", "", "avx2"),
)


def user_space(name: str, group: str, only: str, long: bool) -> Tally:
    tests = list(device.find(kernels.get(name), group, only, long))
    if group == "sudokuctl" and name == kernels.STOCK:  # the manual needs the same big packages
        tests += manual.find(only)
    return device.boot(name, tests) if tests else Tally()


def unit_tests(name: str) -> Tally:
    return kunit.run(name) if kernels.get(name).has("KUNIT") else Tally()


def compiles(name: str) -> Tally:
    module.build(kernels.get(name), variables=[module.KUNIT], strict=True)
    return tally.report(f"{name} build", Tally(passed=1))


def emulates_avx2() -> bool:
    packages.require("qemu-system-x86")
    banner = host.run(["qemu-system-x86_64", "--version"])
    if not (version := re.search(r"version (\d+)\.(\d+)", banner)):
        raise host.Error(f"cannot tell QEMU's version from: {banner}")
    return (int(version[1]), int(version[2])) >= (7, 2)


def picks_engine(cpu: str, append: str, engine: str) -> Tally:
    # Each of the "max" models is there for what it does to a CPU that has AVX2.
    if cpu.startswith("max") and not emulates_avx2():
        reason = "# SKIP QEMU emulates AVX2 only from version 7.2"
        return tally.report(f"CPU {cpu} {append}".strip(), Tally(skipped=1), reason)
    tests = device.find(kernels.get(kernels.STOCK), "device", "device/engines")
    told = [dataclasses.replace(t, command=f"WIDEST_ENGINE={engine} {t.command}") for t in tests]
    return device.boot(kernels.STOCK, told, cpu, append)


def on_kernel(name: str, only: str = "", long: bool = False) -> Plan:
    if only in "kunit":
        yield f"{name} kunit", partial(unit_tests, name)
    for group in ("device", "sudokuctl"):
        yield f"{name} {group}", partial(user_space, name, group, only, long)


def everyday(only: str = "", long: bool = False) -> Plan:
    if only in "kunit":
        yield "kunit", partial(kunit.run, kernels.KUNIT)
    yield from on_kernel(kernels.STOCK, only, long)
    if X86:  # only here does an engine that QEMU cannot emulate get to run
        for group in ("device", "sudokuctl"):
            yield f"uml {group}", partial(user_space, "uml", group, only, long)
    if only in "stack":
        yield "stack", partial(stack.run, kernels.STOCK)
    if only in "sudokuctl":
        yield "sudokuctl", partial(external.run, "sudokuctl", SUDOKUCTL)
    if only in "harness":
        yield "harness", partial(external.run, "harness", HARNESS)


def everything() -> Plan:
    yield from everyday(long=True)
    for name in ("debug", "kcsan", "6.1", "7.3", *(("i386", "arm64") if X86 else ())):
        yield from on_kernel(name, long=True)
    yield "arm64-7.3 build", partial(compiles, "arm64-7.3")
    for name in ("6.1", "7.3", "arm64"):
        yield f"{name} stack", partial(stack.run, name)
    if X86:
        for cpu, append, engine in CPUS:
            yield f"CPU {cpu} {append}", partial(picks_engine, cpu, append, engine)
    else:
        reason = "# SKIP the 32-bit kernel and the x86 CPU models need an x86-64 host"
        yield "x86", partial(tally.report, "x86", Tally(skipped=1), reason)
    for target in OTHER_TARGETS:
        yield target, partial(external.run, f"make {target}", ["make", target])


def main() -> int:
    target, name, only = sys.argv[1], host.setting("KERNEL"), host.setting("ONLY")
    junit.begin()
    if target == "kunit":
        return tally.conclude([kunit.run(name or kernels.KUNIT, only, verbose=True)])
    if name:
        kernels.get(name)
        plan = on_kernel(name, only, long=target == "test-all")
    elif target == "test-all":
        plan = (step for step in everything() if only in step[0])
    else:
        plan = everyday(only)
    return tally.conclude(host.parallel(tally.guarded(*step) for step in plan))


if __name__ == "__main__":
    host.main(main)
