# SPDX-License-Identifier: GPL-2.0
"""Which modules are built of a student's files: for the steps, and for a lab of any release."""

import re
from pathlib import PurePosixPath

from kernels import catalog, module
from system import host

from . import copies, edits, sources
from .copies import SUITE
from .exercises import Exercise
from .kbuild import Builder, Probe
from .sources import Files, Refusal

TESTS = "solver_test.c"
ENGINES = "solver/engines"
ENGINE_ARCH = {"avx2.o": "amd64", "avx512.o": "amd64", "neon.o": "arm64"}
# What knows nothing of tasks and locks, in every layout so far.
PURE = re.compile(r"(text|parse|solver|engines)/|sudoku_(solver|grid|blame|format|parse)")
# The tests in an older copy include these headers by their names of that time. They also give
# sudoku_grid_find_clash() a grid, where ours takes the grid's cells.
MOVED_HEADERS = {"sudoku_grid.h": "solver/grid.h", "sudoku_compat.h": "compat/kernel.h"}
SUITE_FLAGS = f"$(obj)/{SUITE}/%.o: ccflags-y += -Wno-incompatible-pointer-types"


def listed_objects(files: Files) -> list[str]:
    """A student's Kbuild is only read, for this."""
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


def step_driver(builder: Builder, kernel: catalog.Kernel, files: Files) -> module.Module:
    objects = listed_objects(files)
    others = [name for name in objects if name != "solver.o"]
    probe = Probe(others, branches=True, solver="solver.o" in objects)
    return builder.build("driver", kernel, files, {"sudoku": objects}, probe=probe)


def step_tests(builder: Builder, kernel: catalog.Kernel, files: Files, step: Exercise) -> Files:
    """The student's tests twice over: with their own solver, and with the referee."""
    for name in (TESTS, "solver.c"):
        if name not in files:
            raise Refusal(f"there is no {name}")
    referee = {
        f"referee/{file.name}": file.read_bytes() for file in step.directory.glob("referee/*")
    }
    modules = {
        "own_test": ["solver_test.o", "solver.o"],
        "referee_test": ["referee/solver_test.o", "referee/solver.o"],
    }
    given = files | referee | {f"referee/{TESTS}": files[TESTS]}
    try:
        return for_guest(builder.build("tests", kernel, given, modules))
    except Refusal as refusal:
        if "referee/" not in str(refusal):
            raise
        raise Refusal(
            f"{refusal}\nThe tests may use only what solver.h had when you were given it."
        ) from None


def project_flags(objects: list[str]) -> str:
    """The project's own Kbuild, less its lists, for a copy that may have an older layout."""
    text = re.sub(r"(?m)^(sudoku-y|obj-).*", "", (host.ROOT / "Kbuild").read_text())
    engines = next((name for name in objects if name.endswith("/scalar.o")), f"{ENGINES}/")
    text = text.replace(f"_{ENGINES}/", f"_{engines.rpartition('/')[0]}/")
    # Kbuild would hand VERSION to the shell.
    text = re.sub(r"\$\(shell cat \S+ ?\S*VERSION\)", "lab", text)
    return f"{text}\nccflags-y += -I$(src)\n{SUITE_FLAGS}"


def lab_driver(
    builder: Builder, kernel: catalog.Kernel, files: Files, lab: Exercise, name: str = "lab"
) -> module.Module:
    objects = [
        path
        for path in sources.objects(files)
        if not path.startswith("tests/")
        and ENGINE_ARCH.get(PurePosixPath(path).name, kernel.arch) == kernel.arch
    ]
    modules = {"sudoku": objects}
    if lab.has_tests:
        modules["sudoku_kunit"] = [
            path for path in sources.objects(files) if path.startswith(SUITE)
        ]
    probe = Probe([path for path in objects if not PURE.match(path)])
    flags = project_flags(objects)
    return builder.build(
        name, kernel, files, modules, flags, probe if kernel.has("KASAN") else None
    )


def lab_tests(builder: Builder, kernel: catalog.Kernel, files: Files, lab: Exercise) -> Files:
    """The copy's tests with our own driver, both with the bug and without it."""
    right = copies.without_bug(lab)
    right |= {old: right[new] for old, new in MOVED_HEADERS.items()}
    right |= {name: content for name, content in files.items() if name.startswith(f"{SUITE}/")}
    found: Files = {}
    for kind, tree in (("right", right), ("buggy", edits.apply(right, copies.bug(lab)))):
        built = for_guest(lab_driver(builder, kernel, tree, lab, "reference"))
        found |= {name.replace("sudoku", kind): content for name, content in built.items()}
    return found


def for_guest(built: module.Module) -> Files:
    return {file.name: file.with_suffix(module.STRIPPED).read_bytes() for file in built.files}


def driver(
    builder: Builder, kernel: catalog.Kernel, files: Files, exercise: Exercise
) -> module.Module:
    sources.refuse_silencers(files)
    if exercise.is_lab:
        return lab_driver(builder, kernel, files, exercise)
    return step_driver(builder, kernel, files)


def tests(builder: Builder, kernel: catalog.Kernel, files: Files, exercise: Exercise) -> Files:
    """More modules, for an exercise in which the student writes tests."""
    return (lab_tests if exercise.is_lab else step_tests)(builder, kernel, files, exercise)
