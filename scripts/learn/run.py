# SPDX-License-Identifier: GPL-2.0
"""make run"""

import shlex
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import host, initramfs, kernels, machine, module, share, terminal, vm, workbench

from . import subject

BOOT_SECONDS = 300
SHUTDOWN_SECONDS = 15

DEMO = "sudo -u alice /harness/demo"
WELCOME = """
This shell is in the VM. {hint}Ctrl-D leaves.
  reload    build the module again on the host, and swap it in
  sudo -i   become root"""


def prepare(guest: vm.Guest, *chores: Callable[[], object]) -> vm.Guest:
    """Much of a first run is waiting for downloads, so fetch and build side by side."""

    def build() -> module.Module:
        kernel = kernels.get(guest.kernel)
        with ThreadPoolExecutor() as pool:
            if kernel.image and not kernel.has("UML"):
                pool.submit(machine.kvm_works, kernel)  # an error comes again at the boot
            return module.build(kernel, guest.tree)

    tasks = [build, *chores]
    if guest.kernel == kernels.STOCK:
        tasks.append(partial(machine.require_qemu, host.ARCH))
        tasks.append(partial(initramfs.userland, host.ARCH, [*guest.packages, *workbench.PACKAGES]))
    built = host.parallel(tasks, len(tasks))[0]
    assert isinstance(built, module.Module)
    return replace(guest, built=built)


def finish(result: vm.Result) -> int:
    result.save_files(workbench.OUT)
    if result.trouble:
        raise host.Error(workbench.verdict(result))
    return result.status or 0


def answer(guest: vm.Guest, file: Path) -> int:
    puzzles = file.read_bytes()
    if not puzzles.strip():
        raise host.Error(f"{file} is empty")
    room_mb = 128 + 3 * (len(puzzles) >> 20)
    guest = replace(
        prepare(guest),
        files={"puzzles": puzzles},
        parameters=f"user_limit_mb={room_mb} total_limit_mb={room_mb}",
        memory_mb=512 + 3 * room_mb,
        timeout=BOOT_SECONDS + len(puzzles) / 1000,
        share=None,
    )
    # One write, because cat would give up at a piece with only bad lines in it.
    script = f"""
        dd if=puzzles of=/dev/sudoku bs={len(puzzles)} iflag=fullblock status=none
        written=$?
        cat /dev/sudoku && exit $written
    """
    return finish(workbench.run(guest, script, joinable=False))


def show_without_shell(guest: vm.Guest) -> int:
    guest = replace(guest, share=None, timeout=BOOT_SECONDS)
    if guest.tree == host.ROOT:
        return finish(workbench.run(guest, DEMO, joinable=False))
    host.say("With no terminal there is no shell. CMD='...' runs commands.")
    script = f"{subject.LOAD}; exit $loaded"
    return finish(workbench.run(replace(guest, load=False), script, joinable=False))


def greeting(guest: vm.Guest) -> str:
    """The module is loaded in view, and a failure to load it still leaves a shell."""
    ours = guest.tree == host.ROOT
    text = WELCOME.format(hint="Try sudokuctl --help, or sudo dmesg. " if ours else "")
    if host.setting("N"):
        text += "\n  check     provoke the lab's bug"
    if guest.share:
        text += f"\n  /host     is {guest.share}"
    start = f"{subject.LOAD} >/dev/null; {DEMO}" if ours else subject.LOAD
    return f"{start}; echo {shlex.quote(text)}"


def shell(guest: vm.Guest) -> int:
    if kernels.get(guest.kernel).has("UML"):
        raise host.Error("a shell needs a kernel that runs in QEMU; CMD='...' works on any")
    script = f"/harness/terminal 0 {shlex.quote(greeting(guest))}"
    guest = replace(guest, load=False, stop_at="panic", timeout=None)
    with workbench.start(guest, script) as running:
        assert running.sockets
        if not terminal.attach(running.sockets, 0):
            print()
            return 0
        running.deadline = time.monotonic() + SHUTDOWN_SECONDS
        result = running.wait(stderr=vm.relay(sys.stderr))
    result.save_files(workbench.OUT)
    if result.status is None:
        raise host.Error(workbench.verdict(result))
    return result.status


def main() -> int:
    puzzles, command = host.setting("PUZZLES"), host.setting("CMD")
    if puzzles and command:
        raise host.Error("give PUZZLES or CMD, but not both")
    guest = replace(subject.chosen(), stop_at="oops")
    if puzzles:
        return answer(guest, Path(puzzles).expanduser())
    if not command and not terminal.present():
        return show_without_shell(prepare(guest))
    client = [workbench.build_client] if module.is_sudoku(guest.tree) else []
    guest = prepare(guest, share.server, *client)
    guest = workbench.with_client(subject.without_what_is_unsupported(guest))
    return finish(workbench.run(guest, subject.command(guest))) if command else shell(guest)


if __name__ == "__main__":
    host.main(main)
