# SPDX-License-Identifier: GPL-2.0
"""Compile a student's C files, with a Kbuild that we write and never with theirs."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kernels import catalog, module
from system import cache, host

from . import sources
from .exercises import COURSE
from .sources import Files, Refusal

# What course/checks/probe.c stands in front of, on the debug kernel.
WRAPPED = (
    *(f"__asan_{kind}{size}_noabort" for kind in ("load", "store") for size in "148N"),
    "__kasan_check_write",
    *(f"{name}_noprof" for name in ("get_zeroed_page", "get_free_pages", "alloc_pages_exact")),
    *(f"{name}_noprof" for name in ("__alloc_pages", "__folio_alloc")),
)


@dataclass(frozen=True)
class Probe:
    """Where course/checks/probe.c, which is linked into sudoku.ko, gets control."""

    objects: Sequence[str]  # at their memory accesses, if the kernel has KASAN
    branches: bool = False  # and at their branches
    solver: bool = False  # at each call of solver_step()

    def lines(self, kernel: catalog.Kernel) -> list[str]:
        wrapped = [*(WRAPPED if kernel.has("KASAN") else ()), *["solver_step"] * self.solver]
        coverage = "-fsanitize-coverage=trace-pc" * self.branches
        return [
            "sudoku-y += _probe.o",
            f"LDFLAGS_sudoku.o += {' '.join(f'--wrap={name}' for name in wrapped)}",
            "KASAN_SANITIZE__probe.o := n",
            f"CFLAGS__probe.o += -foptimize-sibling-calls {'-DPROBE_SOLVER' * self.solver}",
            "outline := --param asan-instrumentation-with-call-threshold=0",
            *(f"$(obj)/{name}: CFLAGS_KASAN += $(outline)" for name in self.objects),
            *(f"CFLAGS_{name} += {coverage}" for name in self.objects),
        ]

    @staticmethod
    def source() -> bytes:
        text, header = ((COURSE / f"checks/probe.{kind}").read_bytes() for kind in "ch")
        return text.replace(b'#include "probe.h"', header)


@dataclass(frozen=True)
class Builder:
    """Builds under one name share their objects, so that each is only of what differs."""

    folder: Path  # ours alone, for as long as what is built is in use
    confined: bool = True  # the code is someone else's
    strict: bool = False

    def build(
        self,
        name: str,
        kernel: catalog.Kernel,
        files: Files,
        modules: Mapping[str, Sequence[str]],
        flags: str = "",
        probe: Probe | None = None,
    ) -> module.Module:
        """`modules` has the objects of each. `flags` is more lines for the Kbuild."""
        lines = [f"obj-m += {ko}.o\n{ko}-y := {' '.join(modules[ko])}" for ko in modules]
        lines += ["ccflags-y += -fstack-usage -fcallgraph-info=su", flags]
        given = {path: content for path, content in files.items() if path.endswith((".c", ".h"))}
        if probe:
            lines += probe.lines(kernel)
            given["_probe.c"] = probe.source()
        home = self.folder / f"{name}-{kernel.name}"
        shutil.rmtree(tree := home / "given/sources", ignore_errors=True)
        sources.write(given | {"Kbuild": "\n".join([*lines, ""]).encode()}, tree)
        sandbox = home if self.confined else None
        try:
            return module.build(kernel, tree, (), self.strict, True, sandbox, whole=True)
        except module.BuildError as error:
            # Its advice, to choose another kernel, is not for an exercise.
            raise Refusal(error.output) from None


@contextmanager
def own_builder(strict: bool = False) -> Iterator[Builder]:
    """For the user's own code. Its folder is kept, so that the next check builds less."""
    with cache.first_free(f"marking/{cache.key(host.ROOT)}") as folder:
        yield Builder(folder, confined=False, strict=strict)
