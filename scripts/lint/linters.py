# SPDX-License-Identifier: GPL-2.0
"""The linters of make lint. Each runs in the top folder, and raises an error if it objects."""

import itertools
import os
import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kernels import catalog, module
from system import cache, host, packages
from system.host import Error

RUFF = "ruff=0.16"
ACTIONLINT = "actionlint=1.7"
# The folders of scripts/. Each uses only those before it.
LAYERS = ("system", "kernels", "machine", "workbench", "tracing", "marking", "install", "lint")
SKIPPED = re.compile(r"\.(?!ci$).*|__pycache__|build|scratch")  # directories with no sources
USER_SPACE = re.compile(
    r"tools/|examples/(?!hello/)|bench/|compat/user/|tests/(?!kunit/|workbench/\w+/)"
    r"|scripts/|course/(card/|checks/(?!probe\.c)|[^/]*/(check|example/client)\.c)"
)
# Advice about the kernel's own API, which a program cannot follow.
KERNEL_API = (
    "ARRAY_SIZE,BIT_MACRO,CAMELCASE,EMBEDDED_FUNCTION_NAME,ENOSYS,NEW_TYPEDEFS,PREFER_ALIGNED,"
    "PREFER_DEFINED_ATTRIBUTE_MACRO,PREFER_FALLTHROUGH,PREFER_KERNEL_TYPES,PREFER_PRINTF,"
    "SSCANF_TO_KSTRTO,STRCPY,STRNCPY,VOLATILE"
)
MACROS = "COMPLEX_MACRO,MACRO_ARG_REUSE"
STATEMENTS = "MULTISTATEMENT_MACRO_USE_DO_WHILE"
DEFINITIONS = "EXPORT_SYMBOL,LINUX_VERSION_CODE,MACRO_ARG_PRECEDENCE,MACRO_ARG_UNUSED,SPACING"

# What checkpatch may not complain of, by the first pattern that a file's path matches.
EXCUSED = {
    "user-space headers": ("compat/user/", f"{KERNEL_API},{MACROS},{DEFINITIONS}"),
    "probe": ("course/checks/probe.c", f"{MACROS},AVOID_EXTERNS,{STATEMENTS},YIELD"),
    "user-space loop macros": (
        r"course/checks/|tools/human/\w+\.h",
        f"{KERNEL_API},{MACROS},MACRO_ARG_PRECEDENCE",
    ),
    "user space": (USER_SPACE.pattern, KERNEL_API),
    "engines": ("solver/engines/", f"{MACROS},CAMELCASE"),  # loop macros with _Pragma, and tables
    "KUnit": ("tests/kunit/", f"{MACROS},STRING_FRAGMENTS"),
    "compat": ("compat/kernel.h", f"{DEFINITIONS},CONSTANT_COMPARISON"),
    "trace": ("solver/trace.h", "OPEN_ENDED_LINE,PARENTHESIS_ALIGNMENT"),  # TRACE_EVENT's style
    "module": ("", ""),
}


class Skip(Exception):
    """A linter cannot run here, for the reason given."""


def tree() -> Iterator[Path]:
    """Every source file, committed or not."""
    for directory, subdirectories, names in os.walk("."):
        subdirectories[:] = [name for name in subdirectories if not SKIPPED.fullmatch(name)]
        yield from (Path(directory, name) for name in names if not name.endswith(".mod.c"))


