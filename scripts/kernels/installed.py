# SPDX-License-Identifier: GPL-2.0
"""The parts of a distribution's kernel, found from any one of them.

They may be installed under /, or unpacked under any other folder.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from system.host import Error

# Where Debian, Ubuntu, Fedora and Arch keep each part; {} is the kernel's release.
IMAGES = ("boot/vmlinuz-{}", "usr/lib/modules/{}/vmlinuz", "lib/modules/{}/vmlinuz")
HEADERS = (
    "usr/src/linux-headers-{}",
    "usr/src/kernels/{}",
    "usr/lib/modules/{}/build",
    "lib/modules/{}/build",
)
MODULES = ("usr/lib/modules/{}", "lib/modules/{}")


@dataclass(frozen=True)
class Parts:
    release: str
    image: Path
    headers: Path
    drivers: Path | None


def place(path: Path) -> tuple[Path, str] | None:
    """The root and the release, if this is the path of a part."""
    for form in (*IMAGES, *HEADERS, *MODULES):
        pattern = "(.*/)" + re.escape(form).replace(r"\{\}", "([^/]+)")
        if found := re.fullmatch(pattern, str(path)):
            return Path(found[1]), found[2]
    return None


def find(path: Path) -> Parts | None:
    """None if the path is not where a distribution keeps a kernel."""
    # As given first: in an unpacked package, the link `build` leads out to the real /usr/src.
    if not (where := place(Path(os.path.abspath(path))) or place(path.resolve())):
        return None
    root, release = where

    def first(forms: tuple[str, ...], holding: str = "") -> Path | None:
        paths = (root / form.format(release) for form in forms)
        return next((path.resolve() for path in paths if (path / holding).exists()), None)

    image, headers, modules = first(IMAGES), first(HEADERS, ".config"), first(MODULES, "kernel")
    if not image and not headers:
        raise Error(f"no kernel {release} is installed under {root}")
    if not image:
        raise Error(f"these headers need their kernel, {root / IMAGES[0].format(release)}")
    if not headers:
        raise Error(f"this kernel needs its headers, {root / HEADERS[0].format(release)}")
    if not os.access(image, os.R_OK):
        raise Error(f"only root may read this kernel; to allow it: sudo chmod a+r {image}")
    return Parts(release, image, headers, modules and modules / "kernel")
