# SPDX-License-Identifier: GPL-2.0
"""Find the tests that run in a guest's user space, and run them; see docs/testing.md."""

import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from kernels import catalog, module
from machine import initramfs, programs, tap, vm
from system import host

DIRECTORIES = ("tests/device", "tests/sudokuctl")
SELFTESTS = "tools/testing/selftests"
OPTIONS = {"kernels", "packages", "programs", "cpus", "timeout", "long", "compat"}
SANITIZED = ("debug", "kcsan")
SANITIZER_SLOWDOWN = 4
END = re.compile(r"\nharness: status (\d+)\n")
TIMED_OUT = (124, 137)  # the statuses of timeout(1)


@dataclass(frozen=True)
class Test:
    name: str
    directory: str  # in the guest
    command: str
    files: initramfs.Files = field(default_factory=dict)
    packages: tuple[str, ...] = ()
    cpus: int = 1
    timeout: int = 300
    judge: Callable[[str], tuple[list[tap.Case], str]] = lambda text: (tap.parse(text), text)


@dataclass(frozen=True)
class Source:
    """A test's file, and the `test-OPTION: WORD...` lines in it."""

    path: Path
    options: dict[str, list[str]]

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.stem.removesuffix('_test')}"

    @property
    def is_long(self) -> bool:
        return "long" in self.options

    def runs_on(self, role: str) -> bool:
        if self.path.parent.name == "sudokuctl":
            default = role == catalog.STOCK
        else:
            default = role == "debug" if self.is_long else role != "uml"
        names = self.options.get("kernels", ["default"])
        return role in names or (default and "default" in names)


def sources() -> Iterator[Source]:
    for directory in DIRECTORIES:
        for path in sorted((host.ROOT / directory).glob("*_test.*")):
            if path.suffix not in (".sh", ".c"):
                continue
            lines = re.findall(r"^[ #*/]+test-(\w+): *(.*?) *(?:\*/)?$", path.read_text(), re.M)
            options = {option: words.split() for option, words in lines}
            if unknown := set(options) - OPTIONS:
                raise host.Error(f"{path}: unknown option test-{unknown.pop()}")
            if unknown := set(options.get("kernels", ())) - {"default", *catalog.RECIPES}:
                raise host.Error(f"{path}: unknown kernel {unknown.pop()}")
            yield Source(path, options)


def compile_test(path: Path, arch: str) -> Path:
    if not path.is_relative_to(host.ROOT / "tests/device"):
        return programs.build([path], arch)
    helpers = sorted((host.ROOT / "tests/device/lib").glob("*.c"))
    return programs.build([path, *helpers], arch, ["-isystem", str(catalog.tools() / SELFTESTS)])


def prepare(source: Source, arch: str, suffix: str = "") -> Test:
    options, path = source.options, source.path
    shell_files = (file for name in DIRECTORIES for file in (host.ROOT / name).rglob("*"))
    files = {
        str(file.relative_to(host.ROOT)): file
        for file in shell_files
        if file.suffix in (".sh", ".txt") and (file == path or not file.stem.endswith("_test"))
    }
    for program in (host.ROOT / name for name in options.get("programs", ())):
        files[f"/usr/local/bin/{program.stem}"] = compile_test(program, arch)
    command = f"bash {path.name}"
    if path.suffix == ".c":
        command = f"/usr/local/bin/{path.stem}{suffix}"
        files[command] = compile_test(path, arch)
    return Test(
        source.name + suffix,
        f"/work/{path.parent.relative_to(host.ROOT)}",
        command,
        files,
        tuple(sorted(options.get("packages", ()))),
        int(options.get("cpus", ["1"])[0]),
        int(options.get("timeout", ["300"])[0]),
    )


def guest_for(name: str, variables: tuple[str, ...] = ()) -> vm.Guest:
    kernel = catalog.get(name)
    tool = host.ROOT / "build/sudokuctl"
    return vm.Guest(
        kernel=name,
        built=module.build(kernel, variables=variables, strict=True),
        load=False,
        programs=[tool] if kernel.arch == host.ARCH and tool.exists() else [],
        cpus=2 if kernel.role in SANITIZED else 1,
        # With a thread for each CPU, QEMU 7 can crash a kernel that patches its own code.
        in_turn=kernel.has("JUMP_LABEL"),
        memory_mb=2048 if kernel.has("KASAN") else 1024,
    )


def judged(test: Test, text: str, status: int) -> tuple[list[tap.Case], str]:
    cases, output = test.judge(text)
    if status in TIMED_OUT:
        cases.append(tap.Case(f"it took over {test.timeout} s", "failed"))
    elif status and not tap.failures(cases):
        cases.append(tap.Case(f"it ended with status {status}", "failed"))
    return [case._replace(name=f"{test.name}: {case.name}") for case in cases], output


def run(guest: vm.Guest, tests: list[Test], report: Callable, afterwards: str = "") -> vm.Result:
    """Run tests in one guest, and report their cases. Trouble with the guest is raised."""
    role = catalog.get(guest.kernel).role
    if role in SANITIZED:
        tests = [replace(test, timeout=test.timeout * SANITIZER_SLOWDOWN) for test in tests]
    guest = replace(
        guest,
        files={name: content for test in tests for name, content in test.files.items()},
        packages=sorted({package for test in tests for package in test.packages}),
        cpus=max(guest.cpus, *(test.cpus for test in tests)),
        timeout=600 + sum(test.timeout for test in tests),
    )
    script = [f"export TEST_KERNEL={role}"]
    for test in tests:
        arguments = [test.name, str(test.timeout), test.directory, test.command]
        script.append(shlex.join(["/harness/run-test", *arguments]))
    result = vm.run(guest, "\n".join([*script, afterwards, "/harness/finish >&2"]))
    *parts, rest = END.split(result.stdout.decode(errors="replace"))
    for test, text, status in zip(tests, parts[::2], parts[1::2], strict=False):
        report(*judged(test, text, int(status)))
    for test in tests[len(parts) // 2 :]:
        report([tap.Case(f"{test.name}: it did not finish", "failed")], rest)
    return result.check()
