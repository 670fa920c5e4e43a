# SPDX-License-Identifier: GPL-2.0
"""Start a guest with the module loaded, run a bash script as root, and collect the result."""

import dataclasses
import io
import math
import os
import shlex
import subprocess
import tarfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, TextIO

from kernels import catalog, module
from system import cache, confinement, host
from system.host import Error

from . import boot, card, initramfs, loading, oops, programs, qemu, share, uml
from .hardware import FILE_PORTS, Hardware

Sink = Callable[[bytes], object]

# The files of /proc/sys/kernel to turn on, by the least trouble that ends the guest.
STOP_AT: dict[str, list[str]] = {
    "warning": ["panic_on_oops", "panic_on_warn"],
    "oops": ["panic_on_oops"],
    "panic": [],
}


@dataclass(frozen=True, kw_only=True)
class Guest(Hardware):
    kernel: str = catalog.STOCK  # a name in catalog.RECIPES, or the path of a tree
    tree: Path = host.ROOT  # the module's sources
    variables: Sequence[str] = ()  # for building the module, such as module.KUNIT
    built: module.Module | None = None  # if that has been done already
    load: bool = True  # whether to load modules before the script starts...
    modules: Sequence[str] = ()  # ...which, if not all of them...
    parameters: str = ""  # ...and with what
    files: initramfs.Files = field(default_factory=dict)  # by path in the guest, from /work
    programs: Sequence[Path] = ()  # for PATH: programs of the host, or C files to compile
    confined: bool = False  # the module is someone else's, so QEMU may see only its own files
    paused: bool = False  # until gdb lets it go on
    timeout: float | None = 600  # seconds
    log: Path | None = None  # where to save the kernel's log, however the guest ends
    card_log: Path | None = None  # where the card's log grows, to stay afterwards


@dataclass(frozen=True)
class Result:
    status: int | None  # the script's, or None if the guest did not get to its end
    stdout: bytes
    stderr: bytes
    log: str  # the kernel's
    files: dict[str, bytes]  # what the script left under /out
    timed_out: bool
    card_log: str = ""

    @property
    def trouble(self) -> str:
        """What went wrong with the guest, as opposed to the script; empty if nothing."""
        if headline := oops.headline(self.log):
            return f"the kernel reports: {headline}"
        if complaints := card.complaints(self.card_log):
            return f"the card complains: {complaints[0]}"
        if self.timed_out:
            return "the guest ran out of time"
        return "the guest stopped early" if self.status is None else ""

    def report(self) -> str:
        """The trouble, and the part of the kernel's log that shows it."""
        found = oops.TROUBLE.search(self.log)
        start = self.log.count("\n", 0, found.start()) if found else self.log.count("\n") - 30
        lines = self.log.splitlines()[max(start - 10, 0) : start + 150]
        return "\n".join([f"{self.trouble}. Its log:", *lines])

    def save_files(self, directory: Path) -> None:
        for name, content in self.files.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(content)

    def check(self) -> "Result":
        if self.trouble:
            raise Error(self.report())
        if self.status:
            detail = host.tail(self.stderr.decode(errors="replace"))
            raise Error(f"the guest's script ended with status {self.status}\n{detail}")
        return self


def relay(stream: TextIO) -> Sink:
    def write(data: bytes) -> None:
        stream.buffer.write(data)
        stream.buffer.flush()

    return write


def pack(guest: Guest, kernel: catalog.Kernel, script: str) -> tuple[module.Module, bytes]:
    """Build the module, and make the job: an archive of all that is particular to this run."""
    built = guest.built or module.build(kernel, guest.tree, guest.variables)
    needs = loading.FOR_JOBS | (loading.FOR_SHARE if guest.share else {})
    needs |= loading.FOR_DISK if guest.disk else {}
    files: dict[str, Path | bytes] = {
        "/harness/script": os.fsencode(script),
        "/harness/parameters": os.fsencode(shlex.join(shlex.split(guest.parameters))),
        "/harness/stop-at": loading.lines([] if kernel.has("UML") else STOP_AT[guest.stop_at]),
        **loading.files(kernel, built, guest.modules, loading.modular(kernel, needs)),
    }
    if guest.load:
        files["/harness/load"] = b""
    if guest.share:
        files["/harness/share"] = b""
    if guest.card:
        files["/harness/card"] = b""
    for program in guest.programs:
        if program.suffix == ".c":
            program = programs.build([program], kernel.arch)
        files |= {f"/usr/local/bin/{program.name}": program, **programs.libraries(program)}
    files |= {os.path.join("/work", name): content for name, content in guest.files.items()}
    return built, initramfs.packed(files)


def unpack(archive: bytes) -> dict[str, bytes]:
    files = {}
    with suppress(tarfile.ReadError), tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in tar:
            name = os.path.normpath("/" + member.name).lstrip("/")
            if member.isfile() and (content := tar.extractfile(member)):
                files[name] = content.read()
    return files


