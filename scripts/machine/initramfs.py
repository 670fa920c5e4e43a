# SPDX-License-Identifier: GPL-2.0
"""The guest's files, as cpio archives. Each is unpacked over those before it."""

import io
import os
import re
import stat
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from system import cache, debian

# Debian's own programs on every host; busybox supplies the commands that these lack.
USERLAND = ("bash", "dash", "coreutils", "diffutils", "grep", "sed", "busybox-static")
UNUSED_PACKAGES = {"dpkg", "tar", "debconf", "mawk", "gawk", "install-info"}
UNUSED_FILES = re.compile(
    r"usr/share/(doc|info|lintian|locale|man)\b|.*/gconv/(?!gconv-modules$|UTF-16\.so$)"
)

Files = Mapping[str, Path | bytes]


class Archive:
    """Writes the format of Documentation/driver-api/early-userspace/buffer-format.rst."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.directories = {"."}

    def record(self, name: str, mode: int, data: bytes = b"") -> None:
        path = os.fsencode(name) + b"\0"
        fields = (0, mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(path), 0)
        header = b"070701" + b"".join(b"%08x" % field for field in fields) + path
        for part in (header, data):
            self.stream.write(part)
            self.stream.write(bytes(-len(part) % 4))

    def directory(self, name: str) -> None:
        if name not in self.directories:
            self.directory(str(PurePosixPath(name).parent))
            self.directories.add(name)
            self.record(name, stat.S_IFDIR | 0o755)

    def add(self, name: str, content: Path | bytes) -> None:
        """Add a file or a whole directory, which every user of the guest may read."""
        name = os.path.normpath(name.lstrip("/"))
        self.directory(str(PurePosixPath(name).parent))
        if isinstance(content, bytes):
            self.record(name, stat.S_IFREG | 0o755, content)
        elif content.is_dir():
            self.directory(name)
            for child in sorted(content.iterdir()):
                self.add_child(f"{name}/{child.name}".removeprefix("./"), child)
        else:
            mode = 0o755 if content.stat().st_mode & stat.S_IXUSR else 0o644
            self.record(name, stat.S_IFREG | mode, content.read_bytes())

    def add_child(self, name: str, child: Path) -> None:
        if UNUSED_FILES.match(name):
            return
        if child.is_symlink():
            self.record(name, stat.S_IFLNK | 0o777, os.fsencode(os.readlink(child)))
        else:
            self.add(name, child)


def write(stream: BinaryIO, files: Files) -> None:
    archive = Archive(stream)
    for name, content in files.items():
        archive.add(name, content)
    archive.record("TRAILER!!!", 0)


def size(content: Path | bytes) -> int:
    if isinstance(content, bytes):
        return len(content)
    return sum(file.stat().st_size for file in (content, *content.rglob("*")) if file.is_file())


def packed(files: Files) -> bytes:
    write(stream := io.BytesIO(), files)
    return stream.getvalue()


def userland(arch: str, extra: Sequence[str]) -> Path:
    """An archive of the usual programs, these packages, and all that they depend on."""
    wanted = sorted({*USERLAND, *extra})

    def fill(directory: Path) -> None:
        with cache.scratch() as root, debian.archive(arch) as archive:
            unused = UNUSED_PACKAGES - set(wanted)
            names = [name for name in archive.closure(wanted) if name not in unused]
            archive.unpack(names, root, f"the guest's programs: {' '.join(wanted)}")
            with (directory / "cpio").open("wb") as stream:
                write(stream, {"/": root})

    return cache.once(f"userland/{arch}-{cache.key(wanted, UNUSED_FILES.pattern)}", fill) / "cpio"
