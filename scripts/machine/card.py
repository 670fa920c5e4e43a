# SPDX-License-Identifier: GPL-2.0
"""The sudoku card: QEMU's ivshmem-doorbell, with course/card/model as its peer.

We play ivshmem's server. That is, we hand QEMU the card's registers and its eventfds.
"""

import functools
import os
import re
import socket
import struct
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kernels.catalog import Kernel
from system import confinement, host

from . import programs, qemu
from .boot import Emulator

LOG = "card.log"  # in a guest's directory
REGISTER_BYTES = 4096
COMMANDS = 3  # each has an eventfd, and ivshmem wants as many interrupt vectors
# A doorbell's high half names a peer. With 0 for the card, its low half is the whole command.
CARD_PEER, GUEST_PEER = 0, 1
SOLVER = ("sudoku_solver.c", "solver/*.c", "solver/engines/board.c", "solver/engines/scalar.c")
FLAGS = (
    *(f"-I{host.ROOT}", f"-I{host.ROOT}/compat/user", "-D_GNU_SOURCE", "-fno-strict-aliasing"),
    *("-Wno-unused-parameter", "-Wno-sign-compare", "-Wno-missing-field-initializers"),
)


class Ram(NamedTuple):
    fd: int
    start: int
    low_bytes: int  # the rest starts at 4 GiB


@dataclass(frozen=True)
class Wires:
    """The descriptors that QEMU and the model share."""

    registers: int
    doorbells: Sequence[int]
    vectors: Sequence[int]


def sources() -> list[Path]:
    patterns = ("course/card/model/card.c", "course/card/model/*.c", *SOLVER)  # the first names it
    return list(dict.fromkeys(file for each in patterns for file in sorted(host.ROOT.glob(each))))


@functools.cache
def program() -> Path:
    return programs.build(sources(), flags=FLAGS)


def ram_of(memory: int, arch: str) -> Ram:
    """Where QEMU's boards virt and q35 put it."""
    size = os.fstat(memory).st_size
    if arch == "arm64":
        return Ram(memory, 1 << 30, size)
    return Ram(memory, 0, size if size < 2816 << 20 else 2 << 30)


def eventfd() -> int:
    """Debian 12's mypy does not know of this call."""
    return int(os.eventfd(0, os.O_NONBLOCK | os.O_CLOEXEC))  # type: ignore[attr-defined]


@contextmanager
def model(command: host.Command, ram: Ram, test_port: int, log: BinaryIO) -> Iterator[Wires]:
    with ExitStack() as stack:
        registers = os.memfd_create("card")
        events = [eventfd() for _ in range(2 * COMMANDS)]
        for fd in (registers, *events):
            stack.callback(os.close, fd)
        os.ftruncate(registers, REGISTER_BYTES)
        wires = Wires(registers, events[:COMMANDS], events[COMMANDS:])
        fds = [*wires.doorbells, test_port, registers, wires.vectors[0], ram.fd]
        arguments = map(str, [*fds, ram.start, ram.low_bytes])
        spawning = host.spawn([*command, *arguments], pass_fds=fds, stdout=log, stderr=log)
        process = stack.enter_context(spawning)
        yield wires
        if process.poll():  # which must not pass for a fault of the driver
            raise host.Error(f"the card's model has ended with status {process.returncode}")


def introduce(wires: Wires, server: socket.socket) -> None:
    """The messages are in QEMU's docs/specs/ivshmem-spec."""
    protocol_version, shared_memory = 0, -1
    messages: list[tuple[int, list[int]]] = [(protocol_version, []), (GUEST_PEER, [])]
    messages += [(shared_memory, [wires.registers])]
    messages += [(CARD_PEER, [fd]) for fd in wires.doorbells]
    messages += [(GUEST_PEER, [fd]) for fd in wires.vectors]
    for number, fds in messages:
        socket.send_fds(server, [struct.pack("<q", number)], fds)


@contextmanager
def plugged_in(emulator: Emulator, kernel: Kernel, log: Path, confined: bool) -> Iterator[None]:
    with ExitStack() as stack:
        ends = (socket.socket(socket.AF_UNIX), *socket.socketpair())
        port, server, client = (stack.enter_context(end) for end in ends)
        port.connect(str(emulator.sockets / "card"))
        prefix = confinement.prefix([program()], timed=False) if confined else []
        ram, stream = ram_of(emulator.memory, kernel.arch), stack.enter_context(log.open("ab"))
        wires = stack.enter_context(model([*prefix, program()], ram, port.fileno(), stream))
        while not (said := log.read_text()).endswith("\n"):
            host.pause(0.002)
        if "power on" not in said:
            raise host.Error(f"the card did not start:\n{said}")
        introduce(wires, server)
        device = {"driver": "ivshmem-doorbell", "vectors": COMMANDS, "bus": qemu.CARD_SLOT}
        emulator.monitor.plug("ivshmem", client.fileno(), **device)
        yield


def complaints(log: str) -> list[str]:
    return re.findall(r"^\[.*?\] complaint: (.*)\n", log, re.M)
