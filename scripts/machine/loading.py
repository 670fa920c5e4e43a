# SPDX-License-Identifier: GPL-2.0
"""Which modules a guest needs, and in what order; scripts/guest/harness/modules.sh loads them."""

import fnmatch
import functools
import gzip
import lzma
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from kernels.catalog import Kernel
from kernels.module import STRIPPED, Module
from system import cache, host

from .initramfs import Files

# The kernel's options that a guest relies on, and their modules if they are not built in.
FOR_PORTS = {"VIRTIO_PCI": "virtio_pci", "VIRTIO_CONSOLE": "virtio_console"}
FOR_JOBS = {"KUNIT": "kunit"}
FOR_SHARE = {"VIRTIO_FS": "virtiofs"}
FOR_DISK = {"VIRTIO_BLK": "virtio_blk"}
NONE = "none"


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


def info(data: bytes, field: bytes) -> list[str]:
    """What modinfo -F would print."""
    return [
        value.decode() for value in re.findall(rb"%s=(?<=\0%s=)([ -~]+)" % (field, field), data)
    ]


@functools.cache
def shipped(kernel: Kernel) -> dict[str, Path]:
    """The kernel's own modules."""
    files = kernel.drivers.rglob("*.ko*") if kernel.drivers else ()
    return {name_of(file): file for file in files}


def known_as(kernel: Kernel, wanted: str) -> list[str]:
    """The kernel's module of this name, or those with it as an alias, such as fs-vfat."""

    def aliases_of(name: str, file: Path) -> str:
        return "".join(f"{name} {alias}\n" for alias in info(read(file), b"alias"))

    def fill(folder: Path) -> None:
        tasks = (partial(aliases_of, *module) for module in shipped(kernel).items())
        (folder / "list").write_text("".join(host.parallel(tasks)))

    if (wanted := wanted.replace("-", "_")) in shipped(kernel):
        return [wanted]
    listed = cache.filled(f"aliases/{cache.key(kernel.identity)}", fill) / "list"
    pairs = (line.split(" ", 1) for line in listed.read_text().replace("-", "_").splitlines())
    similar = (pair for pair in pairs if pair[1][:3] == wanted[:3])  # as a pattern is slow to try
    return [name for name, alias in similar if fnmatch.fnmatchcase(wanted, alias)]


def in_order(kernel: Kernel, names: Iterable[str], own: Mapping[str, Path]) -> dict[str, bytes]:
    """These modules and all that they use, each after those that it uses."""
    ordered: dict[str, bytes] = {}

    def need(name: str) -> None:
        if name in ordered:
            return
        if not (file := own.get(name) or shipped(kernel).get(name)):
            raise host.Error(f"the {kernel.name} kernel lacks its module {name}")
        data = read(file)
        for used in re.findall(r"[\w-]+", ",".join(info(data, b"depends"))):
            need(used.replace("-", "_"))
        ordered[name] = data

    for name in names:
        need(name)
    return ordered


def modular(kernel: Kernel, options: Mapping[str, str]) -> list[str]:
    return [name for option, name in options.items() if kernel.config.get(option) == "m"]


def drivers(kernel: Kernel, names: Iterable[str], folder: str) -> Files:
    """Some of the kernel's own modules, numbered in the order to load them in."""
    ordered = in_order(kernel, names, {})
    return {f"{folder}/{n:03}.{name}.ko": ordered[name] for n, name in enumerate(ordered)}


def lines(words: Iterable[str]) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()


def chosen(own: Mapping[str, Path], choice: Sequence[str]) -> list[str]:
    if not choice:  # a module of tests runs them as it loads, so that is left to the script
        return [name for name in own if not name.endswith("_kunit")] or list(own)
    names = [name_of(Path(word)) for word in choice if word != NONE]
    if unknown := [name for name in names if name not in own]:
        raise host.Error(f"LOAD names {unknown[0]}, but the folder builds only: {' '.join(own)}")
    return names


def files(kernel: Kernel, built: Module, choice: Sequence[str], first: Iterable[str] = ()) -> Files:
    """The modules that were built, the kernel's that they need, and which to load."""
    own = {name_of(file): file for file in built.files}
    ordered = in_order(kernel, own, own)
    wanted = in_order(kernel, chosen(own, choice), own)

    def of_ours(names: Iterable[str]) -> list[str]:
        return [own[name].name for name in names if name in own]

    def dependencies(name: str) -> str:
        *used, itself = of_ours(in_order(kernel, [name], own))
        return " ".join([f"{itself}:", *reversed(used)])

    needed = [*first, *(name for name in ordered if name not in own)]
    return {
        **{f"/work/{file.name}": file.with_suffix(STRIPPED) for file in built.files},
        **drivers(kernel, needed, "/harness/modules"),
        "/harness/modules/built": lines(of_ours(ordered)),
        "/harness/modules/wanted": lines(of_ours(wanted)),
        "/harness/modules/modules.dep": lines(map(dependencies, own)),
    }
