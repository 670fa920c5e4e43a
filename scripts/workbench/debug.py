# SPDX-License-Identifier: GPL-2.0
"""make debug"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from kernels import catalog, module
from machine import initramfs, vm
from system import host, packages

from . import attendant, foreground, puzzle, session, subject

KERNEL = "debug"
SESSION_SECONDS = 12 * 3600  # so that a forgotten VM ends

# The kernel cannot be built without optimisation, but each function can keep its frame.
STEPPABLE = (
    "KCFLAGS=-fno-inline-functions -fno-inline-functions-called-once -fno-inline-small-functions"
    " -fno-optimize-sibling-calls -fno-partial-inlining -fno-ipa-sra -fno-ipa-cp",
)

# It repeats, so that `continue` always has a next write to stop at.
WRITER = """
    while sleep 1; do
        [ -c /dev/sudoku ] || continue
        cat /work/puzzle >/dev/sudoku
        cat /dev/sudoku
    done >/dev/null 2>&1
"""

SUDOKU_WELCOME = """
The VM writes the puzzle once a second, and is stopped in the write handler. Try:
  backtrace      how it got here
  break guess    then `continue`, a few times
  sudoku         the board and the search stack
  quit           ends the VM as well
"""

WELCOME = """
The VM is stopped as the module starts. Try:
  next           one line
  break NAME     then `continue`; `make join` in another terminal is a shell in the VM
  quit           ends the VM as well
"""


def debuggable(guest: vm.Guest) -> vm.Guest:
    """gdb finds the module through the kernel's own debug information."""
    name = host.setting("KERNEL") or KERNEL
    kernel = catalog.get(name)
    if kernel.has("UML") or not kernel.has("DEBUG_INFO") or not (kernel.build / "vmlinux").exists():
        host.say(f"The {name} kernel has no vmlinux for gdb in QEMU, so this is the {KERNEL} one")
        name, kernel = KERNEL, catalog.get(KERNEL)
    return replace(
        guest,
        kernel=name,
        variables=STEPPABLE if kernel.has("CC_IS_GCC") else (),
        append="nowatchdog rcupdate.rcu_cpu_stall_suppress=1",  # a pause is not a hang
        stop_at="panic",
        paused=True,
    )


def gdb_command(guest: vm.Guest, running: vm.Running, writes: bool) -> list[str]:
    kernel, here = catalog.get(guest.kernel), Path(__file__).parent
    helpers = [kernel.build / "vmlinux-gdb.py", here / "gdb_commands.py", here / "gdb_modules.py"]
    steps = [
        "set confirm off",
        "set pagination off",
        "set filename-display basename",
        f'set substitute-path {running.built.directory} "{guest.tree}"',
        f'set $module_folder = "{running.directory / attendant.LOADED}"',
        f'set $objcopy = "{catalog.cross_prefix(kernel.arch)}objcopy"',
        *(f"source {helper}" for helper in helpers if helper.exists()),
        f"target remote {guest.gdb}",
        "continue",
        *(["break sudoku_write", "continue"] if writes else ["python run_to_init()"]),
        "echo " + (SUDOKU_WELCOME if writes else WELCOME).replace("\n", "\\n"),
    ]
    gdb = "gdb" if kernel.arch == host.ARCH else "gdb-multiarch"
    packages.require(gdb)
    command = [gdb, "-quiet", "-iex", "set auto-load python-scripts off"]
    return [*command, f"{kernel.build}/vmlinux", *(f"-ex={step}" for step in steps)]


@contextmanager
def start(guest: vm.Guest, text: bytes, seconds: float = SESSION_SECONDS) -> Iterator[list[str]]:
    """Start the VM, and give the command line of a gdb that stops it in the module."""
    guest = subject.with_host_folder(debuggable(guest))
    writes = module.is_sudoku(guest.tree) and not host.setting("CMD")
    script = WRITER if writes else f"{subject.command()}; sleep infinity"
    # Whoever reaches the socket controls QEMU.
    with host.socket_folder() as private:
        files: initramfs.Files = {**guest.files, "puzzle": text}
        guest = replace(guest, gdb=private / "gdb", files=files, timeout=seconds)
        with session.start(guest, script) as running:
            sinks = vm.relay(sys.stdout), vm.relay(sys.stderr)
            output = threading.Thread(target=running.wait, args=sinks, daemon=True)
            output.start()
            try:
                yield gdb_command(guest, running, writes)
            finally:
                running.deadline = 0
                output.join()


def main(lab: vm.Guest | None = None) -> int:
    with start(subject.chosen(lab), puzzle.chosen()) as command:
        return foreground.run(command)


if __name__ == "__main__":
    host.main(main)
