# SPDX-License-Identifier: GPL-2.0
"""Get a QEMU guest that waits for its job: restore a saved one, or boot one and save it.

The guest's end is wake.c. It says `ready`, and that is the moment at which it is saved.
Each copy is then given the time and a random seed, and says `awake`.
"""

import os
import select
import shutil
import socket
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from kernels.catalog import Kernel
from system import cache, host

from . import initramfs, loading, oops, programs, qemu, saved
from .hardware import FILE_PORTS, SOCKET_PORTS, Hardware
from .monitor import Monitor

GUEST = host.ROOT / "scripts/guest"
WAKE = Path(__file__).with_name("wake.c")
BOOT_SECONDS = 600
WAKE_SECONDS = 30
INIT_ENDED = "Kernel panic - not syncing: Attempted to kill init"


@dataclass
class Emulator:
    process: "subprocess.Popen[bytes]"
    job: socket.socket
    monitor: Monitor
    memory: int  # the descriptor of the guest's RAM
    sockets: Path

    def hears(self, word: bytes, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not select.select([self.job], [], [], 0.1)[0]:
            host.pause(0)
            if time.monotonic() > deadline:
                return False
        return self.job.recv(len(word), socket.MSG_WAITALL) == word

    def wakes(self) -> bool:
        self.job.sendall(struct.pack("<qq", *divmod(time.time_ns(), 10**9)) + os.urandom(32))
        return self.hears(b"awake", WAKE_SECONDS)


def write_initramfs(kernel: Kernel, hardware: Hardware, target: Path) -> None:
    """All that is the same for every job."""
    files: dict[str, Path | bytes] = {"/": GUEST}
    if not kernel.has("UML"):
        files["/harness/wake"] = programs.build([WAKE], kernel.arch, ["-s"])
        files["/harness/ports"] = loading.lines(["job", *FILE_PORTS, *SOCKET_PORTS])
        files |= loading.drivers(
            kernel, loading.modular(kernel, loading.FOR_PORTS), "/harness/boot"
        )
    shutil.copyfile(initramfs.userland(kernel.arch, hardware.packages), target)
    with target.open("ab") as stream:
        initramfs.write(stream, files)


def key(kernel: Kernel, hardware: Hardware, shape: list[str]) -> str:
    """It changes with anything that a saved guest depends on."""
    userland = initramfs.userland(kernel.arch, hardware.packages)
    ours = [file.read_bytes() for file in (WAKE, *sorted(GUEST.rglob("*"))) if file.is_file()]
    large = cache.identities([shape[0], str(kernel.image), userland])
    # Under KVM the guest has seen the host's own CPU, which a reboot may have changed.
    return cache.key(shape, ours, large, qemu.host_boot() if "kvm" in shape else "")


@dataclass
class Boot:
    kernel: Kernel
    hardware: Hardware
    directory: Path
    sockets: Path
    prefix: list[str]  # for QEMU's command line

    @contextmanager
    def memory(self) -> Iterator[int]:
        """A file in RAM, so that we can copy it, and virtiofsd and the card can reach it."""
        with open(os.memfd_create("guest"), "r+b") as file:
            file.truncate(self.hardware.memory_mb << 20)
            yield file.fileno()

    @contextmanager
    def launch(self, options: list[str], memory: int) -> Iterator[Emulator]:
        with ExitStack() as stack:
            ends = (*socket.socketpair(), *socket.socketpair())
            job, their_job, qmp, their_qmp = (stack.enter_context(end) for end in ends)
            ram = f"mem-path=/proc/self/fd/{memory},size={self.hardware.memory_mb}M,share=on"
            command = [*self.prefix, *options, "-machine", "memory-backend=ram"]
            command += ["-object", f"memory-backend-file,id=ram,{ram}"]
            command += ["-chardev", f"socket,id=job,fd={their_job.fileno()}"]
            command += ["-chardev", f"socket,id=qmp,fd={their_qmp.fileno()}"]
            command += ["-mon", "chardev=qmp,mode=control"]
            command += qemu.wiring(self.hardware, self.directory, self.sockets)
            fds = [memory, their_job.fileno(), their_qmp.fileno()]
            log = stack.enter_context((self.directory / "emulator").open("wb"))
            process = stack.enter_context(host.spawn(command, stdout=log, stderr=log, pass_fds=fds))
            their_job.close()
            their_qmp.close()
            yield Emulator(process, job, Monitor(qmp, self.sockets), memory, self.sockets)

    def restored(self, stack: ExitStack, shape: list[str], name: str) -> Emulator | None:
        with ExitStack() as attempt, suppress(ConnectionError, host.Error):
            memory = attempt.enter_context(self.memory())
            if not (state := saved.load(name, memory)):
                return None
            devices, log = state
            (self.directory / "console").write_bytes(log)
            (self.directory / "initramfs").touch()
            emulator = attempt.enter_context(self.launch([*shape, "-incoming", "defer"], memory))
            emulator.monitor.restore_devices(devices)
            if emulator.wakes():
                stack.enter_context(attempt.pop_all())
                return emulator
        return None

    def booted(self, stack: ExitStack, options: list[str], name: str) -> Emulator:
        """With no name, it is not saved."""
        console = self.directory / "console"
        console.write_bytes(b"")
        write_initramfs(self.kernel, self.hardware, self.directory / "initramfs")
        memory = stack.enter_context(self.memory())
        with suppress(ConnectionError):
            emulator = stack.enter_context(self.launch(options, memory))
            if emulator.hears(b"ready", BOOT_SECONDS):
                if name and not oops.TROUBLE.search(oops.read_log(self.directory)):
                    if devices := emulator.monitor.save_devices():
                        saved.store(name, memory, devices, console.read_bytes())
                    emulator.monitor.ask("cont")
                if emulator.wakes():
                    return emulator
        # If init gave up, its last words tell why, and the panic that follows does not.
        log = oops.read_log(self.directory).partition(INIT_ENDED)[0]
        raise host.Error(f"the guest did not start:\n{oops.excerpt(log) or host.tail(log)}")

    def awake(self, stack: ExitStack) -> Emulator:
        """The guest lasts as long as the stack."""
        shape = qemu.shape(self.kernel, self.hardware)
        if extras := qemu.extras(self.kernel, self.hardware):
            return self.booted(stack, [*shape, *extras], "")
        name = key(self.kernel, self.hardware, shape)
        return self.restored(stack, shape, name) or self.booted(stack, shape, name)
