# SPDX-License-Identifier: GPL-2.0
"""Command lines for QEMU and User Mode Linux. Neither gets a network or a disk.

Both take the file `initramfs` from a directory, and write the kernel's log to
`console` there. The guest fills the PORTS files; see scripts/guest/init.
"""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import cache, host, packages, programs
from .kernels import Kernel

PORTS = ("stdout", "stderr", "result")
TERMINALS = range(4)
BOOT = "panic=-1 loglevel=5 printk.devkmsg=on kunit.enable=1 kunit.autorun=1"

# The kernel's options, by the least trouble that ends the guest.
STOP_AT = {
    "warning": "oops=panic panic_on_warn=1",
    "oops": "oops=panic kasan_multi_shot",
    "panic": "kasan_multi_shot",
}


@dataclass(frozen=True, kw_only=True)
class Hardware:
    cpus: int = 1  # User Mode Linux always has one
    in_turn: bool = False  # emulate them on one thread of the host
    memory_mb: int = 1024
    cpu: str = ""  # a QEMU CPU model; by default, the best there is
    append: str = ""  # more for the kernel's command line
    gdb: Path | None = None  # a Unix socket for QEMU's gdb stub
    paused: bool = False  # until gdb lets it start
    stop_at: str = "warning"  # a key of STOP_AT
    share: Path | None = None  # a folder of the host, to be the guest's /host
    sockets: Path | None = None  # a private folder, for those of terminals and of reload


def socket_ports(hardware: Hardware) -> list[str]:
    return ["reload", *(f"size{n}" for n in TERMINALS)] if hardware.sockets else []


def listen(name: str, socket: Path) -> list[str]:
    path = str(socket).replace(",", ",,")
    return ["-chardev", f"socket,id={name},path={path},server=on,wait=off"]


def require_qemu(arch: str) -> None:
    packages.require("qemu-system-arm" if arch == "arm64" else "qemu-system-x86")


def qemu_base(kernel: Kernel, console: Path, append: str) -> list[str]:
    require_qemu(kernel.arch)
    if kernel.arch == "arm64":
        command = ["qemu-system-aarch64", "-machine", "virt,gic-version=max"]
        append = f"console=ttyAMA0 {append}"
    else:
        # The older pc model has a loop in its ACPI tables that takes minutes under KASAN.
        command = ["qemu-system-x86_64", "-machine", "q35,sata=off,smbus=off,vmport=off"]
        # On a busy host the guest misjudges its timers, and the TSC's rate by a multiple.
        append = f"console=ttyS0 no_timer_check tsc=unstable {append}"
    command += ["-nodefaults", "-no-user-config", "-no-reboot", "-nic", "none", "-display", "none"]
    command += ["-chardev", f"file,id=console,path={console}", "-serial", "chardev:console"]
    return [*command, "-kernel", str(kernel.image), "-append", f"{BOOT} {append}"]


def kvm_works(kernel: Kernel) -> bool:
    """/dev/kvm can exist and yet hang a guest, so try it, once in each boot of the host."""
    if kernel.arch != host.ARCH or not os.access("/dev/kvm", os.R_OK | os.W_OK):
        return False

    def probe(directory: Path) -> None:
        console = directory / "console"
        command = [*qemu_base(kernel, console, ""), "-accel", "kvm", "-cpu", "host", "-m", "512"]
        with host.spawn(command, stderr=subprocess.DEVNULL) as process:
            # With no root file system, a kernel that boots says so and panics.
            if host.finished(process, 5) and console.exists() and b"VFS" in console.read_bytes():
                (directory / "works").touch()

    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return (cache.once(f"kvm/{boot}", probe) / "works").exists()


def qemu(
    kernel: Kernel, hardware: Hardware, directory: Path, memory_mb: int, share_fd: int | None
) -> list[str]:
    # At fixed addresses, QEMU translates the C library once and not for each process.
    append = f"norandmaps {'nokaslr' if hardware.gdb else ''} {STOP_AT[hardware.stop_at]}"
    command = qemu_base(kernel, directory / "console", f"{append} {hardware.append}")
    command += ["-initrd", f"{directory}/initramfs", "-m", str(memory_mb)]
    command += ["-smp", str(hardware.cpus)]
    if not hardware.cpu and not hardware.gdb and kvm_works(kernel):
        command += ["-accel", "kvm", "-cpu", "host"]
    else:
        # What is left out here is slow to emulate and nothing to the module.
        best = "cortex-a72" if kernel.arch == "arm64" else "max,-la57,-erms"
        accelerator = "tcg,thread=single" if hardware.in_turn else "tcg"
        command += ["-accel", accelerator, "-cpu", hardware.cpu or best]

    command += ["-device", "virtio-serial-pci"]
    for port in PORTS:
        command += ["-chardev", f"file,id={port},path={directory}/{port}"]
        command += ["-device", f"virtserialport,chardev={port},name={port}"]
    if sockets := hardware.sockets:
        for port in socket_ports(hardware):
            command += listen(port, sockets / port)
            command += ["-device", f"virtserialport,chardev={port},name={port}"]
        for tty in (f"hvc{n}" for n in TERMINALS):
            command += [*listen(tty, sockets / tty), "-device", f"virtconsole,chardev={tty}"]
    if share_fd is not None:
        # virtiofsd reads and writes the guest's memory itself.
        command += ["-object", f"memory-backend-memfd,id=ram,size={memory_mb}M,share=on"]
        command += ["-machine", "memory-backend=ram", "-chardev", f"socket,id=fs,fd={share_fd}"]
        command += ["-device", "vhost-user-fs-pci,chardev=fs,tag=host"]
    if hardware.gdb:
        command += [*listen("gdb", hardware.gdb), "-gdb", "chardev:gdb"]
    return [*command, "-S"] if hardware.paused else command


def uml(kernel: Kernel, hardware: Hardware, directory: Path, memory_mb: int) -> list[str]:
    if hardware.cpu or hardware.gdb or hardware.sockets:
        raise host.Error("a CPU model, gdb and a terminal each need a kernel that runs in QEMU")
    if hardware.share:
        (directory / "share").symlink_to(hardware.share.resolve())
    # The guest's memory is a file that it must be able to execute, best kept in RAM.
    shm = Path("/dev/shm")
    usable = os.access(shm, os.W_OK) and not os.statvfs(shm).f_flag & os.ST_NOEXEC
    memory = shm if usable and shutil.disk_usage(shm).free > memory_mb << 20 else directory
    command = ["env", f"TMPDIR={memory}", f"LD_PRELOAD={programs.uml_preload()}"]
    command += [str(kernel.image), f"mem={memory_mb}M"]
    command += [f"initrd={directory}/initramfs", f"hostfs={directory}", f"uml_dir={directory}"]
    command += ["con=null", "con0=null,fd:1"]
    # Its panic prints no backtrace, so a warning is left to finish its own.
    return command + f"{BOOT} oops=panic panic=0 {hardware.append}".split()


def command(
    kernel: Kernel, hardware: Hardware, directory: Path, share_fd: int | None = None
) -> list[str]:
    if not kernel.image:
        raise host.Error(f"the {kernel.name} kernel is only for compiling against")
    # The archive and its unpacked files are in memory together.
    archive_mb = (directory / "initramfs").stat().st_size >> 20
    memory_mb = max(hardware.memory_mb, 128 + 4 * archive_mb)
    if kernel.has("UML"):
        return uml(kernel, hardware, directory, memory_mb)
    return qemu(kernel, hardware, directory, memory_mb, share_fd)