def files(suffixes: tuple[str, ...], interpreter: bytes = b"") -> list[str]:
    def runs_it(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(re.match(rb"#!.*\b" + interpreter + rb"\b", file.readline(80)))

    return sorted(str(p) for p in tree() if p.suffix in suffixes or (interpreter and runs_it(p)))


def checkpatch(group: str) -> None:
    def group_of(file: str) -> str:
        return next(name for name, (pattern, _) in EXCUSED.items() if re.match(pattern, file))

    def stamp(file: str) -> Path:
        """checkpatch takes a second a file, so remember those that have passed."""
        inputs = Path(file).read_bytes(), Path(".checkpatch.conf").read_bytes()
        return cache.path(f"checkpatch/{cache.key(command, file, inputs)}")

    packages.require("perl")
    command = [str(catalog.source() / "scripts/checkpatch.pl"), f"--ignore={EXCUSED[group][1]},"]
    stamps = {file: stamp(file) for file in files((".c", ".h")) if group_of(file) == group}
    if unseen := [file for file in stamps if not stamps[file].exists()]:
        host.run([*command, "--file", *unseen])
    for file in unseen:
        stamps[file].touch()


def sparse() -> None:
    packages.require("sparse")
    # It does not know vector types, so those three files have only GCC's word.
    check = "CHECK=$(if $(filter avx2.c avx512.c neon.c,$(notdir $<)),true,sparse)"
    module.build(catalog.get(catalog.STOCK), variables=["W=1", "C=1", check], strict=True)


def kernel_doc() -> None:
    sources = [file for file in files((".c", ".h")) if not USER_SPACE.match(file)]
    packages.require("perl")
    host.run([catalog.source() / "scripts/kernel-doc", "-none", "-Werror", *sources])


def shellcheck() -> None:
    packages.require("shellcheck")
    host.run(["shellcheck", "--format=gcc", *files((".sh", ".bash"), rb"(ba|da)?sh")])


def find_program(package: str) -> str | None:
    """On PATH, or else from conda-forge if there is micromamba to fetch NAME=VERSION with."""
    name = package.partition("=")[0]

    def fill(directory: Path) -> None:
        command = ["micromamba", "create", "-y", "--no-deps", "-p", f"{directory}/env"]
        command += ["--override-channels", "-c", "conda-forge", package]
        host.run(command, f"Fetching {name}")

    if shutil.which(name) or not shutil.which("micromamba"):
        return shutil.which(name)
    return str(cache.once(f"tools/{package.replace('=', '-')}", fill) / "env/bin" / name)


def find_ruff() -> str:
    """Debian 12 has no package of it."""
    if found := find_program(RUFF):
        return found
    try:
        packages.require("ruff")
    except Error:
        raise Error("put ruff on PATH, or micromamba to fetch it with") from None
    return "ruff"


def ruff() -> None:
    program, sources = find_ruff(), files((".py",))
    host.run([program, "check", "--no-cache", "--output-format=concise", *sources])
    host.run([program, "format", "--no-cache", "--diff", *sources])


def mypy() -> None:
    packages.require("mypy")
    sources = [file for file in files((".py",)) if not file.startswith("tests/")]
    host.run(["mypy", f"--cache-dir={cache.path(f'mypy/{cache.key(host.ROOT)}')}", *sources])


def actionlint() -> None:
    if not (program := find_program(ACTIONLINT)):
        raise Skip("put actionlint on PATH, or micromamba to fetch it with")
    packages.require("shellcheck")  # for the commands in a workflow
    host.run([program, *sorted(Path(".github/workflows").iterdir())])


def manual_pages() -> None:
    packages.require("mandoc")
    host.run(["mandoc", "-Tlint", *sorted(Path("man").iterdir())])


def docs() -> None:
    host.run(["scripts/python", "-m", "lint.pages"])


def layers() -> None:
    modules = sorted(Path("scripts").glob("*/[!_]*.py"))
    for path in modules:
        used = set(re.findall(r"^from (\w+)", path.read_text(), re.M))
        if later := used & set(LAYERS[LAYERS.index(path.parent.name) + 1 :]):
            raise Error(f"{path} uses {later.pop()}, which comes after it in LAYERS")
    for one, other in itertools.combinations(modules, 2):
        if one.stem.rstrip("s") == other.stem.rstrip("s"):
            raise Error(f"{one} and {other} are too easy to confuse")


def licences() -> None:
    """checkpatch sees to the C files."""
    sources = files((".py", ".sh", ".bash", ".mk", ".config", ".toml"), rb"\w+")
    missing = [f for f in sources if "SPDX-License-Identifier:" not in Path(f).read_text()[:200]]
    if missing:
        raise Error(f"no SPDX line in {' '.join(missing)}")


LINTERS: dict[str, Callable[[], None]] = {
    "sparse and W=1": sparse,
    **{f"checkpatch, {group}": partial(checkpatch, group) for group in EXCUSED},
    "kernel-doc": kernel_doc,
    "shellcheck": shellcheck,
    "ruff": ruff,
    "mypy": mypy,
    "actionlint": actionlint,
    "manual pages": manual_pages,
    "docs": docs,
    "layers": layers,
    "licences": licences,
}
