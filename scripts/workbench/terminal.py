# SPDX-License-Identifier: GPL-2.0
"""Join our terminal to a shell in a running VM: make join.

The other end is scripts/guest/harness/terminal.
"""

import os
import select
import socket
import sys
import termios
import tty
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from machine import hardware
from system import cache, host
from system.host import Error

LEAVE = b"\x1d"  # Ctrl-], which works even if the guest hangs
BOOT_SECONDS = 600


def present() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(str(path))
    return connection


@contextmanager
def raw() -> Iterator[None]:
    """Pass every key on. Output stays as it is, for the sake of our own messages."""
    saved = termios.tcgetattr(0)
    try:
        tty.setraw(0, termios.TCSANOW)
        modes = termios.tcgetattr(0)
        modes[tty.OFLAG] = saved[tty.OFLAG]
        termios.tcsetattr(0, termios.TCSANOW, modes)
        yield
    finally:
        with suppress(termios.error):  # the window may have closed
            termios.tcsetattr(0, termios.TCSADRAIN, saved)


def show(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def relay(console: socket.socket, port: socket.socket, reports: Path) -> bool:
    size, typed = None, b""
    with reports.open("rb") as new_reports:
        new_reports.seek(0, os.SEEK_END)
        while True:
            if size != (size := os.get_terminal_size(0)):
                port.sendall(f"{size.lines} {size.columns}\n".encode())
            show(new_reports.read())
            waiting = [console] if typed else []
            sources: list[int | socket.socket] = [0, console, port]
            readable, writable, _ = select.select(sources, waiting, [], 0.1)
            if 0 in readable:
                keys = os.read(0, 4096)
                if not keys or LEAVE in keys:
                    return False
                typed += keys
            if writable:
                typed = typed[console.send(typed, socket.MSG_DONTWAIT) :]
            if console in readable and (output := console.recv(65536)):
                show(output)
            elif console in readable or port in readable:
                return True


def attach(sockets: Path, number: int) -> bool:
    """Relay until the shell or the VM ends. False if the user left it running, with Ctrl-]."""
    with (
        suppress(ConnectionError),
        connect(sockets / f"hvc{number}") as console,
        connect(sockets / f"size{number}") as port,
    ):
        if not select.select([port], [], [], BOOT_SECONDS)[0]:
            raise Error(f"the VM did not start a shell in {BOOT_SECONDS} s")
        if port.recv(64):
            with raw():
                return relay(console, port, sockets / "reports")
    return True


def running() -> Path:
    """A folder of links to the sockets of this checkout's VMs."""
    folder = cache.path(f"running/{cache.key(host.ROOT)}")
    folder.mkdir(exist_ok=True)
    return folder


@contextmanager
def joinable(sockets: Path) -> Iterator[None]:
    link = running() / sockets.name
    with claim(sockets, [0]):
        link.symlink_to(sockets)
        try:
            yield
        finally:
            link.unlink(missing_ok=True)


@contextmanager
def claim(sockets: Path, numbers: Sequence[int]) -> Iterator[int | None]:
    """Hold the first of these terminals that is free."""
    with ExitStack() as stack:
        for number in numbers:
            if cache.try_lock(stack.enter_context((sockets / f"lock{number}").open("w"))):
                yield number
                return
        yield None


def newest() -> Path:
    for link in sorted(running().iterdir(), key=lambda link: -link.lstat().st_mtime):
        with suppress(FileNotFoundError), claim(link, [0]) as free:
            if free is None:  # whoever started a VM holds its first terminal
                return link.resolve()
    raise Error("no VM is running: start one with make run or make debug")


def main() -> int:
    if not present():
        raise Error("make join needs a terminal")
    sockets = newest()
    with claim(sockets, hardware.TERMINALS[1:]) as number:
        if number is None:
            raise Error(f"all {len(hardware.TERMINALS)} terminals of the VM are in use")
        attach(sockets, number)
    print()
    return 0


if __name__ == "__main__":
    host.main(main)
