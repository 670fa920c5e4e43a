# SPDX-License-Identifier: GPL-2.0
"""make debug"""

import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import host, kernels, module, packages, vm

from . import puzzle

KERNEL = "debug"
BOOT_SECONDS = 600
SESSION_SECONDS = 12 * 3600  # so that a forgotten VM ends

# The kernel cannot be built without optimisation, but each function can keep its frame.
STEPPABLE = (
    "KCFLAGS=-fno-inline-functions -fno-inline-functions-called-once -fno-inline-small-functions"
    " -fno-optimize-sibling-calls -fno-partial-inlining -fno-ipa-sra -fno-ipa-cp",
)

# It repeats, so gdb may attach at any time, and `continue` always has a next write to stop at.
SCRIPT = """
    (cd /sys/module/sudoku/sections && shopt -s dotglob && grep '' * && echo ready)
    while sleep 1; do
        cat puzzle >/dev/sudoku
        cat /dev/sudoku
    done >/dev/null 2>&1
"""

WELCOME = """
The VM writes the puzzle once a second, and is stopped in the write handler. Try:
  backtrace      how it got here
  break guess    then `continue`, a few times
  sudoku         the board and the search stack
  quit           ends the VM as well
"""


def await_sections(running: vm.Running) -> dict[str, str]:
    """The address at which the kernel put each section of the module."""
    deadline = time.monotonic() + BOOT_SECONDS
    while not (text := (running.directory / "stdout").read_text()).endswith("ready\n"):
        if host.finished(running.process, 0.2) or time.monotonic() > deadline:
            running.deadline = 0
            raise host.Error(running.wait().check().report())
    return dict(re.findall(r"^(.+):(0x\w+)$", text, re.M))


def relocate(ko: Path, sections: dict[str, str], target: Path) -> None:
    """Copy the module, with each section at its address in the VM.

    In a .ko they all start at 0. Even after lx-symbols, gdb lays the lines of
    one section over those of another, and then names the wrong function.
    """
    moves = [f"--change-section-address={name}={at}" for name, at in sections.items()]
    host.run(["objcopy", *moves, ko, target])


def gdb_command(socket: Path, symbols: Path, sources: Path) -> list[str]:
    kernel = kernels.get(KERNEL)
    steps = [
        "set confirm off",
        "set pagination off",
        "set filename-display basename",
        f'set substitute-path {sources} "{host.ROOT}"',
        f"source {kernel.build}/vmlinux-gdb.py",
        f"source {Path(__file__).with_name('gdb_commands.py')}",
        f'add-symbol-file "{symbols}"',
        f"target remote {socket}",
        "break sudoku_write",
        "continue",
        "echo " + WELCOME.replace("\n", "\\n"),
    ]
    command = ["gdb", "-quiet", "-iex", "set auto-load python-scripts off"]
    return [*command, f"{kernel.build}/vmlinux", *(f"-ex={step}" for step in steps)]


@contextmanager
def session(text: bytes, seconds: float = SESSION_SECONDS) -> Iterator[list[str]]:
    """Boot the VM, and give the command line of a gdb that stops it in sudoku_write()."""
    packages.require("gdb")
    built = module.build(kernels.get(KERNEL), variables=STEPPABLE)
    # Whoever reaches the socket controls QEMU. Only we can enter this directory.
    with tempfile.TemporaryDirectory(prefix="sudoku-gdb-") as private:
        socket, symbols = Path(private, "socket"), Path(private, "sudoku.ko")
        guest = vm.Guest(
            kernel=KERNEL,
            variables=STEPPABLE,
            files={"puzzle": text},
            gdb=socket,
            append="nowatchdog rcupdate.rcu_cpu_stall_suppress=1",  # a pause is not a hang
            timeout=seconds,
        )
        with vm.start(guest, SCRIPT) as running:
            host.say(f"Booting the {KERNEL} kernel")
            relocate(built.files[0], await_sections(running), symbols)
            yield gdb_command(socket, symbols, built.directory)


def main() -> int:
    with session(puzzle.chosen()) as command:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for gdb, to stop the VM
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    host.main(main)
