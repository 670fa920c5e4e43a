# SPDX-License-Identifier: GPL-2.0
"""A student's files: where they are, and which of them we read."""

import re
from collections.abc import Mapping
from pathlib import Path

from kernels import staging
from system import host
from system.host import Error

Files = dict[str, bytes]  # by their paths in the student's folder

MOST_FILES = 500
MOST_BYTES = 4 << 20
WANTED = re.compile(r"Kbuild|Kconfig|VERSION|.*\.(c|h|patch)")
PLAIN = re.compile(r"[A-Za-z0-9_][\w./-]*", re.A)  # nothing that make would take for syntax
COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.S)
SILENCERS = re.compile(
    r"\b(\w*no_sanitize\w*|__no_kasan\w*|noinstr|kasan_disable\w*|debug_locks\w*|lockdep_off"
    r"|lockdep_set_no\w+|kmemleak_(?:ignore|not_leak|free)\w*|SLAB_NOLEAKTRACE)\b"
)

# Not under build/, where make clean would delete a student's work.
SCRATCH = host.ROOT / "scratch"


class Refusal(Error):
    """A fault of the student's, as opposed to one of the machine that marks."""


def make_scratch(folder: Path = SCRATCH) -> None:
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n")


def short(path: Path) -> Path:
    return path.relative_to(host.ROOT)


def checked(found: Mapping[str, bytes | None]) -> Files:
    """Those that can be built, if they are within the limits. None stands for a link."""
    if links := [name for name, content in found.items() if content is None]:
        raise Refusal(f"{links[0]} is a link, and links are not followed")
    files = {name: content or b"" for name, content in found.items() if PLAIN.fullmatch(name)}
    if len(files) > MOST_FILES or sum(map(len, files.values())) > MOST_BYTES:
        raise Refusal(f"there are over {MOST_FILES} source files or {MOST_BYTES >> 20} MB")
    return files


def read(folder: Path) -> Files:
    def content(path: Path) -> bytes | None:
        if path.is_symlink():
            return None
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)

    names = sorted(staging.sources(folder))
    wanted = (name for name in names if WANTED.fullmatch(name.name) or (folder / name).is_dir())
    return checked({str(name): content(folder / name) for name in wanted})


def text(files: Files, name: str) -> str:
    if b"\0" in files[name]:
        raise Refusal(f"{name} has NUL bytes, as UTF-16 does: save it as UTF-8")
    return files[name].decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def code(files: Files) -> dict[str, str]:
    """The text of each C file and header, without its comments and strings."""
    names = (name for name in files if name.endswith((".c", ".h")))
    return {name: COMMENT_OR_STRING.sub(" ", text(files, name)) for name in names}


def refuse_silencers(files: Files) -> None:
    for name, source in code(files).items():
        if found := SILENCERS.search(source):
            raise Refusal(f"{name} has {found[0]}, which silences the kernel and mends nothing")


def write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def objects(files: Files) -> list[str]:
    return [f"{name[:-2]}.o" for name in files if name.endswith(".c")]
