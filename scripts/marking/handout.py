# SPDX-License-Identifier: GPL-2.0
"""make handout: the project with no history, and nothing that answers a step."""

import io
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from kernels import staging
from system import cache, host

NAME = "sudoku-course"
# By name, since a teacher's checkout may also hold submissions and marks.
FOLDERS = (
    *("bench", "compat", "course", "debian", "device", "docs", "examples", "include", "labs"),
    *("man", "scripts", "solver", "tests", "text", "tools"),
)
FILES = (
    *("COPYING", "Containerfile", "Kbuild", "Kconfig", "Makefile", "README.md", "VERSION"),
    *("dkms.conf", "pyproject.toml", "sudoku_main.c", "sudoku_solver.c", "sudoku_solver.h"),
    *(".checkpatch.conf", ".devcontainer/devcontainer.json", ".gitattributes", ".gitignore"),
    *(".kunitconfig", ".shellcheckrc", "CHANGELOG.md"),
)
WITHHELD = ("course/answers", "tests/course")
# In a page, what links to those.
NOT_IN_HANDOUT = re.compile(rb"<!-- not in the handout -->\n.*?\n\n", re.S)


def names() -> Iterator[Path]:
    yield from map(Path, FILES)
    for folder in FOLDERS:
        for name in sorted(Path(folder, name) for name in staging.sources(host.ROOT / folder)):
            if (host.ROOT / name).is_file() and not any(map(name.is_relative_to, WITHHELD)):
                yield name


def contents() -> dict[str, bytes]:
    files = {str(name): (host.ROOT / name).read_bytes() for name in names()}
    pages = (name for name in files if name.endswith(".md"))
    return files | {name: NOT_IN_HANDOUT.sub(b"", files[name]) for name in pages}


def archive() -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in contents().items():
            status = (host.ROOT / name).stat()
            entry = tarfile.TarInfo(f"{NAME}/{name}")
            entry.size, entry.mtime = len(content), int(status.st_mtime)
            entry.mode = 0o755 if status.st_mode & 0o100 else 0o644
            tar.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def main() -> int:
    target = host.ROOT / f"build/{NAME}.tar.gz"
    target.parent.mkdir(exist_ok=True)
    cache.write(target, archive())
    print(f"{target.relative_to(host.ROOT)}: students unpack it, and run make course")
    return 0


if __name__ == "__main__":
    host.main(main)
