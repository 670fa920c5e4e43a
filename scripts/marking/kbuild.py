# SPDX-License-Identifier: GPL-2.0
"""Compile a student's driver and tests. Their Kbuild is read for its list of objects, not run."""

import re

from kernels import catalog, module

from . import sources, steps
from .sources import Builder, Files, Refusal

TESTS = "solver_test.c"
REFEREE = steps.STEPS[steps.TESTS - 1].directory / "referee"
FLAGS = "ccflags-y += -fstack-usage -fcallgraph-info=su"


def listed_objects(files: Files) -> list[str]:
    if "Kbuild" not in files:
        raise Refusal("there is no Kbuild")
    text = re.sub(r"#.*", "", sources.text(files, "Kbuild").replace("\\\n", " "))
    if not re.search(r"^\s*obj-(m|\$\(CONFIG_SUDOKU\))\s*[:+]?=.*\bsudoku\.o\b", text, re.M):
        raise Refusal("Kbuild does not ask for the module: obj-m += sudoku.o")
    names: list[str] = []
    for operator, words in re.findall(r"^\s*sudoku-(?:y|objs)\s*([:+]?)=(.*)", text, re.M):
        names = [*(names if operator == "+" else []), *words.split()]
    for name in names:
        if name not in sources.objects(files) or name == "sudoku.o":
            raise Refusal(f"Kbuild lists {name}, which is not NAME.o for a NAME.c beside it")
    if not names:
        raise Refusal("Kbuild lists no objects: sudoku-y := main.o")
    return [name for name in dict.fromkeys(names) if name != "solver_test.o"]


def code(files: Files) -> Files:
    return {name: content for name, content in files.items() if name.endswith((".c", ".h"))}


def driver(builder: Builder, kernel: catalog.Kernel, files: Files) -> module.Module:
    sources.refuse_silencers(files)
    names = listed_objects(files)
    kbuild = f"obj-m := sudoku.o\nsudoku-y := {' '.join(names)}\n{FLAGS}\n"
    given = code(files) | {"Kbuild": kbuild.encode()}
    if kernel.has("KASAN"):
        others = [name for name in names if name != "solver.o"]
        given = sources.with_probe(given, others, solver="solver.o" in names)
    return builder.build("driver", kernel, given)


def tests(builder: Builder, kernel: catalog.Kernel, files: Files) -> module.Module:
    """The student's tests twice over: with their own solver, and with the referee."""
    for name in (TESTS, "solver.c"):
        if name not in files:
            raise Refusal(f"there is no {name}")
    kbuild = """
        obj-m := own_test.o referee_test.o
        own_test-y := solver_test.o solver.o
        referee_test-y := referee/solver_test.o referee/solver.o
    """
    given = code(files) | {f"referee/{file.name}": file.read_bytes() for file in REFEREE.iterdir()}
    given |= {f"referee/{TESTS}": files[TESTS], "Kbuild": kbuild.encode()}
    try:
        return builder.build("tests", kernel, given)
    except Refusal as refusal:
        if "referee/" not in str(refusal):
            raise
        raise Refusal(
            f"{refusal}\nThe tests may use only what solver.h had when you were given it."
        ) from None
