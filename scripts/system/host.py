# SPDX-License-Identifier: GPL-2.0
"""Messages, errors and commands on the machine that runs the harness."""

import os
import platform
import shlex
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn, TypeVar

ROOT = Path(__file__).resolve().parents[2]
ARCH = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
JOBS = len(os.sched_getaffinity(0))

Command = Sequence[str | Path]
T = TypeVar("T")

_stopping = threading.Event()


class Error(Exception):
    """A failure that its message explains, so it needs no traceback."""


def say(message: str) -> None:
    """Progress goes to standard error: standard output is for results."""
    sys.stderr.write(f"{message}\n")


def tail(text: str, lines: int = 40) -> str:
    return "\n".join(text.splitlines()[-lines:])


def setting(name: str) -> str:
    """One of the variables that the Makefile passes on."""
    return os.environ.get(name, "")


def is_set(name: str) -> bool:
    """For a variable that turns something on, as in WATCH=1."""
    return setting(name) not in ("", "0")


def environment() -> dict[str, str]:
    """Our environment, less what would leak from the user's make into Kbuild."""
    leaks = ("MAKE", "MFLAGS", "KBUILD_", "KCONFIG_", "CONFIG_")
    settings = {"ARCH", "CC", "CROSS_COMPILE", "LLVM", "C", "M", "O", "V", "W"}
    env = {k: v for k, v in os.environ.items() if not k.startswith(leaks) and k not in settings}
    return env | {"LC_ALL": "C", "PATH": env.get("PATH", os.defpath) + ":/usr/sbin:/sbin"}


@contextmanager
def spawn(command: Command, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Start a command in a process group that does not outlive the block."""
    options.setdefault("stdin", subprocess.DEVNULL)
    try:
        process = subprocess.Popen(command, preexec_fn=os.setpgrp, env=environment(), **options)
    except FileNotFoundError:
        raise Error(f"{command[0]} is not installed") from None
    try:
        yield process
    finally:
        # SIGTERM first, so that make deletes the files it has half written.
        for sig in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, sig)
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)


@contextmanager
def socket_folder() -> Iterator[Path]:
    """A folder that only we can enter, with a path short enough for a Unix socket."""
    with tempfile.TemporaryDirectory(prefix="sudoku-", dir="/tmp") as folder:
        yield Path(folder)


def pause(seconds: float) -> None:
    """Every wait goes through here, which is how Ctrl-C reaches the other threads."""
    if _stopping.wait(seconds):
        sys.exit(128 + signal.SIGINT)


def finished(process: "subprocess.Popen[bytes]", seconds: float) -> bool:
    start = time.monotonic()
    while process.poll() is None and (waited := time.monotonic() - start) < seconds:
        pause(min(0.002 + waited / 10, 0.1))
    return process.returncode is not None


def parallel(tasks: Iterable[Callable[[], T]], jobs: int = JOBS) -> list[T]:
    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(task) for task in tasks]
            return [future.result() for future in futures]
        except BaseException:
            _stopping.set()
            raise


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
        words = textwrap.shorten(shlex.join(map(str, command)), 160, placeholder=" ...")
        raise Error(f"`{words}` failed:\n{tail(output, 60)}")
    return output


def main(function: Callable[[], int]) -> NoReturn:
    """Run a command's main function. Signals unwind it, so that no child is left behind."""

    def unwind(number: int, _: object) -> None:
        _stopping.set()
        sys.exit(128 + number)

    for sig in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(sig) != signal.SIG_IGN:
            signal.signal(sig, unwind)
    try:
        sys.exit(function())
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)
    except (Error, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
