# SPDX-License-Identifier: GPL-2.0
"""The cache, which many processes share and any of them may be killed in."""

import fcntl
import hashlib
import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .host import Error, pause, say


def path(name: str) -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve()
    if re.search(r"[\s:,#$%'\"]", str(base)):
        raise Error(
            f"a kernel cannot be built under '{base}': "
            "set XDG_CACHE_HOME to a path without spaces or punctuation"
        )
    entry = base / "sudoku" / name
    entry.parent.mkdir(parents=True, exist_ok=True)
    return entry


def key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@contextmanager
def locked(name: str) -> Iterator[Path]:
    """Hold an entry for ourselves. The lock dies with the process."""
    with path(f"{name}.lock").open("w") as lock:
        for attempt in itertools.count():
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if attempt == 50:
                say(f"Waiting for another job to finish with {name}")
            pause(0.1)
        yield path(name)


def once(name: str, fill: Callable[[Path], None]) -> Path:
    """Return a directory that fill() has filled. It gets its name only when complete."""
    entry = path(name)
    if not entry.exists():
        with locked(name):
            if not entry.exists():
                partial = path(f"{name}.partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                fill(partial)
                partial.rename(entry)
    return entry


def publish(source: Path, target: Path) -> None:
    """Copy a file so that a reader of the target sees either the old or the new one."""
    partial = target.with_name(f"{target.name}.partial")
    shutil.copy(source, partial)
    partial.replace(target)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=path("tmp/x").parent) as directory:
        yield Path(directory)
