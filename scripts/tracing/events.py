# SPDX-License-Identifier: GPL-2.0
"""Record the tracepoints of solver/trace.h in a VM."""

import re
from dataclasses import dataclass

from kernels import catalog
from machine import vm
from system import host

# Beyond this a picture shows nothing, and the trace buffer would wrap.
MAX_GUESSES = 2000

SCRIPT = """
    cd /sys/kernel/tracing
    echo 8192 >buffer_size_kb
    echo 1 >events/sudoku/enable
    cat /work/puzzle >/dev/sudoku 2>/dev/null
    cat trace >/out/trace
    cat /dev/sudoku 2>/dev/null || true
"""


@dataclass(frozen=True)
class Event:
    name: str  # without "sudoku_"
    fields: dict[str, str]

    @property
    def depth(self) -> int:
        return int(self.fields["depth"])

    @property
    def cell(self) -> int:
        return (int(self.fields["row"]) - 1) * 9 + int(self.fields["column"]) - 1


def parse(trace: str) -> list[Event]:
    lines = re.findall(r": sudoku_(\w+): (.*)", trace)
    return [Event(name, dict(re.findall(r"(\w+)=(\S+)", rest))) for name, rest in lines]


def record(puzzle: bytes) -> tuple[str, str]:
    """Write to the device with tracing on. Returns the kernel's trace, and the answers."""
    guest = vm.Guest(
        kernel=host.setting("KERNEL") or catalog.STOCK,
        parameters=f"max_guesses={MAX_GUESSES}",
        files={"puzzle": puzzle},
    )
    result = vm.run(guest, SCRIPT).check()
    return result.files["trace"].decode(), result.stdout.decode()
