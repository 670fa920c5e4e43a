# SPDX-License-Identifier: GPL-2.0
"""Messages, errors and commands on the machine that runs the harness."""

import os
import platform
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parents[2]
ARCH = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
JOBS = len(os.sched_getaffinity(0))

Command = Sequence[str | Path]


class Error(Exception):
    """A failure that its message explains, so it needs no traceback."""


def say(message: str) -> None:
    """Progress goes to standard error: standard output is for results."""
    print(message, file=sys.stderr, flush=True)


def tail(text: str, lines: int = 40) -> str:
    return "\n".join(text.splitlines()[-lines:])


def environment() -> dict[str, str]:
    """Our environment, less what would leak from the user's make into Kbuild."""
    leaks = ("MAKE", "MFLAGS", "KBUILD_", "KCONFIG_", "CONFIG_")
    settings = {"ARCH", "CC", "CROSS_COMPILE", "LLVM", "C", "M", "O", "V", "W"}
    env = {k: v for k, v in os.environ.items() if not k.startswith(leaks) and k not in settings}
    return env | {"LC_ALL": "C", "PATH": env.get("PATH", os.defpath) + ":/usr/sbin:/sbin"}


@contextmanager
def spawn(command: Command, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Start a command in a process group that does not outlive the block."""
    options = {"stdin": subprocess.DEVNULL, "env": environment()} | options
    try:
        process = subprocess.Popen(command, start_new_session=True, **options)
    except FileNotFoundError:
        raise Error(f"{command[0]} is not installed") from None
    try:
        yield process
    finally:
        # SIGTERM first, so that make deletes the files it has half written.
        for sig in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, sig)
            finished(process, 5)


def finished(process: "subprocess.Popen[bytes]", seconds: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None


def run(command: Command, title: str = "", cwd: Path | None = None) -> str:
    """Return all that a command prints. A long one needs a title, to show progress under."""
    if title:
        say(title)
    start = time.monotonic()
    with tempfile.NamedTemporaryFile() as log:
        with spawn(command, stdout=log, stderr=log, cwd=cwd) as process:
            while not finished(process, 15):
                if title:
                    latest = tail(Path(log.name).read_text(errors="replace"), 1)
                    say(f"  {time.monotonic() - start:4.0f} s  {latest.strip()[:68]}".rstrip())
        output = Path(log.name).read_text(errors="replace")
    if process.returncode:
        raise Error(f"{shlex.join(map(str, command))} failed:\n{tail(output, 60)}")
    return output


def main(function: Callable[[], int]) -> NoReturn:
    """Run a command's main function. Signals unwind it, so that no child is left behind."""
    for sig in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(sig, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(function())
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)
    except (Error, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
