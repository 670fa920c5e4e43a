# SPDX-License-Identifier: GPL-2.0
"""Which modules a guest needs, and in what order; scripts/guest/harness/modules.sh loads them."""

import gzip
import lzma
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from . import cache, host, initramfs
from .kernels import Kernel
from .module import Module

# A kernel that has these options as modules needs them loaded before all else.
DRIVERS = {"VIRTIO_PCI": "virtio_pci", "VIRTIO_CONSOLE": "virtio_console", "KUNIT": "kunit"}


def name_of(file: Path) -> str:
    """A module's name to the kernel."""
    return file.name.partition(".ko")[0].replace("-", "_")


def read(file: Path) -> bytes:
    if file.suffix == ".zst":
        with cache.scratch() as directory:
            host.run(["zstd", "-d", file, "-o", directory / "ko"])
            return (directory / "ko").read_bytes()
    data = file.read_bytes()
    if file.suffix == ".xz":
        return lzma.decompress(data)
    return gzip.decompress(data) if file.suffix == ".gz" else data


def in_order(names: Iterable[str], find: Callable[[str], Path]) -> dict[str, bytes]:
    """These modules and all that they use, each after those that it uses."""
    ordered: dict[str, bytes] = {}

    def need(name: str) -> None:
        if name not in ordered:
            data = read(find(name))
            for used in re.findall(rb"\0depends=([\w,-]+)\0", data):
                for other in used.decode().replace("-", "_").split(","):
                    need(other)
            ordered[name] = data

    for name in names:
        need(name)
    return ordered


def lines(words: Iterable[str]) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()


def files(kernel: Kernel, built: Module, share: bool = False) -> initramfs.Files:
    own = {name_of(file): file for file in built.files}

    def find(name: str) -> Path:
        if name in own:
            return own[name]
        for file in kernel.drivers.rglob("*.ko*") if kernel.drivers else ():
            if name_of(file) == name:
                return file
        raise host.Error(f"the {kernel.name} kernel lacks its module {name}")

    options = DRIVERS | ({"VIRTIO_FS": "virtiofs"} if share else {})
    first = [name for option, name in options.items() if kernel.config.get(option) == "m"]
    ordered = in_order([*first, *own], find)
    drivers = [name for name in ordered if name not in own]
    ours = [own[name].name for name in ordered if name in own]
    # A module of tests runs them as it loads, so that is left to the script.
    wanted = [name for name in ours if not name.endswith("_kunit.ko")] or ours

    def dependencies(name: str) -> str:
        used = [own[other].name for other in in_order([name], find) if other in own]
        return " ".join([f"{used.pop()}:", *reversed(used)])

    return {
        **{f"/work/{own[name].name}": ordered[name] for name in own},
        **{f"/harness/modules/{name}.ko": ordered[name] for name in drivers},
        "/harness/modules/drivers": lines(drivers),
        "/harness/modules/built": lines(ours),
        "/harness/modules/wanted": lines(wanted),
        "/harness/modules/modules.dep": lines(map(dependencies, own)),
    }
