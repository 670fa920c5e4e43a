# SPDX-License-Identifier: GPL-2.0
"""Kernel headers that work wherever they lie. Those that Debian and Kbuild make do not."""

import re
import shutil
from pathlib import Path

from system import cache, host

# Debian's Makefile is a line or two that name folders beside its own by their full paths.
SIBLING = re.compile(r"^(include |KBUILD_OUTPUT *:?= *)/(?:\S+/)?usr/src/", re.M)


def relocate(build: Path) -> None:
    """Let the headers of a package that we have unpacked find their other half."""
    text = (build / "Makefile").read_text()
    if SIBLING.search(text):
        relative = SIBLING.sub(r"\1$(dir $(realpath $(firstword $(MAKEFILE_LIST))))../", text)
        cache.write(build / "Makefile", relative.encode())


def usable(build: Path) -> Path:
    """A user's headers, or links to them if they are not where their Makefile expects."""
    text = (build / "Makefile").read_text()
    moved = SIBLING.sub(lambda found: f"{found[1]}{build.parent}/", text)
    if moved == text:
        return build
    children = sorted(child for child in build.iterdir() if child.name != "Makefile")

    def fill(links: Path) -> None:
        (links / "Makefile").write_text(moved)
        for child in children:
            (links / child.name).symlink_to(child)

    return cache.once(f"headers/{build.name}-{cache.key(moved, children)}", fill)


def export(build: Path, image: Path, target: Path) -> None:
    """Of a kernel that we built, copy what it takes to boot, build modules for and debug it."""
    source = (build / "source").resolve()
    arches = [path.parts[-3] for path in build.glob("arch/*/include/generated")]
    for arch in arches:  # User Mode Linux has two
        script = source / "scripts/package/install-extmod-build"
        variables = [f"srctree={source}", f"SRCARCH={arch}", "CC=", "HOSTCC="]
        host.run(["env", *variables, "sh", script, target], cwd=build)
    if "um" in arches:
        shutil.copytree(source / "arch/x86/um", target / "arch/x86/um")

    files = [".config", "vmlinux", *(path.name for path in build.glob("vmlinux-gdb.py"))]
    files.append(str(image.relative_to(build)))
    host.run(["cp", "--parents", "--dereference", *dict.fromkeys(files), target], cwd=build)
    for link in [path for path in target.rglob("*") if path.is_symlink()]:
        if link.readlink().is_absolute():  # gdb's scripts, in the source
            original = link.resolve()
            link.unlink()
            shutil.copy(original, link)