@dataclass
class Running:
    process: "subprocess.Popen[bytes]"
    directory: Path  # where the files console, stdout and stderr are growing
    deadline: float
    built: module.Module
    sockets: Path  # a private folder, with those of hardware.SOCKET_PORTS and the terminals

    def wait(self, stdout: Sink | None = None, stderr: Sink | None = None) -> Result:
        """Wait for the guest to end, and meanwhile pass its output to the sinks."""
        out, err = self.directory / "stdout", self.directory / "stderr"
        with out.open("rb") as out_stream, err.open("rb") as err_stream:
            ended = late = False
            while not ended and not late:
                ended = host.finished(self.process, 0.2)
                late = not ended and time.monotonic() > self.deadline
                for sink, stream in ((stderr, err_stream), (stdout, out_stream)):
                    if sink and (data := stream.read()):
                        sink(data)
        files = unpack((self.directory / "result").read_bytes())
        status = files.pop(".status", None)
        log, card_log = oops.read_log(self.directory), (self.directory / card.LOG).read_text()
        output = out.read_bytes(), err.read_bytes()
        return Result(int(status) if status else None, *output, log, files, late, card_log)


def save_log(directory: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(oops.read_log(directory))
    except OSError as error:  # which must not hide how the guest ended
        host.say(f"The kernel's log could not be saved: {error}")


def with_room(guest: Guest, kernel: catalog.Kernel) -> Guest:
    """The guest's files are in its memory. Few sizes of that make for few saved guests."""
    contents = [initramfs.userland(kernel.arch, guest.packages), *guest.files.values()]
    needed_mb = 128 + 4 * (sum(map(initramfs.size, contents)) >> 20)
    if needed_mb <= guest.memory_mb:
        return guest
    return dataclasses.replace(guest, memory_mb=1024 * math.ceil(needed_mb / 1024))


def hand_over(emulator: boot.Emulator, job: bytes) -> None:
    def send() -> None:
        with suppress(OSError):  # the guest has ended, and its log says why
            emulator.job.sendall(job)

    threading.Thread(target=send, daemon=True).start()


def check_hardware(guest: Guest, kernel: catalog.Kernel) -> None:
    if not kernel.image:
        raise Error(f"the {kernel.name} kernel is only for compiling against")
    if guest.card and (kernel.has("UML") or not kernel.has("PCI_MSI")):
        raise Error("the card needs a kernel that runs in QEMU, and has CONFIG_PCI_MSI")
    assert not (guest.confined and kernel.has("UML")), "it does not keep a module from the host"


def make_files(guest: Guest, directory: Path) -> None:
    if guest.card and guest.card_log:
        guest.card_log.parent.mkdir(parents=True, exist_ok=True)
        guest.card_log.unlink(missing_ok=True)  # another guest may still be writing to it
        guest.card_log.touch()
        (directory / card.LOG).symlink_to(guest.card_log.resolve())
    for name in (*FILE_PORTS, "console", "emulator", card.LOG):
        (directory / name).touch()


def start_qemu(guest: Guest, start: boot.Boot, stack: ExitStack, log: BinaryIO) -> boot.Emulator:
    server = guest.share and stack.enter_context(share.serving(guest.share, start.kernel, log))
    emulator = start.awake(stack)
    if isinstance(server, int):
        device = {"driver": "vhost-user-fs-pci", "tag": "host", "bus": qemu.SHARE_SLOT}
        emulator.monitor.plug("share", server, **device)
    if guest.card:
        card_log = start.directory / card.LOG
        stack.enter_context(card.plugged_in(emulator, start.kernel, card_log, guest.confined))
    if guest.paused:
        emulator.monitor.ask("stop")
    return emulator


@contextmanager
def start(guest: Guest, script: str) -> Iterator[Running]:
    """Leaving the block ends the guest."""
    kernel = catalog.get(guest.kernel)
    check_hardware(guest, kernel)
    guest = with_room(guest, kernel)
    # This limit holds even if we are killed.
    limit = guest.timeout and guest.timeout + boot.BOOT_SECONDS
    prefix = ["timeout", "--signal=KILL", str(limit)] if limit else []
    with ExitStack() as stack:
        directory = stack.enter_context(cache.scratch())
        sockets = stack.enter_context(host.socket_folder())
        make_files(guest, directory)
        if guest.log:
            stack.callback(save_log, directory, guest.log)
        packing = stack.enter_context(ThreadPoolExecutor()).submit(pack, guest, kernel, script)
        log = stack.enter_context((directory / "console").open("ab"))
        if guest.confined:
            readable = [Path(str(kernel.image)), Path(qemu.program(kernel.arch))]
            prefix += confinement.prefix(readable, [directory, sockets], emulator=True)
        if kernel.has("UML"):
            command = [*prefix, *uml.command(kernel, guest, directory)]
            boot.write_initramfs(kernel, guest, directory / "initramfs")
            built, job = packing.result()
            (directory / "job").write_bytes(job)
            process = stack.enter_context(host.spawn(command, stdout=log, stderr=log))
        else:
            booting = boot.Boot(kernel, guest, directory, sockets, prefix)
            emulator = start_qemu(guest, booting, stack, log)
            built, job = packing.result()
            hand_over(emulator, job)
            process = emulator.process
        yield Running(process, directory, time.monotonic() + (guest.timeout or 1e9), built, sockets)


def run(
    guest: Guest, script: str, stdout: Sink | None = None, stderr: Sink | None = None
) -> Result:
    with start(guest, script) as running:
        return running.wait(stdout, stderr)
