# SPDX-License-Identifier: GPL-2.0
"""Some KUnit cases and the register test in Bochs, which emulates AVX-512. QEMU does not."""

import shutil
from pathlib import Path

import pytest
import selftests

from kernels import catalog, module
from machine import hardware, initramfs, kunit, oops, programs, tap
from system import cache, host, packages

KERNEL = "7.3"
SUITE = "sudoku_solver_quick"
TIME_LIMIT = 3000
# Bochs gets the size of the compacted register state wrong, and Linux would turn XSAVE off.
BOOT = f"{hardware.BOOT} loglevel=8 console=ttyS0,115200 clearcpuid=xsaves,xsavec,pku"
MACHINE = """
megs: 256
cpu: model=corei7_skylake_x, ips=50000000, reset_on_triple_fault=0
clock: sync=none
ata0-master: type=cdrom, path=boot.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console
display_library: term
speaker: enabled=0
sound: driver=dummy
log: bochs.log
panic: action=fatal
"""


def make_disc(directory):
    kernel = catalog.get(KERNEL)
    disc = directory / "disc"
    disc.mkdir()
    files = {file.name: file for file in module.build(kernel, variables=[module.KUNIT]).files}
    files["init"] = programs.build([Path(__file__).with_name("init.c")])
    registers = host.ROOT / "tests/device/registers_test.c"
    files[registers.stem] = selftests.compile_test(registers, kernel.arch)
    with (disc / "initrd").open("wb") as stream:
        initramfs.write(stream, files)
    shutil.copy(kernel.image, disc / "linux")
    shutil.copy("/usr/lib/ISOLINUX/isolinux.bin", disc)
    shutil.copy("/usr/lib/syslinux/modules/bios/ldlinux.c32", disc)
    (disc / "isolinux.cfg").write_text(
        "default test\nlabel test\nkernel linux\ninitrd initrd\n"
        f"append {BOOT} kunit.filter_glob={SUITE}\n"
    )
    boot = ["-b", "isolinux.bin", "-no-emul-boot", "-boot-load-size", "4", "-boot-info-table"]
    host.run(["xorriso", "-as", "mkisofs", "-o", directory / "boot.iso", *boot, disc])


def boot(directory):
    (directory / "bochsrc").write_text(MACHINE)
    (directory / "continue").write_text("continue\nquit\n")
    (directory / "console").touch()
    bochs = f"timeout --foreground {TIME_LIMIT} bochs -q -f bochsrc -rc continue"
    # Its display wants a terminal, and it calls the guest's power-off a failure.
    command = f"TERM=vt100 script -qc '{bochs}' /dev/null; true"
    host.run(["sh", "-c", command], "Running KUnit in Bochs", cwd=directory)
    return (directory / "console").read_text(errors="replace").replace("\r", "")


@pytest.mark.slow
@pytest.mark.skipif(host.ARCH != "amd64", reason="Bochs is x86's")
def test_avx512(report):
    packages.require("bochs", "bochs-term", "bochsbios", "vgabios")
    packages.require("isolinux", "syslinux-common", "xorriso")
    with cache.scratch() as directory:
        make_disc(directory)
        log = boot(directory)
    # The boot has an empty KUnit run of its own, and a warning about Bochs's CPUID.
    ours = log.partition("Run /init")[2]
    registers, _, units = ours.partition("init: the registers survived")
    cases, output = kunit.parse(units)
    cases += tap.parse(registers)
    report(cases, registers + output)
    assert not oops.TROUBLE.search(ours) and "init: both modules loaded" in log, host.tail(log)
    assert not [case for case in cases if case.outcome == "skipped"]
