# SPDX-License-Identifier: GPL-2.0
"""Other solvers. They run on the host: a guest's costly system calls would slow them."""

import math
import os
import re
import subprocess
import time

from system import host, packages

DEFAULT = "qqwing --solve --one-line"
SOLUTION = re.compile(rb"(?<![.0-9])[1-9]{81}(?![.0-9])")
TIME_LIMIT = 600
LEAST_SECONDS = 0.15  # for a run, so that starting up is a small part of it


def commands() -> list[str]:
    """PEER, and then any of PEER2 to PEER9."""
    if not host.setting("PEER"):
        packages.require("qqwing")
    others = [os.environ.get(f"PEER{n}", "") for n in range(2, 10)]
    return [host.setting("PEER") or DEFAULT, *filter(None, others)]


def run(command: str, text: bytes) -> tuple[float, bytes]:
    """The seconds that a command takes from one file in memory to another, and its output."""
    with open(os.memfd_create("in"), "w+b") as stdin, open(os.memfd_create("out"), "w+b") as stdout:
        stdin.write(text)
        stdin.seek(0)
        start = time.perf_counter()
        limited = ["timeout", str(TIME_LIMIT), "sh", "-c", command]
        status = subprocess.call(limited, stdin=stdin, stdout=stdout)
        seconds = time.perf_counter() - start
        if status:
            raise host.Error(f"`{command}` ended with status {status}")
        stdout.seek(0)
        return seconds, stdout.read()


def race(command: str, text: bytes) -> tuple[float, set[bytes]]:
    """The seconds without starting up, and the solutions that the command printed."""
    first = text[: text.index(b"\n") + 1]
    startup = min(run(command, first)[0] for _ in range(3))
    seconds, output = run(command, text)
    copies = math.ceil(LEAST_SECONDS / seconds)
    if seconds < 1:  # as many tries as the device gets
        seconds = min(run(command, text * copies)[0] for _ in range(3))
    return (seconds - startup) / copies, set(SOLUTION.findall(output))
