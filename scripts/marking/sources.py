# SPDX-License-Identifier: GPL-2.0
"""A student's C files, and how we build them: with our own Kbuild, and never with theirs."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kernels import catalog, module, staging
from system import cache, host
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

PROBE = host.ROOT / "course/checks"
# What course/checks/probe.c stands in front of.
ACCESSES = (
    *(f"__asan_{kind}{size}_noabort" for kind in ("load", "store") for size in "148N"),
    "__kasan_check_write",
)


class Refusal(Error):
    """A fault of the student's, as opposed to one of the machine that marks."""


def read(folder: Path) -> Files:
    files: Files = {}
    room = MOST_BYTES
    for name in sorted(staging.sources(folder)):
        path = folder / name
        if path.is_symlink() and (path.is_dir() or WANTED.fullmatch(name.name)):
            raise Refusal(f"{name} is a link, and links are not followed")
        if not WANTED.fullmatch(name.name):
            continue
        if (room := room - path.stat().st_size) < 0 or len(files) == MOST_FILES:
            raise Refusal(f"there are over {MOST_FILES} source files or {MOST_BYTES >> 20} MB")
        if not os.access(path, os.R_OK):
            raise Refusal(f"{name} cannot be read")
        if PLAIN.fullmatch(str(name)):
            files[str(name)] = path.read_bytes()
    return files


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


def with_probe(files: Files, jittered: Iterable[str], solver: bool = False) -> Files:
    """Link the probe into sudoku.ko. KASAN must call it for the objects that are to be jittered."""
    wrapped = [*ACCESSES, *(["solver_step"] if solver else [])]
    lines = [
        "sudoku-y += _probe.o",
        f"ldflags-y += {' '.join(f'--wrap={name}' for name in wrapped)}",
        "KASAN_SANITIZE__probe.o := n",
        f"CFLAGS__probe.o += -foptimize-sibling-calls {'-DPROBE_SOLVER' * solver}",
        *(f"$(obj)/{name}: CFLAGS_KASAN += $(outline)" for name in jittered),
        "outline := --param asan-instrumentation-with-call-threshold=0",
    ]
    source = (PROBE / "probe.c").read_bytes()
    probe = {"_probe.c": source.replace(b'#include "probe.h"', (PROBE / "probe.h").read_bytes())}
    return files | probe | {"Kbuild": files["Kbuild"] + "\n".join(["", *lines, ""]).encode()}


def write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def objects(files: Files, folder: str = "") -> list[str]:
    """One for each C file under this folder, relative to it."""
    paths = (PurePosixPath(name) for name in files if name.endswith(".c"))
    inside = (path.relative_to(folder) for path in paths if path.is_relative_to(folder))
    return [str(path.with_suffix(".o")) for path in inside]


@dataclass(frozen=True)
class Builder:
    """Builds under one name share their objects, so that each is only of what differs."""

    folder: Path  # ours alone, for as long as what is built is in use
    confined: bool = True  # the code is someone else's
    strict: bool = False

    def build(self, name: str, kernel: catalog.Kernel, files: Files) -> module.Module:
        """@files has our Kbuild, and no other file that make would read."""
        tree = self.folder / name / "given/sources"
        shutil.rmtree(tree, ignore_errors=True)
        write(files, tree)
        sandbox = self.folder / name if self.confined else None
        try:
            return module.build(
                kernel, tree, strict=self.strict, quiet=True, sandbox=sandbox, whole=True
            )
        except module.BuildError as error:
            raise Refusal(str(error)) from None


@contextmanager
def own_builder(strict: bool = False) -> Iterator[Builder]:
    """For the user's own code. Its folder is kept, so that the next check builds less."""
    with cache.first_free(f"marking/{cache.key(host.ROOT)}") as folder:
        yield Builder(folder, confined=False, strict=strict)
