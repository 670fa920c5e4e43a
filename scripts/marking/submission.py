# SPDX-License-Identifier: GPL-2.0
"""Find a student's work in whatever they handed in: folders, archives, and archives in those.

Nothing is unpacked to disk. Only source files are read, and only so many bytes of them.
"""

import io
import lzma
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from . import progress, sources
from .exercises import CARD, CARD_HEADER, FIRST
from .sources import Files, Refusal

MOST_ENTRIES = 100_000
MOST_BYTES = 256 << 20  # of all that is read, or that must be decompressed to get past it
MOST_NESTED = 3
MOST_FOLDERS = 20  # of one kind of work
MOST_DEPTH = 100
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$", re.I)
OTHER_ARCHIVE = re.compile(r"\.(rar|7z|zst|gz|bz2|xz)$", re.I)
IGNORED = re.compile(
    rf"(?!{re.escape(progress.PASSED)}$)\..*|__MACOSX|build|(course|card)-saved-\d+"
)
CHECKOUT = "scripts/make/course.mk"
BROKEN = (
    OSError,
    ValueError,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
)


class Entry(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes] | None  # None for a link


def on_disk(top: Path, name: str) -> Iterator[Entry]:
    status = top.lstat()
    if name.count("/") > MOST_DEPTH:
        raise Refusal(f"it has folders over {MOST_DEPTH} deep")
    if stat.S_ISDIR(status.st_mode):
        for child in sorted(top.iterdir()):
            if not IGNORED.fullmatch(child.name):
                yield from on_disk(child, f"{name}/{child.name}")
    else:
        is_file = stat.S_ISREG(status.st_mode)
        yield Entry(PurePosixPath(name), status.st_size, top.read_bytes if is_file else None)


@dataclass
class Tree:
    """The files that matter, by their paths. An archive counts as a folder."""

    files: dict[PurePosixPath, bytes | None] = field(default_factory=dict)
    entries: int = 0
    size: int = 0

    def spend(self, size: int) -> None:
        self.size += size
        if self.size > MOST_BYTES:
            raise Refusal(f"it unpacks to over {MOST_BYTES >> 20} MB")

    def in_zip(self, data: io.BytesIO) -> Iterator[Entry]:
        def read(member: zipfile.ZipInfo) -> bytes:
            with archive.open(member) as stream:  # never more than it claims to hold
                return stream.read(member.file_size)

        with zipfile.ZipFile(data) as archive:
            for member in archive.infolist():
                path = PurePosixPath(member.filename.replace("\\", "/"))
                is_link = stat.S_ISLNK(member.external_attr >> 16)
                if not member.is_dir():
                    yield Entry(path, member.file_size, None if is_link else partial(read, member))

    def in_tar(self, data: io.BytesIO) -> Iterator[Entry]:
        with tarfile.open(fileobj=data) as archive:
            for member in archive:
                self.spend(member.size + tarfile.BLOCKSIZE)
                stream = archive.extractfile(member) if member.isfile() else None
                if not member.isdir():
                    yield Entry(
                        PurePosixPath(member.name), member.size, stream.read if stream else None
                    )
            # tarfile takes damage for the end. Reading on checks the checksum, and what is left.
            while archive.fileobj and (rest := archive.fileobj.read(1 << 20)):
                self.spend(len(rest))
                if rest.strip(b"\0"):
                    raise tarfile.ReadError("it is damaged")

    def add(self, entry: Entry, depth: int = 0) -> None:
        self.entries += 1
        if self.entries > MOST_ENTRIES:
            raise Refusal(f"it has over {MOST_ENTRIES:,} files")
        path, name = entry.path, entry.path.name
        if any(map(IGNORED.fullmatch, path.parts)):
            return
        if entry.read and (ARCHIVE.search(name) or sources.WANTED.fullmatch(name)):
            self.spend(entry.size)
            try:
                if not ARCHIVE.search(name):
                    self.files[path] = entry.read()
                elif depth < MOST_NESTED:
                    members = self.in_zip if name.lower().endswith(".zip") else self.in_tar
                    for member in members(io.BytesIO(entry.read())):
                        inside = (part for part in member.path.parts if part not in ("/", ".."))
                        self.add(member._replace(path=path.joinpath(*inside)), depth + 1)
            except BROKEN as error:
                raise Refusal(f"{path} cannot be read: {error}") from None
        elif not entry.read or OTHER_ARCHIVE.search(name) or path.match(CHECKOUT):
            self.files[path] = None

    def drop_checkouts(self) -> None:
        """Of a whole checkout, only scratch/ is the student's."""
        for root in [path.parents[2] for path in self.files if path.match(CHECKOUT)][:MOST_FOLDERS]:
            for path in [path for path in self.files if path.is_relative_to(root)]:
                if not path.is_relative_to(root / "scratch"):
                    del self.files[path]

    def under(self, folder: PurePosixPath) -> Files:
        """What sources.read() would make of it."""
        inside = {
            p.relative_to(folder): self.files[p] for p in self.files if p.is_relative_to(folder)
        }
        ours = (p for p in inside if not re.match(rf"lab-\d+/|{progress.PASSED}/", str(p)))
        wanted = [p for p in ours if sources.WANTED.fullmatch(p.name) and not in_archive(p)]
        return sources.checked({str(path): inside[path] for path in sorted(wanted)})


