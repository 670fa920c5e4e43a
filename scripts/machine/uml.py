# SPDX-License-Identifier: GPL-2.0
"""User Mode Linux's command line. It boots in less time than QEMU takes to restore."""

import os
import shutil
from pathlib import Path

from kernels.catalog import Kernel
from system import host

from . import programs, share
from .hardware import BOOT, Hardware


def command(kernel: Kernel, hardware: Hardware, directory: Path) -> list[str]:
    """The directory has the initramfs, and becomes the guest's /run/host."""
    if hardware.cpu or hardware.gdb or hardware.disk or hardware.options:
        raise host.Error("a CPU model, gdb, a disk and QEMU's options each need a kernel for QEMU")
    words = []
    if hardware.share:
        (directory / "share").symlink_to(hardware.share.resolve())
        words = share.without_git(hardware.share)
    # The guest's memory is a file that it must be able to execute, best kept in RAM.
    shm = Path("/dev/shm")
    usable = os.access(shm, os.W_OK) and not os.statvfs(shm).f_flag & os.ST_NOEXEC
    memory = shm if usable and shutil.disk_usage(shm).free > hardware.memory_mb << 20 else directory
    words += ["env", f"TMPDIR={memory}", f"LD_PRELOAD={programs.uml_preload()}"]
    words += [str(kernel.image), f"mem={hardware.memory_mb}M", "con=null", "con0=null,fd:1"]
    words += [f"initrd={directory}/initramfs", f"hostfs={directory}", f"uml_dir={directory}"]
    # Its panic prints no backtrace, so a warning is left to finish its own.
    return words + f"{BOOT} oops=panic panic=0 {hardware.append}".split()
