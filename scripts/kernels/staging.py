# SPDX-License-Identifier: GPL-2.0
"""Keep a copy of a module's sources up to date, for Kbuild to work in."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

SKIPPED_FOLDERS = re.compile(r"\..*|__pycache__|build|scratch")
# What an editor, or a build in the tree itself, has left.
SKIPPED_FILES = re.compile(r"\..*|.*\.(o|ko|mod|mod\.c|su|ci)|Module\.symvers|modules\.order")


def sources(tree: Path) -> Iterator[Path]:
    """The files that Kbuild might read, and links to folders, relative to the tree."""
    for directory, folders, names in os.walk(tree):
        folders[:] = [name for name in folders if not SKIPPED_FOLDERS.fullmatch(name)]
        for path in (Path(directory, name) for name in names):
            if path.is_file() and not SKIPPED_FILES.fullmatch(path.name):
                yield path.relative_to(tree)
        for path in (Path(directory, name) for name in folders):
            if path.is_symlink():
                yield path.relative_to(tree)


def relink(link: Path, target: Path) -> None:
    link.unlink(missing_ok=True)
    link.symlink_to(target)


def copy_if_different(source: Path, target: Path) -> bool:
    if target.is_symlink():
        target.unlink()
    elif target.is_dir():
        shutil.rmtree(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        relink(target, source.resolve())  # we cannot tell what has changed in there
    elif target.exists() and target.read_bytes() == source.read_bytes():
        return False
    else:
        target.unlink(missing_ok=True)  # it may be read-only
        shutil.copy(source, target)
    return True


def update(tree: Path, copy: Path, manifest: Path) -> bool:
    """Touch only what differs, so that make rebuilds only that. True if anything did.

    The manifest names what was copied. All else in the copy is the build's.
    """
    wanted = set(sources(tree))
    listed = os.fsdecode(manifest.read_bytes()).split("\0") if manifest.exists() else []
    gone = {Path(name) for name in listed if name} - wanted
    for file in (copy / name for name in gone):
        file.unlink(missing_ok=True)
        if file.suffix in (".c", ".S"):  # or make would go on using its object
            file.with_suffix(".o").unlink(missing_ok=True)
    copy.mkdir(parents=True, exist_ok=True)
    manifest.write_bytes(b"\0".join(map(os.fsencode, wanted)))
    copied = [name for name in wanted if copy_if_different(tree / name, copy / name)]
    return bool(copied or gone)


def link_siblings(tree: Path, copy: Path) -> None:
    """Let the copy find ../include, or whatever else lies beside the tree."""
    for sibling in tree.parent.glob("*"):
        if sibling.name != copy.name:
            relink(copy.with_name(sibling.name), sibling)
