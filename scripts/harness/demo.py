# SPDX-License-Identifier: GPL-2.0
"""make run"""

import math
import shutil
import sys
import time
from pathlib import Path

from . import host, kernels, vm

BOOT_SECONDS = 300


def guest_kernel() -> str:
    return host.setting("KERNEL") or kernels.STOCK


def answer(file: Path) -> int:
    puzzles = file.read_bytes()
    if not puzzles.strip():
        raise host.Error(f"{file} is empty")
    room_mb = 128 + 3 * (len(puzzles) >> 20)
    guest = vm.Guest(
        kernel=guest_kernel(),
        files={"puzzles": puzzles},
        parameters=f"user_limit_mb={room_mb} total_limit_mb={room_mb}",
        memory_mb=512 + 3 * room_mb,
        timeout=BOOT_SECONDS + len(puzzles) / 1000,
    )
    # One write, because cat would give up at a piece with only bad lines in it.
    script = f"""
        dd if=puzzles of=/dev/sudoku bs={len(puzzles)} iflag=fullblock status=none
        written=$?
        cat /dev/sudoku && exit $written
    """
    result = vm.run(guest, script, vm.relay(sys.stdout), vm.relay(sys.stderr))
    if result.trouble:
        raise host.Error(result.report())
    return result.status or 0


def shell() -> str:
    """A script that shows the demo at our terminal, says that it has, and starts a shell."""
    columns, rows = shutil.get_terminal_size()
    return f"""
        exec 3>&1 <>/dev/hvc0 >&0 2>&0
        stty rows {rows} columns {columns}
        chown alice /dev/hvc0
        sudo -u alice /harness/demo || exit
        echo up >&3
        echo
        echo 'This shell is in the VM: try sudokuctl --help, or sudo dmesg. Ctrl-D leaves.'
        export HOME=/home/alice TERM=xterm
        setsid -c sudo -u alice env PS1='vm$ ' bash --norc 3>&-
        exit 0
    """


def show() -> int:
    terminal = sys.stdin.isatty() and sys.stdout.isatty()
    native = kernels.get(guest_kernel()).arch == host.ARCH
    guest = vm.Guest(
        kernel=guest_kernel(),
        programs=[host.ROOT / "build/sudokuctl"] if native else [],
        terminal=terminal,
        timeout=None if terminal else BOOT_SECONDS,
    )
    if not terminal:
        vm.run(guest, "sudo -u alice /harness/demo", vm.relay(sys.stdout)).check()
        return 0

    with vm.start(guest, shell()) as running:
        running.deadline = time.monotonic() + BOOT_SECONDS

        def shell_is_up(_: bytes) -> None:
            running.deadline = math.inf

        result = running.wait(shell_is_up)
    result.check()
    return 0


def main() -> int:
    puzzles = host.setting("PUZZLES")
    return answer(Path(puzzles).expanduser()) if puzzles else show()


if __name__ == "__main__":
    host.main(main)
