# SPDX-License-Identifier: GPL-2.0
"""What running a driver cannot show: how deep its stack could go, and its patch."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kernels import catalog, module, stack
from system import cache, confinement, host, packages

from . import builds, sources
from .runner import Check
from .sources import Files, Refusal
from .transcript import Verdict

PATCH = "sudoku.patch"
NEW_FILE = re.compile(r"^--- /dev/null\n\+\+\+ (\S+).*\n@@.*\n((?:\+.*\n)*)", re.M)
KCONFIG = {
    "the line `config SUDOKU`": r"^config SUDOKU$",
    "`tristate` and a prompt, so that it can be a module": r'^\s+tristate ".+"$',
    "`help`, and some text": r"^\s+help\n\s+\S",
}


def check_stack(files: Files, built: module.Module) -> None:
    listed = (built.directory / "sudoku.mod").read_text().split()
    objects = (built.directory / name for name in listed if not name.endswith("_probe.o"))
    graphs = [path.with_suffix(".ci") for path in objects]
    has_kasan = b"__asan_" in built.files[0].read_bytes()  # which pads every array
    try:
        stack.check(graphs, stack.LIMIT * (2 if has_kasan else 1))
    except host.Error as error:
        raise Refusal(str(error)) from None


def check_kconfig(files: Files) -> None:
    """Only read: Kconfig too can run commands."""
    if "Kconfig" not in files:
        raise Refusal("there is no Kconfig")
    for what, pattern in KCONFIG.items():
        if not re.search(pattern, sources.text(files, "Kconfig"), re.M):
            raise Refusal(f"Kconfig lacks {what}")
    if not re.search(r"^obj-\$\(CONFIG_SUDOKU\)", sources.text(files, "Kbuild"), re.M):
        raise Refusal("Kbuild does not heed the option: obj-$(CONFIG_SUDOKU) += sudoku.o")


def check_contents(patch: str, files: Files) -> None:
    added = {
        PurePosixPath(path).name: re.sub(r"(?m)^\+", "", lines)
        for path, lines in NEW_FILE.findall(patch)
    }
    compiled = [f"{name[:-2]}.c" for name in builds.listed_objects(files)]
    for name in ("Kbuild", "Kconfig", *compiled, *(n for n in files if n.endswith(".h"))):
        if (text := added.get(PurePosixPath(name).name)) is None:
            raise Refusal(f"{PATCH} does not add {name} as a new file")
        if text.rstrip("\n") != sources.text(files, name).rstrip("\n"):
            raise Refusal(f"{PATCH} has another {name} than the folder does: make it again")


def checkpatch(patch: bytes, confined: bool) -> None:
    packages.require("perl")
    tools = catalog.tools()
    with cache.scratch() as folder:
        (folder / PATCH).write_bytes(patch)
        command: list[str | Path] = [*(confinement.prefix([tools, folder]) if confined else [])]
        # It asks of every new file whether MAINTAINERS needs updating.
        command += [tools / "scripts/checkpatch.pl", "--no-tree", "--ignore=FILE_PATH_CHANGES"]
        try:
            host.run([*command, "--showfile", "--terse", PATCH], cwd=folder)
        except host.Error as error:
            complaints = str(error).partition("\n")[2]
            raise Refusal(f"checkpatch does not accept {PATCH}:\n{complaints}") from None


def check_patch(files: Files, built: module.Module) -> None:
    check_kconfig(files)
    if PATCH not in files:
        raise Refusal(f"there is no {PATCH}")
    patch = sources.text(files, PATCH)
    check_contents(patch, files)
    checkpatch(patch.encode(), bool(built.confined))


@dataclass(frozen=True)
class Review:
    check: Check
    judge: Callable[[Files, module.Module], None]
    comes_first: Callable[[Files], bool]  # before the guest's checks, which take longer

    def verdict(self, files: Files, built: module.Module) -> Verdict:
        try:
            self.judge(files, built)
        except Refusal as refusal:
            return Verdict(str(refusal))
        return Verdict()


STACK = Check("stack", "the stack is small, whatever the input", essential=True)
REVIEWS = {
    "stack": Review(STACK, check_stack, lambda _: True),
    "stack, afterwards": Review(STACK, check_stack, lambda _: False),  # first see it overflow
    "patch": Review(Check("patch", "it is ready to be sent"), check_patch, lambda f: PATCH in f),
}
