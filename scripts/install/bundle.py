# SPDX-License-Identifier: GPL-2.0
"""make bundle: pack what a class needs of the cache; see docs/classroom.md."""

import os
import re
import sys
from pathlib import Path

from kernels import catalog, headers
from machine import initramfs, share
from marking.exercises import LABS
from system import cache, host, libraries
from workbench import debug, session

KERNELS = sorted({catalog.STOCK, catalog.KUNIT, debug.KERNEL, *(lab.kernel for lab in LABS)})
# For each kind of guest, the packages that it has beyond the usual ones.
GUESTS = {(), session.PACKAGES, *(lab.packages for lab in LABS)}


def fetch() -> None:
    """Ask for all that the class will. Whatever this takes from cache.once() is packed."""
    for name in KERNELS:
        catalog.get(name)
    for extra in GUESTS:
        initramfs.userland(host.ARCH, extra)
    catalog.tools()
    share.server()
    libraries.fetch()


def gather(root: Path) -> None:
    for name, entry in cache.used.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        host.run(["cp", "-a", entry, root / name])
    for name in KERNELS:
        kernel, recipe = catalog.get(name), catalog.RECIPES[name]
        if kernel.image and not recipe.flavour:
            headers.export(kernel.build, kernel.image, root / catalog.name_in_bundle(name, recipe))
    # Debian's headers insist on names like x86_64-linux-gnu-ld, which other systems lack.
    for file in root.glob("kernels/*/usr/src/*/.kernelvariables"):
        file.write_text(re.sub(r"(?m)^override CROSS_COMPILE.*\n", "", file.read_text()))
    (root / "ARCH").write_text(f"{host.ARCH}\n")


def main() -> int:
    target = Path(sys.argv[1] if sys.argv[1:] else f"build/sudoku-bundle-{host.ARCH}.tar.gz")
    os.environ.pop("SUDOKU_BUNDLE", None)  # a bundle is made from the source
    fetch()
    with cache.scratch() as directory:
        gather(directory / "sudoku-bundle")
        tar = ["tar", "--owner=0", "--group=0", "--mode=a+rX,go-w", "-czf", "packed"]
        host.run([*tar, "sudoku-bundle"], f"Packing the kernels {', '.join(KERNELS)}", directory)
        target.parent.mkdir(exist_ok=True)
        cache.publish(directory / "packed", target)
    print(f"{target}: {target.stat().st_size >> 20} MB")
    print("Unpack it anywhere, and set SUDOKU_BUNDLE to the folder sudoku-bundle.")
    return 0


if __name__ == "__main__":
    host.main(main)
