# SPDX-License-Identifier: GPL-2.0
"""C programs for the guest, and a library for User Mode Linux."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from . import cache, host, kernels

FLAGS = ("-O2", "-g", "-Wall", "-Wextra", "-Werror", "-pthread")


def build(sources: Sequence[Path], arch: str = host.ARCH, flags: Sequence[str] = ()) -> Path:
    """A static program, which needs nothing of the guest."""
    return compiled(sources, arch, ["-static", *flags])


def uml_preload() -> Path:
    source = Path(__file__).with_name("uml_xstate.c")
    return compiled([source], host.ARCH, ["-shared", "-fPIC"])


def compiled(sources: Sequence[Path], arch: str, flags: Sequence[str]) -> Path:
    """Compile a file, named after its first source, unless it is in the cache."""
    compiler = [f"{kernels.cross_prefix(arch)}gcc", *FLAGS, f"-I{host.ROOT}/include/uapi", *flags]
    files = [str(source.resolve()) for source in sources]
    name = sources[0].stem

    def fill(directory: Path) -> None:
        host.run([*compiler, "-o", directory / name, *files, "-lm"])

    text = host.run([*compiler, "-E", *files])
    return cache.once(f"programs/{name}-{cache.key(compiler, text)}", fill) / name


def libraries(program: Path) -> dict[str, Path]:
    """The shared libraries of one of the host's programs, by their place in the guest."""
    found = subprocess.run(["ldd", program], capture_output=True, text=True).stdout
    directory = f"/lib/{kernels.ARCHES[host.ARCH].triplet}"
    places = {}
    for name, file in re.findall(r"^\t(?:(\S+) => )?(/.*) \(0x", found, re.M):
        places[str(Path(directory, name or file))] = Path(file)
    return places
