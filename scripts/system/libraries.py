# SPDX-License-Identifier: GPL-2.0
"""The libraries of sudokuctl, for a host that lacks them. It takes no root.

Prints the compiler's flags for them.
"""

import shlex
import shutil
from pathlib import Path

from . import cache, debian, host

PACKAGES = ("libcsv-dev", "libyajl-dev")


def fetch() -> Path:
    def fill(root: Path) -> None:
        if not shutil.which("apt-get"):
            raise host.Error(
                f"sudokuctl needs libcsv and yajl. Install them: Debian calls them "
                f"{' and '.join(PACKAGES)}, and Fedora libcsv-devel and yajl-devel. "
                "Or give their folders in CPPFLAGS and LDFLAGS"
            )
        with debian.archive(host.ARCH) as archive:
            archive.unpack(PACKAGES, root, "libcsv and yajl, for sudokuctl")
        for library in root.glob("usr/lib/**/*.a"):
            shutil.copy(library, root)

    return cache.once(f"libraries/{host.ARCH}", fill)


def main() -> int:
    root = shlex.quote(str(fetch()))
    print(f"-isystem {root}/usr/include -L{root} -l:libcsv.a -l:libyajl_s.a")
    return 0


if __name__ == "__main__":
    host.main(main)