def in_archive(path: PurePosixPath) -> bool:
    return any(map(ARCHIVE.search, path.parts))


def read(parts: dict[str, Path]) -> Tree:
    """`parts` has the files or folders that were handed in, by the names to give them."""
    tree = Tree()
    try:
        for name, path in parts.items():
            for entry in on_disk(path.resolve(), name):
                tree.add(entry)
    except OSError as error:
        raise Refusal(
            f"{os.path.basename(error.filename)} cannot be read: {error.strerror}"
        ) from None
    tree.drop_checkouts()
    return tree


def folders(tree: Tree) -> dict[str, list[PurePosixPath]]:
    """Those that look like work, by what for: a driver's name, or a lab's."""
    found: dict[str, list[PurePosixPath]] = {FIRST: []}
    for path in sorted(tree.files, key=lambda path: len(path.parts)):
        lab = next((p for p in path.parents if re.fullmatch(r"lab-\d\d?", p.name)), None)
        is_top = path.name in ("Kbuild", "main.c") and progress.PASSED not in path.parts
        if lab or is_top:
            driver = CARD if path.with_name(CARD_HEADER.name) in tree.files else FIRST
            known = found.setdefault(lab.name.replace("-", " ") if lab else driver, [])
            folder = lab or path.parent
            if not any(map(folder.is_relative_to, known)):
                known.append(folder)
            if len(known) > MOST_FOLDERS:
                raise Refusal(f"over {MOST_FOLDERS} folders look like the same work")
    return found


def choose(tree: Tree, candidates: list[PurePosixPath]) -> PurePosixPath:
    """The one with the name that make course gives it, unless several have and they differ."""
    if not candidates:
        unread = [path.name for path in tree.files if OTHER_ARCHIVE.search(path.name)]
        if unread:
            raise Refusal(f"{unread[0]} is not a zip or tar archive: unpack it")
        raise Refusal("no folder has a Kbuild or a main.c")
    best = [folder for folder in candidates if folder.name in (FIRST, CARD)] or candidates
    if any(tree.under(other) != tree.under(best[0]) for other in best[1:]):
        raise Refusal(f"it is not clear which folder to mark: {', '.join(map(str, best))}")
    return best[0]


def saved_versions(tree: Tree, folder: PurePosixPath) -> dict[int, Files]:
    """By the step that each passed."""
    kept = folder / progress.PASSED
    names = {path.relative_to(kept).parts[0] for path in tree.files if kept in path.parents}
    return {
        int(name): tree.under(kept / name) for name in names if re.fullmatch(r"\d\d?", name, re.A)
    }
