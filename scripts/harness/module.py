# SPDX-License-Identifier: GPL-2.0
"""Build a module for a kernel, incrementally and outside its source tree.

Kbuild writes beside the sources before Linux 6.13, and takes no path with a
space in it. So each build has a copy of the sources in the cache.
"""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from . import cache, confinement, host, mirror
from .host import Error
from .kernels import Kernel

KUNIT = "CONFIG_SUDOKU_KUNIT_TEST=m"


class BuildError(Error):
    """The sources are at fault."""


@dataclass(frozen=True)
class Module:
    directory: Path  # the copy of the sources, with the objects beside them
    files: tuple[Path, ...]  # the .ko files, by name
    warnings: str = ""


def is_sudoku(tree: Path) -> bool:
    """True of this project, and of a lab's copy."""
    return (tree / "sudoku_main.c").exists()


def require_makefile(tree: Path) -> None:
    if not tree.is_dir():
        raise Error(f"{tree} is not a folder")
    if not (tree / "Kbuild").is_file() and not (tree / "Makefile").is_file():
        raise Error(f"{tree} has no Makefile or Kbuild. For hello.c, one line: obj-m += hello.o")


def products(copy: Path) -> list[Path]:
    """The modules that the last build made. An earlier one may have left others."""
    names = (copy / "modules.order").read_text().split()
    return sorted(((copy / name).with_suffix(".ko") for name in names), key=lambda ko: ko.name)


def build(
    kernel: Kernel,
    tree: Path = host.ROOT,
    variables: Sequence[str] = (),
    strict: bool = False,
    quiet: bool = False,
    sandbox: Path | None = None,
) -> Module:
    """Warnings fail a strict build, and are shown unless it is quiet.

    With a folder as its sandbox, it is done there, and can read only that and the kernel.
    """
    tree = tree.resolve()
    require_makefile(tree)
    key = cache.key(tree, kernel.build, kernel.variables, sorted(variables))
    with nullcontext(sandbox) if sandbox else cache.locked(f"modules/{kernel.name}-{key}") as entry:
        copy = entry / "parent/_module"
        changed = mirror.update(tree, copy, entry / "mirrored")
        if not is_sudoku(tree):
            mirror.link_siblings(tree, copy)
        make = ["make", "-s", f"-j{host.JOBS}", "-C", str(kernel.build), f"M={copy}", "modules"]
        make += [*kernel.variables, "CONFIG_DEBUG_INFO_BTF_MODULES="]
        if not kernel.has("DEBUG_INFO"):
            make.append("CFLAGS_MODULE=-g")  # for the file and line of an oops
        if kernel.has("CC_IS_GCC"):
            make.append("SUDOKU_STACK_USAGE=1")  # costs nothing, and saves stack.py a build
        if not kernel.image:
            make.append("KBUILD_MODPOST_WARN=1")  # no vmlinux to find symbols in
        make += variables
        if sandbox:
            make = [*confinement.prefix(kernel.folders, [copy]), *make]

        # make does not repeat a warning for a file that it has built, so start afresh after one.
        warned = entry / "warned"
        if strict and warned.exists():
            for stale in copy.rglob("*.o"):
                stale.unlink()
            warned.unlink()
        try:
            title = f"Building the module for the {kernel.name} kernel"
            output = host.run(make, title if changed and not quiet else "")
        except Error as error:
            warned.touch()
            output = warnings(str(error).partition("\n")[2].replace(f"{copy}/", ""), kernel)
            output = re.sub(r"\nmake.*\] Error \d+", "", output)
            raise BuildError(f"the module does not build:\n{output}") from None
        if complaints := warnings(output.replace(f"{copy}/", ""), kernel):
            warned.touch()
            if strict:
                raise BuildError(f"the build for the {kernel.name} kernel warns:\n{complaints}")
            if not quiet:
                host.say(complaints)

        if not (files := products(copy)):
            raise Error(f"{tree} builds no module: its Makefile needs a line like obj-m += hello.o")
        for file in files:
            cache.publish(file, entry / file.name)
    return Module(copy, tuple(entry / file.name for file in files), complaints)


def warnings(output: str, kernel: Kernel) -> str:
    """What a silent make printed, less what is about our set-up and not the module."""
    noise = r"warning: the compiler differs|  The kernel was built by|  You are using"
    if not kernel.image:
        noise += r"|WARNING: .*(undefined!|unresolved symbol|is missing)| {9}(Modules|You|if you) "
    return "\n".join(line for line in output.splitlines() if not re.match(noise, line))
