# SPDX-License-Identifier: GPL-2.0
"""QEMU's command line. It has no network unless the user's own options add one."""

import os
import shutil
import subprocess
from pathlib import Path

from kernels.catalog import Kernel
from system import cache, host, packages

from .hardware import BOOT, FILE_PORTS, SOCKET_PORTS, TERMINALS, Hardware

KVM = Path("/dev/kvm")
# For what is plugged in after a restore, as QEMU cannot save it with the rest.
SHARE_SLOT, CARD_SLOT = "share-slot", "card-slot"


def escaped(path: Path) -> str:
    return str(path).replace(",", ",,")


def listen(name: str, socket: Path) -> list[str]:
    return ["-chardev", f"socket,id={name},path={escaped(socket)},server=on,wait=off"]


def write_to(name: str, file: Path) -> list[str]:
    return ["-chardev", f"file,id={name},path={escaped(file)},append=on"]


def program(arch: str) -> str:
    package = "qemu-system-arm" if arch == "arm64" else "qemu-system-x86"
    packages.require(package)
    return str(shutil.which(packages.PROGRAMS[package]))


def base(kernel: Kernel, append: str) -> list[str]:
    """It needs a character device with the name `console`."""
    if kernel.arch == "arm64":
        board, append = "virt,gic-version=max", f"console=ttyAMA0 {append}"
    else:
        # The older pc model has a loop in its ACPI tables that takes minutes under KASAN.
        board = "q35,sata=off,smbus=off,vmport=off"
        # On a busy host the guest misjudges its timers, and the TSC's rate by a multiple.
        append = f"console=ttyS0 no_timer_check tsc=unstable {append}"
    command = [program(kernel.arch), "-machine", board, "-serial", "chardev:console"]
    command += ["-nodefaults", "-no-user-config", "-no-reboot", "-nic", "none", "-display", "none"]
    return [*command, "-kernel", str(kernel.image), "-append", f"{BOOT} {append}"]


def host_boot() -> str:
    return Path("/proc/sys/kernel/random/boot_id").read_text().strip()


def kvm_works(kernel: Kernel) -> bool:
    """/dev/kvm can exist and yet hang a guest, so try it, once in each boot of the host."""
    if kernel.arch != host.ARCH or not KVM.exists():
        return False
    if not os.access(KVM, os.R_OK | os.W_OK):
        advice = f"The guest is emulated, which is slower: {KVM} is for group {KVM.stat().st_gid}"
        cache.filled(f"kvm/{host_boot()}-closed", lambda _: host.say(advice))
        return False

    def probe(directory: Path) -> None:
        console = directory / "console"
        command = [*base(kernel, ""), *write_to("console", console)]
        command += ["-accel", "kvm", "-cpu", "host", "-m", "512"]
        with host.spawn(command, stderr=subprocess.DEVNULL) as process:
            # With no root file system, a kernel that boots says so and panics.
            if host.finished(process, 5) and console.exists() and b"VFS" in console.read_bytes():
                (directory / "works").touch()

    return (cache.filled(f"kvm/{host_boot()}", probe) / "works").exists()


def shape(kernel: Kernel, hardware: Hardware) -> list[str]:
    """All that the guest can tell apart, and nothing that differs from one run to the next."""
    # At fixed addresses, QEMU translates the C library once and not for each process.
    append = ["norandmaps", *(["nokaslr"] if hardware.gdb else [])]
    if kernel.has("KASAN") and hardware.stop_at != "warning":
        append.append("kasan_multi_shot")
    if kernel.has("DMA_API_DEBUG"):
        append.append("dma_debug_entries=256")  # more come on demand, and kmemleak scans them all
    if hardware.card:
        # The card works on copies of the driver's buffers, so a missing unmap or sync shows.
        append.append("swiotlb=1024,force")
    command = base(kernel, " ".join([*append, hardware.append]))
    command += ["-m", str(hardware.memory_mb), "-smp", str(hardware.cpus)]
    if not hardware.cpu and not hardware.gdb and kvm_works(kernel):
        command += ["-accel", "kvm", "-cpu", "host"]
    else:
        # What is left out here is slow to emulate and nothing to the module.
        best = "cortex-a72" if kernel.arch == "arm64" else "max,-la57,-erms"
        accelerator = "tcg,thread=single" if hardware.in_turn else "tcg"
        command += ["-accel", accelerator, "-cpu", hardware.cpu or best]

    command += ["-device", "virtio-serial-pci"]
    for port in ("job", *FILE_PORTS, *SOCKET_PORTS):
        command += ["-device", f"virtserialport,chardev={port},name={port}"]
    for n in TERMINALS:
        command += ["-device", f"virtconsole,chardev=hvc{n}"]
    for n, slot in enumerate([SHARE_SLOT, *[CARD_SLOT] * hardware.card]):
        command += ["-device", f"pcie-root-port,id={slot},slot={n},power_controller_present=off"]
    return command


def wiring(hardware: Hardware, directory: Path, sockets: Path) -> list[str]:
    """Where the devices of shape() lead on the host."""
    command = ["-initrd", f"{directory}/initramfs"]
    for name in ("console", *FILE_PORTS):
        command += write_to(name, directory / name)
    for name in (*SOCKET_PORTS, *(f"hvc{n}" for n in TERMINALS)):
        command += listen(name, sockets / name)
    if hardware.gdb:
        command += [*listen("gdb", hardware.gdb), "-gdb", "chardev:gdb"]
    return command


def extras(kernel: Kernel, hardware: Hardware) -> list[str]:
    """The user's devices. A guest with any is never saved, since QEMU may lose their state."""
    if not hardware.disk:
        return [*hardware.options]
    if not kernel.has("VIRTIO_BLK"):
        raise host.Error(f"the {kernel.name} kernel needs CONFIG_VIRTIO_BLK to have a disk")
    drive = f"file={escaped(hardware.disk.resolve())},format=raw,if=virtio"
    read_only = "" if os.access(hardware.disk, os.W_OK) else ",readonly=on"
    return ["-drive", drive + read_only, *hardware.options]
