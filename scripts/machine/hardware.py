# SPDX-License-Identifier: GPL-2.0
"""What a guest runs on, whether that is QEMU or User Mode Linux."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BOOT = "panic=-1 loglevel=5 printk.devkmsg=on kunit.enable=1 kunit.autorun=1"
# The guest's /run/host/NAME leads to a file of that name, or to a socket.
FILE_PORTS = ("stdout", "stderr", "result")
TERMINALS = range(4)
SOCKET_PORTS = ("attendant", "card", *(f"size{n}" for n in TERMINALS))


@dataclass(frozen=True, kw_only=True)
class Hardware:
    cpus: int = 1  # User Mode Linux always has one
    in_turn: bool = False  # emulate them on one thread of the host
    memory_mb: int = 1024
    cpu: str = ""  # a QEMU CPU model; by default, the best there is
    append: str = ""  # more for the kernel's command line
    packages: Sequence[str] = ()  # Debian's, beyond the usual ones
    options: Sequence[str] = ()  # more for QEMU's command line
    card: bool = False  # the sudoku card of the course
    disk: Path | None = None  # an image, to be the guest's /dev/vda
    gdb: Path | None = None  # a Unix socket for QEMU's gdb stub
    stop_at: str = "warning"  # the least trouble that ends the guest; or "oops", or "panic"
    share: Path | None = None  # a folder of the host, to be the guest's /host
