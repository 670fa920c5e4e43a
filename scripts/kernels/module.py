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

from system import cache, confinement, host
from system.host import Error

from . import staging
from .catalog import Kernel, cross_prefix

# Beside each .ko is one for the guest, without the debug information that is most of its size.
STRIPPED = ".stripped"
KUNIT = "CONFIG_SUDOKU_KUNIT_TEST=m"


class BuildError(Error):
    """The sources are at fault."""

    def __init__(self, output: str, advice: str = "") -> None:
        super().__init__(output + advice)
        self.output = output


@dataclass(frozen=True)
class Module:
    directory: Path  # the copy of the sources, with the objects beside them
    files: tuple[Path, ...]  # the .ko files, by name
    warnings: str = ""
    confined: Sequence[str] = ()  # the start of any command that reads an untrusted one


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


def command(kernel: Kernel, copy: Path) -> list[str]:
    make = ["make", "-s", f"-j{host.JOBS}", "-C", str(kernel.build), f"M={copy}", "modules"]
    # Many a Makefile takes PWD for its own folder, since it expects to be the one to call Kbuild.
    make += [*kernel.variables, f"PWD={copy}", "CONFIG_DEBUG_INFO_BTF_MODULES="]
    if not kernel.has("DEBUG_INFO"):
        make.append("CFLAGS_MODULE=-g")  # for the file and line of an oops
    if kernel.has("CC_IS_GCC"):
        make.append("SUDOKU_STACK_USAGE=1")  # costs nothing, and saves stack.py a build
    if not kernel.image:
        make.append("KBUILD_MODPOST_WARN=1")  # no vmlinux to find symbols in
    return make


def advice(output: str, kernel: Kernel) -> str:
    if not (missing := re.findall(r'"(\w+)" \[.*\] undefined!', output)):
        return ""
    if any("kunit" in name for name in missing):
        return f"\nThe {kernel.name} kernel has no KUnit. Use make kunit, or KERNEL=debug."
    if kernel.name == "generic":
        return ""
    return f"\nIf {missing[0]} is the kernel's, try KERNEL=generic, which has all Debian's drivers."


def run_kbuild(make: list[str], kernel: Kernel, copy: Path, title: str) -> str:
    """Returns the warnings."""
    try:
        return warnings(host.run(make, title).replace(f"{copy}/", ""), kernel)
    except Error as error:
        output = warnings(str(error).partition("\n")[2].replace(f"{copy}/", ""), kernel)
        output = re.sub(r"\nmake.*\] Error \d+", "", output)
        raise BuildError(f"the module does not build:\n{output}", advice(output, kernel)) from None


def build(
    kernel: Kernel,
    tree: Path = host.ROOT,
    variables: Sequence[str] = (),
    strict: bool = False,
    quiet: bool = False,
    sandbox: Path | None = None,
    whole: bool = False,
) -> Module:
    """Warnings fail a strict build, and are shown unless it is quiet.

    With a folder as its sandbox, it is done there, and can read only that and the kernel.
    A whole tree needs nothing from outside itself, so make runs only if one of its files changed.
    """
    tree = tree.resolve()
    require_makefile(tree)
    whole = whole or is_sudoku(tree)
    key = cache.key(tree, kernel.build, kernel.variables, sorted(variables))
    with nullcontext(sandbox) if sandbox else cache.locked(f"modules/{kernel.name}-{key}") as entry:
        copy, stamp, warned = entry / "parent/_module", entry / "stamp", entry / "warned"
        confined = confinement.prefix([*kernel.folders, entry], [copy]) if sandbox else []
        make = [*confined, *command(kernel, copy), *variables]
        # make does not repeat a warning for a file that it has built, so start afresh after one.
        if strict and warned.exists():
            for stale in (*copy.rglob("*.o"), stamp, warned):
                stale.unlink(missing_ok=True)
        flags = sorted(pair for pair in host.environment().items() if "FLAGS" in pair[0])
        recipe, complaints = cache.key(make, flags, STRIPPED, kernel.identity), ""
        current = stamp.exists() and stamp.read_text() == recipe
        stamp.unlink(missing_ok=True)
        changed = staging.update(tree, copy, entry / "mirrored")
        if not whole:
            staging.link_siblings(tree, copy)
        if changed or not current or not whole:
            was_clean = not warned.exists()
            warned.touch()
            title = f"Building the module for the {kernel.name} kernel"
            complaints = run_kbuild(make, kernel, copy, title if changed and not quiet else "")
            if was_clean and not complaints:
                warned.unlink()
            objcopy = [*confined, f"{cross_prefix(kernel.arch)}objcopy", "--strip-debug"]
            for file in products(copy):
                host.run([*objcopy, file, file.with_suffix(STRIPPED)])
                for made in (file, file.with_suffix(STRIPPED)):
                    cache.publish(made, entry / made.name)
        stamp.write_text(recipe)
        files = tuple(entry / file.name for file in products(copy))
    if complaints and strict:
        raise BuildError(f"the build for the {kernel.name} kernel warns:\n{complaints}")
    if complaints and not quiet:
        host.say(complaints)
    if not files:
        raise Error(f"{tree} builds no module: its Makefile needs a line like obj-m += hello.o")
    return Module(copy, files, complaints, confined)


def warnings(output: str, kernel: Kernel) -> str:
    """What a silent make printed, less what is about our set-up and not the module."""
    noise = r"warning: the compiler differs|  The kernel was built by|  You are using"
    if not kernel.image:
        noise += r"|WARNING: .*(undefined!|unresolved symbol|is missing)| {9}(Modules|You|if you) "
    return "\n".join(line for line in output.splitlines() if not re.match(noise, line))
