# SPDX-License-Identifier: GPL-2.0
"""make coverage: gcov's counts for sudoku.ko, after KUnit and the device tests."""

import json
import shlex
import shutil
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import selftests

from kernels import catalog, module
from machine import kunit, vm
from system import cache, host

KERNEL = "coverage"
MACHINE = ("uml",) if host.ARCH == "amd64" else catalog.QEMU
VARIABLES = [module.KUNIT, "GCOV_PROFILE=y"]
REPORT = host.ROOT / "build/coverage.txt"

# The kernel keeps a module's counts after it is unloaded. The files claim to be empty.
COLLECT = """
cd /sys/kernel/debug/gcov{directory}
find . -name '*.gcda' ! -path './tests/*' | while read -r file; do
    mkdir -p "/out/${{file%/*}}" && cat "$file" >"/out/$file"
done
"""


@dataclass
class Source:
    """How often each line ran, and each branch of a line was taken."""

    lines: Counter[int] = field(default_factory=Counter)
    branches: Counter[tuple[int, int]] = field(default_factory=Counter)


def unit_tests(collect, report):
    guest = vm.Guest(kernel=KERNEL, variables=VARIABLES, timeout=3600)
    result = vm.run(guest, f"insmod sudoku_kunit.ko\n{collect}").check()
    report(*kunit.parse(result.log))
    return result.files


def device_tests(collect, report):
    sources = [s for s in selftests.sources() if s.name.startswith("device/") and not s.is_long]
    tests = [selftests.prepare(source, host.ARCH) for source in sources]
    return selftests.run(selftests.guest_for(KERNEL, VARIABLES), tests, report, collect).files


def add(sources: dict[str, Source], objects: Path, name: str, counts: bytes) -> None:
    """Add the counts of one object to its source file and to our headers."""
    with cache.scratch() as directory:
        (directory / "object.gcda").write_bytes(counts)
        shutil.copy((objects / name).with_suffix(".gcno"), directory / "object.gcno")
        output = host.run(["gcov", "-b", "--json-format", "--stdout", "object.gcda"], cwd=directory)
    for file in json.loads(output[output.index("{") :])["files"]:
        path = Path(file["file"]).resolve()
        if not path.is_relative_to(objects.resolve()) or path.name.endswith(".mod.c"):
            continue
        source = sources[str(path.relative_to(objects.resolve()))]
        for line in file["lines"]:
            source.lines[line["line_number"]] += line["count"]
            for index, branch in enumerate(line["branches"]):
                source.branches[line["line_number"], index] += branch["count"]


def share(counts: list[int]) -> str:
    reached = sum(count > 0 for count in counts)
    return f"{reached:5}/{len(counts):<5}{reached / len(counts):7.1%}" if counts else ""


def show(name: str, sources: list[Source]) -> None:
    lines = [count for source in sources for count in source.lines.values()]
    branches = [count for source in sources for count in source.branches.values()]
    print(f"{name:26}{share(lines):22}{share(branches)}".rstrip())


def summarise(sources: dict[str, Source]) -> None:
    # An engine that the guest's CPU lacks says nothing about the tests.
    unused = [name for name, source in sources.items() if not any(source.lines.values())]
    unused = [name for name in unused if name.startswith("solver/engines/")]
    print(f"\n{'':28}{'lines':22}branches")
    for name in sorted(sources):
        show(name, [sources[name]])
    show("all", list(sources.values()))
    if unused:
        show("all that this CPU can run", [s for name, s in sources.items() if name not in unused])

    with REPORT.open("w") as out:
        for name in sorted(sources):
            text = (host.ROOT / name).read_text().splitlines()
            for number in sorted(n for n, count in sources[name].lines.items() if not count):
                print(f"{name}:{number}: {text[number - 1].strip()}", file=out)
    print(f"The lines that never ran are in {REPORT.relative_to(host.ROOT)}.")


def test_coverage(report):
    catalog.RECIPES[KERNEL] = catalog.Recipe(catalog.STOCK, fragments=(*MACHINE, "coverage"))
    objects = module.build(catalog.get(KERNEL), variables=VARIABLES).directory
    collect = COLLECT.format(directory=shlex.quote(str(objects)))
    sources: dict[str, Source] = defaultdict(Source)
    for files in host.parallel(partial(run, collect, report) for run in (unit_tests, device_tests)):
        for name, counts in files.items():
            add(sources, objects, name, counts)
    assert sources, "the guests gave no counts"
    summarise(sources)
