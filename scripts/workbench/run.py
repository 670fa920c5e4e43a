# SPDX-License-Identifier: GPL-2.0
"""make run"""

import math
import shlex
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kernels import catalog, module
from machine import initramfs, qemu, share, vm
from system import host

from . import session, subject, terminal

BOOT_SECONDS = 300
SHUTDOWN_SECONDS = 15

DEMO = "sudo -u alice /harness/demo"
WELCOME = """
This shell is in the VM. {hint}Ctrl-D leaves.
  reload    build the module again on the host, and swap it in
  sudo -i   become root"""


def prepare(guest: vm.Guest, *chores: Callable[[], object]) -> None:
    """Much of a first run is waiting for downloads, so fetch side by side."""
    tasks: list[Callable[[], object]] = [partial(catalog.get, guest.kernel), *chores]
    if guest.kernel == catalog.STOCK:
        tasks.append(partial(qemu.program, host.ARCH))
        tasks.append(partial(initramfs.userland, host.ARCH, [*guest.packages, *session.PACKAGES]))
    host.parallel(tasks, len(tasks))


def finish(result: vm.Result) -> int:
    result.save_files(session.OUT)
    session.check(result)
    return result.status or 0


def answer(guest: vm.Guest, file: Path) -> int:
    puzzles = file.read_bytes()
    if not puzzles.strip():
        raise host.Error(f"{file} is empty")
    room_mb = 128 + 3 * (len(puzzles) >> 20)
    prepare(guest)
    guest = replace(
        guest,
        files={"puzzles": puzzles},
        parameters=f"user_limit_mb={room_mb} total_limit_mb={room_mb} {guest.parameters}",
        memory_mb=1024 * math.ceil((512 + 3 * room_mb) / 1024),  # few sizes, few saved guests
        timeout=BOOT_SECONDS + len(puzzles) / 1000,
        share=None,
    )
    # One write, because cat would give up at a piece with only bad lines in it.
    script = f"""
        dd if=puzzles of=/dev/sudoku bs={len(puzzles)} iflag=fullblock status=none
        written=$?
        cat /dev/sudoku && exit $written
    """
    return finish(session.run(guest, script, joinable=False))


def show_without_shell(guest: vm.Guest) -> int:
    prepare(guest)
    guest = replace(guest, share=None, timeout=BOOT_SECONDS)
    if guest.tree == host.ROOT:
        return finish(session.run(guest, DEMO, joinable=False))
    host.say("With no terminal there is no shell. CMD='...' runs commands.")
    script = f"{subject.LOAD}; exit $loaded"
    return finish(session.run(replace(guest, load=False), script, joinable=False))


def greeting(guest: vm.Guest) -> str:
    """The module is loaded in view, and a failure to load it still leaves a shell."""
    ours = guest.tree == host.ROOT
    text = WELCOME.format(hint="Try sudokuctl --help, or sudo dmesg. " if ours else "")
    if host.setting("N"):
        text += "\n  check     provoke the lab's bug"
    if guest.card:
        text += "\n  card hang make the card misbehave; its log is build/card.log on the host"
    if guest.share:
        text += f"\n  /host     is {guest.share}"
    start = f"{subject.LOAD} >/dev/null; {DEMO}" if ours else subject.LOAD
    return f"{start}; echo {shlex.quote(text)}"


def shell(guest: vm.Guest) -> int:
    if catalog.get(guest.kernel).has("UML"):
        raise host.Error("a shell needs a kernel that runs in QEMU; CMD='...' works on any")
    script = f"/harness/terminal 0 {shlex.quote(greeting(guest))}"
    guest = replace(guest, load=False, stop_at="panic", timeout=None)
    with session.start(guest, script) as running:
        if not terminal.attach(running.sockets, 0):
            print()
            return 0
        running.deadline = time.monotonic() + SHUTDOWN_SECONDS
        result = running.wait(stderr=vm.relay(sys.stderr))
    result.save_files(session.OUT)
    if result.status is None:
        session.check(result)
    return result.status or 0


def main(lab: vm.Guest | None = None) -> int:
    puzzles, command = host.setting("PUZZLES"), host.setting("CMD")
    if puzzles and command:
        raise host.Error("give PUZZLES or CMD, but not both")
    guest = replace(subject.chosen(lab), stop_at="oops")
    if puzzles:
        return answer(guest, Path(puzzles).expanduser())
    if not command and not terminal.present():
        return show_without_shell(guest)
    client = [session.build_client] if module.is_sudoku(guest.tree) else []
    prepare(guest, share.server, *client)
    guest = session.with_client(subject.with_host_folder(guest))
    return finish(session.run(guest, subject.command())) if command else shell(guest)


if __name__ == "__main__":
    host.main(main)
