# SPDX-License-Identifier: GPL-2.0
"""make coverage: gcov's counts for sudoku.ko, after KUnit and the device tests."""

import json
import shlex
import shutil
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from harness import cache, device, host, kernels, kunit, module, tally, vm
from harness.tally import Tally

KERNEL = "coverage"
MACHINE = ("uml",) if host.ARCH == "amd64" else kernels.QEMU
VARIABLES = [module.KUNIT, "GCOV_PROFILE=y"]
REPORT = host.ROOT / "build/coverage.txt"

# The kernel keeps a module's counts after it is unloaded. The files claim to be empty.
COLLECT = """
cd /sys/kernel/debug/gcov{directory}
find . -name '*.gcda' ! -path './tests/*' | while read -r file; do
    mkdir -p "/out/${{file%/*}}" && cat "$file" >"/out/$file"
done
"""

Counts = dict[str, bytes]  # .gcda files, by path in the tree


@dataclass
class Source:
    """How often each line ran, and each branch of a line was taken."""

    lines: Counter[int] = field(default_factory=Counter)
    branches: Counter[tuple[int, int]] = field(default_factory=Counter)


def unit_tests(collect: str) -> tuple[Tally, Counts]:
    guest = vm.Guest(kernel=KERNEL, variables=VARIABLES, timeout=3600)
    result = vm.run(guest, f"insmod sudoku_kunit.ko\n{collect}").check()
    counted, output = kunit.parse(result.log)
    return tally.report("kunit", counted, output), result.files


def device_tests(collect: str) -> tuple[Tally, Counts]:
    sources = [s for s in device.sources() if s.path.parent.name == "device"]
    tests = [device.prepare(s, host.ARCH) for s in sources if "long" not in s.options]
    script = [f"export TEST_KERNEL={KERNEL}"]
    for test in tests:
        arguments = [test.name, str(test.timeout), test.directory, test.command]
        script.append(shlex.join(["/harness/run-test", *arguments]))
    files = {name: content for test in tests for name, content in test.files.items()}
    guest = vm.Guest(
        kernel=KERNEL,
        variables=VARIABLES,
        load=False,
        files={"tests/device": host.ROOT / "tests/device", **files},
        programs=[host.ROOT / "build/sudokuctl"],
        packages=sorted({package for test in tests for package in test.packages}),
        memory_mb=1024,
        timeout=600 + sum(test.timeout for test in tests),
    )
    follower = device.Follower(KERNEL, tests)
    result = vm.run(guest, "\n".join([*script, collect]), follower.feed)
    return follower.finish(result), result.files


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


def report(sources: dict[str, Source]) -> None:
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


def main() -> int:
    kernels.RECIPES[KERNEL] = kernels.Recipe(kernels.STOCK, fragments=(*MACHINE, "coverage"))
    objects = module.build(kernels.get(KERNEL), variables=VARIABLES).directory
    collect = COLLECT.format(directory=shlex.quote(str(objects)))
    results = host.parallel(partial(tests, collect) for tests in (unit_tests, device_tests))
    sources: dict[str, Source] = defaultdict(Source)
    for _, files in results:
        for name, counts in files.items():
            add(sources, objects, name, counts)
    if not sources:
        raise host.Error("the guests gave no counts")
    report(sources)
    return tally.conclude([counted for counted, _ in results])


if __name__ == "__main__":
    host.main(main)
