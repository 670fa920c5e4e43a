# SPDX-License-Identifier: GPL-2.0
"""C programs for the guest, and a library for User Mode Linux."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from kernels import catalog
from system import cache, host

FLAGS = ("-O2", "-g", "-Wall", "-Wextra", "-Werror", "-pthread")
GUEST_GLIBC = (2, 36)


def build(sources: Sequence[Path], arch: str = host.ARCH, flags: Sequence[str] = ()) -> Path:
    """A static program, which needs nothing of the guest."""
    return compiled(sources, arch, ["-static", *flags])


def uml_preload() -> Path:
    source = Path(__file__).with_name("uml_xstate.c")
    return compiled([source], host.ARCH, ["-shared", "-fPIC"])


def compiled(sources: Sequence[Path], arch: str, flags: Sequence[str]) -> Path:
    """Compile a file, named after its first source, unless it is in the cache."""
    compiler = [f"{catalog.cross_prefix(arch)}gcc", *FLAGS, f"-I{host.ROOT}/include/uapi", *flags]
    files = [str(source.resolve()) for source in sources]
    name = sources[0].stem

    def fill(directory: Path) -> None:
        host.run([*compiler, "-o", directory / name, *files, "-lm"])

    text = host.run([*compiler, "-E", *files])
    return cache.once(f"programs/{name}-{cache.key(compiler, text)}", fill) / name


def libraries(program: Path) -> dict[str, Path]:
    """The shared libraries of one of the host's programs, by their place in the guest."""
    listed = subprocess.run(["ldd", program], capture_output=True, text=True).stdout
    found = re.findall(r"^\t(?:(\S+) => )?(/.*) \(0x", listed, re.M)
    version = re.findall(r"\d+", os.confstr("CS_GNU_LIBC_VERSION") or "")
    if tuple(map(int, version)) > GUEST_GLIBC:  # ours replace the guest's, and serve both sides
        directory = f"/lib/{catalog.ARCHES[host.ARCH].triplet}"
        return {str(Path(directory, name or file)): Path(file) for name, file in found}
    # The loader looks in /usr/lib last, so only for what the guest lacks.
    return {f"/usr/lib/{name}": Path(file) for name, file in found if name not in ("", "libc.so.6")}
