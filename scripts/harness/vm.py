# SPDX-License-Identifier: GPL-2.0
"""Boot a kernel with the module loaded, run a bash script as root, and collect the result."""

import io
import os
import re
import shlex
import shutil
import subprocess
import tarfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from . import cache, host, initramfs, kernels, loading, machine, module, programs, share
from .host import Error

Sink = Callable[[bytes], object]

TROUBLE = re.compile(
    r"^.*(\b(WARNING|BUG|UBSAN|Oops|Call [Tt]race):|INFO: task|Kernel panic|kernel BUG"
    r"|detected stall|suspected memory leak|unreferenced object).*",
    re.M,
)


@dataclass(frozen=True, kw_only=True)
class Guest(machine.Hardware):
    kernel: str = kernels.STOCK  # a name in kernels.RECIPES, or the path of a tree
    tree: Path = host.ROOT  # the module's sources
    variables: Sequence[str] = ()  # for building the module, such as module.KUNIT
    built: module.Module | None = None  # if that has been done already
    load: bool = True  # whether to load the module before the script starts...
    parameters: str = ""  # ...and with what
    files: initramfs.Files = field(default_factory=dict)  # by path in the guest, from /work
    programs: Sequence[Path] = ()  # for PATH: programs of the host, or C files to compile
    packages: Sequence[str] = ()  # more Debian packages
    timeout: float | None = 600  # seconds
    log: Path | None = None  # where to save the kernel's log, however the guest ends


@dataclass(frozen=True)
class Result:
    status: int | None  # the script's, or None if the guest did not get to its end
    stdout: bytes
    stderr: bytes
    log: str  # the kernel's
    files: dict[str, bytes]  # what the script left under /out
    timed_out: bool

    @property
    def trouble(self) -> str:
        """What went wrong with the guest, as opposed to the script; empty if nothing."""
        if found := TROUBLE.search(self.log):
            return f"the kernel reports: {found[0].strip()}"
        if self.timed_out:
            return "the guest ran out of time"
        return "the guest stopped early" if self.status is None else ""

    def report(self) -> str:
        """The trouble, and the part of the kernel's log that shows it."""
        found = TROUBLE.search(self.log)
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


def pack(
    guest: Guest, kernel: kernels.Kernel, built: module.Module, script: str, target: Path
) -> None:
    files: dict[str, Path | bytes] = {
        "/": host.ROOT / "scripts/guest",
        "/harness/script": os.fsencode(script),
        "/harness/parameters": shlex.join(shlex.split(guest.parameters)).encode(),
        "/harness/ports": loading.lines([*machine.PORTS, *machine.socket_ports(guest)]),
        **loading.files(kernel, built, bool(guest.share)),
    }
    if guest.load:
        files["/harness/load"] = b""
    if guest.share:
        files["/harness/share"] = b""
    libraries: dict[str, Path] = {}
    for program in guest.programs:
        if program.suffix == ".c":
            program = programs.build([program], kernel.arch)
        files[f"/usr/local/bin/{program.name}"] = program
        libraries |= programs.libraries(program)
    files |= {os.path.join("/work", name): content for name, content in guest.files.items()}

    # A later file replaces an earlier one, and the newer C library serves both sides.
    with target.open("wb") as stream:
        if initramfs.host_glibc_is_newer():
            files |= libraries
        else:
            initramfs.write(stream, libraries)
        with initramfs.userland(kernel.arch, guest.packages).open("rb") as userland:
            shutil.copyfileobj(userland, stream)
        initramfs.write(stream, files)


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
    sockets: Path | None

    def await_socket(self, path: Path) -> None:
        """QEMU makes its sockets a moment after it starts."""
        while not path.exists():
            if host.finished(self.process, 0.02):
                raise Error(f"QEMU did not start:\n{host.tail(read_log(self.directory))}")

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
        log = read_log(self.directory)
        return Result(
            int(status) if status else None, out.read_bytes(), err.read_bytes(), log, files, late
        )


def read_log(directory: Path) -> str:
    log = b"".join((directory / name).read_bytes() for name in ("console", "emulator"))
    return log.decode(errors="replace").replace("\r", "")


def save_log(directory: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(read_log(directory))
    except OSError as error:  # which must not hide how the guest ended
        host.say(f"The kernel's log could not be saved: {error}")


@contextmanager
def start(guest: Guest, script: str) -> Iterator[Running]:
    """Leaving the block ends the guest."""
    kernel = kernels.get(guest.kernel)
    built = guest.built or module.build(kernel, guest.tree, guest.variables)
    with ExitStack() as stack:
        directory = stack.enter_context(cache.scratch())
        pack(guest, kernel, built, script, directory / "initramfs")
        for name in (*machine.PORTS, "console", "emulator"):
            (directory / name).touch()
        if guest.log:
            stack.callback(save_log, directory, guest.log)
        log = stack.enter_context(
            (directory / ("console" if kernel.has("UML") else "emulator")).open("ab")
        )
        fds = []
        if guest.share and not kernel.has("UML"):
            fds.append(stack.enter_context(share.serving(guest.share, kernel, log)))
        command = machine.command(kernel, guest, directory, *fds)
        if guest.timeout:  # holds even if we are killed
            command = ["timeout", "--signal=KILL", str(guest.timeout + 10), *command]
        process = stack.enter_context(host.spawn(command, stdout=log, stderr=log, pass_fds=fds))
        deadline = time.monotonic() + (guest.timeout or 1e9)
        yield Running(process, directory, deadline, built, guest.sockets)


def run(
    guest: Guest, script: str, stdout: Sink | None = None, stderr: Sink | None = None
) -> Result:
    with start(guest, script) as running:
        return running.wait(stdout, stderr)
