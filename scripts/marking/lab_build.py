# SPDX-License-Identifier: GPL-2.0
"""Build a lab's copy from any release: each C file, with the flags that its name asks for."""

import re
from pathlib import PurePosixPath

from kernels import catalog, module
from system import host

from . import sources
from .labs import SUITE, Lab
from .sources import Builder, Files

ENGINES = "solver/engines"
ENGINE_ARCH = {"avx2.o": "amd64", "avx512.o": "amd64", "neon.o": "arm64"}
# What knows nothing of tasks and locks, in every layout so far.
PURE = re.compile(r"(text|parse|solver|engines)/|sudoku_(solver|grid|blame|format|parse)")
# An older copy's tests give sudoku_grid_find_clash() a grid, where ours takes the grid's cells.
SUITE_FLAGS = "ccflags-y += -Wno-incompatible-pointer-types"


def kbuild(files: Files, objects: list[str]) -> str:
    """The project's own, for these objects."""
    text = (host.ROOT / "Kbuild").read_text()
    text = re.sub(r"(?m)^sudoku-y :=.*", f"sudoku-y := {' '.join(objects)}", text)
    engines = next((name for name in objects if name.endswith("/scalar.o")), f"{ENGINES}/")
    text = text.replace(f"_{ENGINES}/", f"_{engines.rpartition('/')[0]}/")
    # Kbuild would hand VERSION to the shell.
    text = re.sub(r"\$\(shell cat \S+ ?\S*VERSION\)", "lab", text)
    return text + ("obj-m += tests/kunit/\n" if sources.objects(files, str(SUITE)) else "")


def build(lab: Lab, files: Files, builder: Builder, name: str = "lab") -> module.Module:
    kernel = catalog.get(lab.kernel)
    given = {
        name: content
        for name, content in files.items()
        if name.endswith((".c", ".h")) and (lab.suites or not name.startswith("tests/"))
    }
    objects = [
        name
        for name in sources.objects(given)
        if not name.startswith("tests/")
        and ENGINE_ARCH.get(PurePosixPath(name).name, kernel.arch) == kernel.arch
    ]
    given |= {"Kbuild": kbuild(given, objects).encode(), "VERSION": b""}
    if suite := " ".join(sources.objects(given, str(SUITE))):
        lines = ["obj-m += sudoku_kunit.o", f"sudoku_kunit-y := {suite}", SUITE_FLAGS, ""]
        given[f"{SUITE}/Kbuild"] = "\n".join(lines).encode()
    if kernel.has("KASAN"):
        given = sources.with_probe(given, [name for name in objects if not PURE.match(name)])
    return builder.build(f"{name}-{lab.kernel}", kernel, given)
