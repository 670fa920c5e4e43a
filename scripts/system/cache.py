# SPDX-License-Identifier: GPL-2.0
"""The cache, which many processes share and any of them may be killed in.

Under it may lie a bundle: entries that someone else has filled, and that we only read.
"""

import fcntl
import hashlib
import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from .host import ARCH, Error, pause, run, say, setting

# What make or the shell would take for syntax. scripts/build-module.sh has the same list.
SYNTAX = re.compile(r"""[\s:,#$%'"`()&;=|<>*?\[\\]""")

used: dict[str, Path] = {}  # all that once() has returned, for make bundle


def path(name: str) -> Path:
    """The place of an entry in our own cache."""
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve()
    if SYNTAX.search(str(base)):
        raise Error(
            f"a kernel cannot be built under '{base}': "
            "set XDG_CACHE_HOME to a path without spaces or punctuation"
        )
    entry = base / "sudoku" / name
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(entry.parent, os.W_OK):
        raise Error(
            f"cannot write in {entry.parent}: set XDG_CACHE_HOME to a folder of your own. "
            "To share kernels read-only, see docs/classroom.md"
        )
    return entry


def bundle() -> Path | None:
    if not (name := setting("SUDOKU_BUNDLE")):
        return None
    root = Path(name).expanduser().resolve()
    if not (root / "ARCH").is_file():
        raise Error(f"SUDOKU_BUNDLE must be a folder that make bundle packed, and {root} is not")
    if (arch := (root / "ARCH").read_text().strip()) != ARCH:
        raise Error(f"the bundle in {root} is for {arch} hosts, and this one is {ARCH}")
    return root


def bundled(name: str) -> Path | None:
    """The bundle's entry, if it has one. It is copied only if Kbuild cannot use it in place."""
    root = bundle()
    if not root or not (entry := root / name).exists():
        return None
    if not SYNTAX.search(str(root)) and not os.statvfs(root).f_flag & os.ST_NOEXEC:
        return entry

    def copy(target: Path) -> None:
        run(["cp", "-a", f"{entry}/.", target], f"Copying {name} from the bundle")
        run(["chmod", "-R", "u+w", target])

    return filled(f"bundled/{name}-{key(entry.stat().st_mtime)}", copy)


def key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def identities(files: Iterable[str | Path]) -> list[tuple[str, int, int]]:
    """Stands in a key for files that are too large to read each time."""
    found = ((str(file), os.stat(file)) for file in files)
    return [(name, status.st_size, status.st_mtime_ns) for name, status in found]


def try_lock(file: IO[str]) -> bool:
    """The lock lasts until the file is closed, or the process dies."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def locked(name: str) -> Iterator[Path]:
    """Hold an entry for ourselves."""
    with path(f"{name}.lock").open("w") as lock:
        for attempt in itertools.count():
            if try_lock(lock):
                break
            if attempt == 50:
                say(f"Waiting for another job to finish with {name}")
            pause(0.1)
        yield path(name)


@contextmanager
def first_free(name: str) -> Iterator[Path]:
    """Hold the first of the entries name-0, name-1 and so on that no other job has."""
    for number in itertools.count():
        with path(f"{name}-{number}.lock").open("w") as lock:
            if try_lock(lock):
                yield path(f"{name}-{number}")
                return


def filled(name: str, fill: Callable[[Path], None]) -> Path:
    """An entry gets its name only when it is complete."""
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


def once(name: str, fill: Callable[[Path], None]) -> Path:
    """Return a directory that fill() has filled, here or for the bundle. Do not write in it."""
    used[name] = bundled(name) or filled(name, fill)
    return used[name]


def write(target: Path, data: bytes) -> None:
    """Write a file so that a reader sees either the old or the new one. Needs a lock."""
    partial = target.with_name(f"{target.name}.partial")
    partial.write_bytes(data)
    partial.replace(target)


def publish(source: Path, target: Path) -> None:
    """Copy a file so that a reader of the target sees either the old or the new one."""
    partial = target.with_name(f"{target.name}.partial")
    shutil.copy(source, partial)
    partial.replace(target)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=path("tmp/x").parent) as directory:
        yield Path(directory)
