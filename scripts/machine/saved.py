# SPDX-License-Identifier: GPL-2.0
"""Booted guests in the cache: for each, its memory, the state of its devices, and its log."""

import errno
import os
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

from system import cache

MOST_KEPT = 16  # each takes 100 to 300 MB
CHUNK = 1 << 16
ZEROS = bytes(CHUNK)


def copy_memory(source: int, target: int) -> int:
    """Copy between descriptors, and return a checksum. Most of a guest's memory is holes."""
    checksum = offset = 0
    try:
        while True:
            offset = os.lseek(source, offset, os.SEEK_DATA) // CHUNK * CHUNK
            if (data := os.pread(source, CHUNK, offset)) != ZEROS:
                checksum = zlib.crc32(data, checksum ^ offset // CHUNK)
                os.pwrite(target, data, offset)
            offset += CHUNK
    except OSError as error:
        if error.errno != errno.ENXIO:  # which means that only a hole is left
            raise
    return checksum


def seal(memory_checksum: int, devices: bytes, log: bytes) -> bytes:
    return b"%x" % zlib.crc32(devices + log, memory_checksum)


def load(key: str, memory: int) -> tuple[bytes, bytes] | None:
    """Fill the memory, and return the devices and the log. None if it is missing or damaged."""
    entry = cache.path(f"guests/{key}")
    with suppress(OSError), (entry / "memory").open("rb") as file:
        devices, log = (entry / "devices").read_bytes(), (entry / "log").read_bytes()
        if seal(copy_memory(file.fileno(), memory), devices, log) == (entry / "seal").read_bytes():
            os.utime(entry)
            return devices, log
    return None


def store(key: str, memory: int, devices: bytes, log: bytes) -> None:
    """A full disk is no error: the next run only has to boot again."""
    with suppress(OSError), cache.scratch() as scratch:
        (entry := scratch / key).mkdir()
        with (entry / "memory").open("wb") as file:
            checksum = copy_memory(memory, file.fileno())
        (entry / "devices").write_bytes(devices)
        (entry / "log").write_bytes(log)
        (entry / "seal").write_bytes(seal(checksum, devices, log))
        with cache.locked("guests") as folder:
            folder.mkdir(exist_ok=True)
            newest_first = sorted(Path(folder).iterdir(), key=lambda each: -each.stat().st_mtime)
            for old in (folder / key, *newest_first[MOST_KEPT - 1 :]):
                shutil.rmtree(old, ignore_errors=True)
            entry.rename(folder / key)
