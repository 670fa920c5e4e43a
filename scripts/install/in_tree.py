# SPDX-License-Identifier: GPL-2.0
"""make in-tree: copy the driver and its tests into a kernel's source; see docs/in-tree.md."""

import hashlib
import re
from pathlib import Path

from system import cache, host
from system.host import Error

DRIVER = "drivers/misc/sudoku"
SELFTESTS = "tools/testing/selftests"
COLLECTION = f"{SELFTESTS}/{DRIVER}"
# What we wrote last time, which tells our files from those that somebody has changed.
MANIFEST = f"{DRIVER}/.sha256sums"

DRIVER_FILES = (
    *("Kbuild", "Kconfig", ".kunitconfig", "VERSION", "sudoku_*.[ch]", "compat/kernel.h"),
    *(f"{directory}/**/*.[ch]" for directory in ("device", "text", "solver", "include")),
    *("tests/kunit/Kbuild", "tests/kunit/**/*.[ch]"),
)

# A file of the kernel's, the line that it needs, and a pattern for the place of that line.
HOOKS = (
    ("drivers/misc/Kconfig", f'source "{DRIVER}/Kconfig"', r"^endmenu\s*\Z"),
    ("drivers/misc/Makefile", "obj-$(CONFIG_SUDOKU)\t\t+= sudoku/", r"^\Z"),
    (f"{SELFTESTS}/Makefile", f"TARGETS += {DRIVER}", r"^TARGETS \+= (drivers/[n-z]|e)"),
)


def our_files() -> dict[str, Path]:
    """By their place in the kernel's tree."""
    files = {}
    for place, root, patterns in (
        (DRIVER, host.ROOT, DRIVER_FILES),
        (COLLECTION, host.ROOT / "tests/device", ("**/*",)),
        (COLLECTION, host.ROOT, ("examples/*.c",)),
    ):
        for file in (file for pattern in patterns for file in root.glob(pattern)):
            if file.is_file() and not file.name.endswith(".mod.c"):
                files[f"{place}/{file.relative_to(root)}"] = file
    return files


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def check_kernel(tree: Path) -> None:
    for name in ("Makefile", *(hook[0] for hook in HOOKS)):
        if not (tree / name).is_file():
            raise Error(f"{tree} is not a kernel's whole source tree: it has no {name}")
    found = re.search(r"\nVERSION = (\d+)\nPATCHLEVEL = (\d+)", (tree / "Makefile").read_text())
    if found and (int(found[1]), int(found[2])) < (6, 1):
        raise Error(f"/dev/sudoku needs Linux 6.1 or later, and {tree} is {found[1]}.{found[2]}")


def hooked(tree: Path) -> dict[str, str]:
    """The new text of each of the kernel's files that lacks its line."""
    texts = {}
    for name, line, place in HOOKS:
        text = (tree / name).read_text()
        if line.split() in [other.split() for other in text.splitlines()]:
            continue
        if not (found := re.search(place, text, re.M)):
            raise Error(f"found no place in {tree / name} for this line; please add it: {line}")
        texts[name] = f"{text[: found.start()]}{line}\n{text[found.start() :]}"
    return texts


def recorded(tree: Path) -> dict[str, str]:
    if not (tree / MANIFEST).exists():
        return {}
    lines = re.findall(r"^(\w{64})  (.+)", (tree / MANIFEST).read_text(), re.M)
    ours = (f"{DRIVER}/", f"{COLLECTION}/")
    return {name: sha for sha, name in lines if name.startswith(ours) and ".." not in name}


def check_ours(tree: Path, old: dict[str, str], new: dict[str, str]) -> None:
    """Each file in our way must be as we left it, or as we are about to make it."""
    names = {*old, *new}
    for directory in (tree / DRIVER, tree / COLLECTION):
        if directory.is_symlink():
            raise Error(f"{directory} is a link, which make in-tree did not make: move it away")
        if not old:
            names |= {str(f.relative_to(tree)) for f in directory.rglob("*") if f.is_file()}
    foreign = [
        name
        for name in sorted(names)
        if (tree / name).exists() and digest(tree / name) not in (old.get(name), new.get(name))
    ]
    if foreign:
        heading = f"these files in {tree} are not as make in-tree wrote them, so it did nothing"
        raise Error("\n  ".join([f"{heading}. Move them away:", *foreign]))


def replace(file: Path, data: bytes, mode: int = 0o644) -> bool:
    """Never write through a hard link, nor give make a reason to rebuild. True if it changed."""
    if file.exists() and file.read_bytes() == data:
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.partial")
    partial.write_bytes(data)
    partial.chmod(mode)
    partial.replace(file)
    return True


def install(tree: Path) -> int:
    """Check everything, and only then write. Return how many files changed."""
    check_kernel(tree)
    files, hooks = our_files(), hooked(tree)
    old, new = recorded(tree), {name: digest(file) for name, file in files.items()}
    check_ours(tree, old, new)

    stale = [tree / name for name in old if name not in new and (tree / name).exists()]
    for file in stale:
        file.unlink()
    changed = len(stale)
    for name, file in files.items():
        changed += replace(tree / name, file.read_bytes(), file.stat().st_mode)
    for name, text in hooks.items():
        changed += replace(tree / name, text.encode(), (tree / name).stat().st_mode)
    replace(tree / MANIFEST, "".join(f"{new[name]}  {name}\n" for name in sorted(new)).encode())
    return changed


def main() -> int:
    name = host.setting("KERNEL")
    tree = Path(name).expanduser().resolve()
    if not name or not tree.is_dir():
        problem = f"there is no directory '{name}'" if name else "which kernel?"
        raise Error(f"{problem}\nGive the path of its source: make in-tree KERNEL=~/linux")
    if tree.parent == cache.path("sources"):
        raise Error(f"the other kernels are built from {tree}, so it must stay clean: use a copy")
    print(f"The driver is in {tree / DRIVER}; files changed: {install(tree)}")
    print(f"In that tree, try: tools/testing/kunit/kunit.py run --kunitconfig {DRIVER}")
    return 0


if __name__ == "__main__":
    host.main(main)
