# SPDX-License-Identifier: GPL-2.0
"""Build the module for a kernel, incrementally and outside its source tree.

Kbuild writes beside the sources before Linux 6.13, and takes no path with a
space in it. So each build has a copy of the sources in the cache.
"""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import cache, host
from .host import Error
from .kernels import Kernel

KUNIT = "CONFIG_SUDOKU_KUNIT_TEST=m"
SKIPPED = re.compile(r"\.(?!ci$).*|__pycache__|build|scratch")  # directories with no sources


@dataclass(frozen=True)
class Module:
    directory: Path  # the copy of the sources, with the objects beside them
    files: tuple[Path, ...]  # sudoku.ko, and sudoku_kunit.ko if that was asked for


def sources(tree: Path) -> Iterator[Path]:
    """The files that Kbuild might read, relative to the tree."""
    for directory, subdirectories, names in os.walk(tree):
        subdirectories[:] = [name for name in subdirectories if not SKIPPED.fullmatch(name)]
        for name in names:
            if re.fullmatch(r"Kbuild|VERSION|[^.]+\.(c|h|S|inc)", name):
                yield Path(directory, name).relative_to(tree)


def mirror(tree: Path, copy: Path) -> bool:
    """Touch only what differs, so that make rebuilds only that. True if anything did."""
    changed = False
    wanted = set(sources(tree))
    for name in set(sources(copy)) - wanted:
        (copy / name).unlink()
    for name in wanted:
        text, target = (tree / name).read_bytes(), copy / name
        if not target.exists() or target.read_bytes() != text:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(text)
            changed = True
    return changed


def build(
    kernel: Kernel, tree: Path = host.ROOT, variables: Sequence[str] = (), strict: bool = False
) -> Module:
    """Warnings are shown, and fail a strict build."""
    tree = tree.resolve()
    if not (tree / "Kbuild").exists():
        raise Error(f"{tree} has no Kbuild file")
    key = cache.key(tree, kernel.build, kernel.variables, sorted(variables))
    with cache.locked(f"modules/{kernel.name}-{key}") as entry:
        copy = entry / "src"
        changed = mirror(tree, copy)
        make = ["make", "-s", f"-j{host.JOBS}", "-C", str(kernel.build), f"M={copy}", "modules"]
        make += [*kernel.variables, "CONFIG_DEBUG_INFO_BTF_MODULES=", *variables]
        if kernel.has("CC_IS_GCC"):
            make.append("SUDOKU_STACK_USAGE=1")  # costs nothing, and saves stack.py a build
        if not kernel.image:
            make.append("KBUILD_MODPOST_WARN=1")  # no vmlinux to find symbols in

        # make does not repeat a warning for a file that it has built, so start afresh after one.
        warned = entry / "warned"
        if strict and warned.exists():
            for stale in copy.rglob("*.o"):
                stale.unlink()
            warned.unlink()
        try:
            title = f"Building the module for the {kernel.name} kernel"
            output = host.run(make, title if changed else "")
        except Error as error:
            warned.touch()
            raise Error(str(error).replace(f"{copy}/", "")) from None
        if complaints := warnings(output.replace(f"{copy}/", ""), kernel):
            warned.touch()
            if strict:
                raise Error(f"the build for the {kernel.name} kernel warns:\n{complaints}")
            host.say(complaints)

        files = sorted(copy.rglob("*.ko"), key=lambda file: file.name)
        for file in files:
            cache.publish(file, entry / file.name)
    return Module(copy, tuple(entry / file.name for file in files))


def warnings(output: str, kernel: Kernel) -> str:
    """What a silent make printed, less what is about our set-up and not the module."""
    noise = r"warning: the compiler differs|  The kernel was built by|  You are using"
    if not kernel.image:
        noise += r"|WARNING: .*(undefined!|unresolved symbol|is missing)| {9}(Modules|You|if you) "
    return "\n".join(line for line in output.splitlines() if not re.match(noise, line))
