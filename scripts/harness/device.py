# SPDX-License-Identifier: GPL-2.0
"""Find the tests that run in a guest's user space, and run them; see docs/testing.md."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import host, initramfs, kernels, module, programs, tally, vm
from .tally import Tally

DIRECTORIES = ("tests/device", "tests/sudokuctl")
SELFTESTS = "tools/testing/selftests"
OPTIONS = {"kernels", "packages", "programs", "cpus", "timeout", "long", "compat"}
SANITIZED = ("debug", "kcsan")
SANITIZER_SLOWDOWN = 4
END = re.compile(rb"\nharness: status (\d+) after (\d+) s\n")


@dataclass(frozen=True)
class Test:
    name: str
    directory: str  # in the guest
    command: str
    files: initramfs.Files = field(default_factory=dict)
    packages: tuple[str, ...] = ()
    cpus: int = 1
    timeout: int = 300
    judge: Callable[[str], tuple[Tally, str]] = lambda text: (tally.from_tap(text), text)


@dataclass(frozen=True)
class Source:
    """A test's file, and the `test-OPTION: WORD...` lines in it."""

    path: Path
    options: dict[str, list[str]]

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.stem.removesuffix('_test')}"

    def runs_on(self, kernel: kernels.Kernel) -> bool:
        if self.path.parent.name == "sudokuctl":
            default = kernel.name == kernels.STOCK
        elif "long" in self.options:
            default = kernel.role == "debug"
        else:
            default = kernel.name != "uml"
        names = self.options.get("kernels", ["default"])
        return kernel.role in names or (default and "default" in names)


def sources() -> Iterator[Source]:
    for directory in DIRECTORIES:
        for path in sorted((host.ROOT / directory).glob("*_test.*")):
            if path.suffix not in (".sh", ".c"):
                continue
            lines = re.findall(r"^[ #*/]+test-(\w+): *(.*?) *(?:\*/)?$", path.read_text(), re.M)
            options = {option: words.split() for option, words in lines}
            if unknown := set(options) - OPTIONS:
                raise host.Error(f"{path}: unknown option test-{unknown.pop()}")
            if unknown := set(options.get("kernels", ())) - {"default", *kernels.RECIPES}:
                raise host.Error(f"{path}: unknown kernel {unknown.pop()}")
            yield Source(path, options)


def compile_test(path: Path, arch: str) -> Path:
    if not path.is_relative_to(host.ROOT / "tests/device"):
        return programs.build([path], arch)
    helpers = sorted((host.ROOT / "tests/device/lib").glob("*.c"))
    return programs.build([path, *helpers], arch, ["-isystem", str(kernels.tools() / SELFTESTS)])


def prepare(source: Source, arch: str, suffix: str = "") -> Test:
    options, path = source.options, source.path
    files = {}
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


def find(kernel: kernels.Kernel, group: str, only: str = "", long: bool = False) -> Iterator[Test]:
    """The tests in tests/GROUP for a kernel. Asking for a long one by name is enough to get it."""
    for source in sources():
        wanted = only in source.name if only else long or "long" not in source.options
        if wanted and source.path.parent.name == group and source.runs_on(kernel):
            yield prepare(source, kernel.arch)
            if "compat" in source.options and kernel.has("IA32_EMULATION"):
                yield prepare(source, "i386", "-32bit")


class Follower:
    """Judges each test as soon as its output is complete."""

    def __init__(self, label: str, tests: Sequence[Test]) -> None:
        self.label = label
        self.waiting = list(tests)
        self.pending = b""
        self.total = Tally()

    def feed(self, data: bytes) -> None:
        self.pending += data
        while self.waiting and (end := END.search(self.pending)):
            test = self.waiting.pop(0)
            counted, text = test.judge(self.pending[: end.start()].decode(errors="replace"))
            self.pending = self.pending[end.end() :]
            status, seconds = int(end[1]), int(end[2])
            if status and seconds >= test.timeout:
                counted.failures.append(f"it took over {test.timeout} s")
            elif status and not counted.failures:
                counted.failures.append(f"it ended with status {status}")
            self.total += tally.report(f"{self.label} {test.name}", counted, text, seconds)

    def finish(self, result: vm.Result) -> Tally:
        """The kernel's own verdict counts as one more test."""
        text = (self.pending + result.stderr).decode(errors="replace")
        counted = Tally(failures=[f"{test.name} did not finish" for test in self.waiting])
        if result.trouble:
            counted.failures.append(result.trouble)
            text += result.report()
        elif result.status:
            counted.failures.append("the module leaked memory or did not unload")
        else:
            counted.passed = 1
        return self.total + tally.report(f"{self.label} kernel log", counted, text)


def boot(name: str, tests: Sequence[Test], cpu: str = "", append: str = "") -> Tally:
    """Run tests in one guest."""
    kernel = kernels.get(name)
    module.build(kernel, strict=True)
    if kernel.role in SANITIZED:
        tests = [replace(test, timeout=test.timeout * SANITIZER_SLOWDOWN) for test in tests]
    files = {d: host.ROOT / d for d in DIRECTORIES if (host.ROOT / d).exists()}
    script = [f"export TEST_KERNEL={kernel.role}"]
    for test in tests:
        arguments = [test.name, str(test.timeout), test.directory, test.command]
        script.append(shlex.join(["/harness/run-test", *arguments]))
    script.append("/harness/finish")
    tool = host.ROOT / "build/sudokuctl"
    guest = vm.Guest(
        kernel=name,
        load=False,
        files={**files, **{k: v for test in tests for k, v in test.files.items()}},
        programs=[tool] if kernel.arch == host.ARCH and tool.exists() else [],
        packages=sorted({package for test in tests for package in test.packages}),
        cpus=max(2 if kernel.role in SANITIZED else 1, *(test.cpus for test in tests)),
        # With a thread for each CPU, QEMU 7 can crash a kernel that patches its own code.
        in_turn=kernel.has("JUMP_LABEL"),
        memory_mb=2048 if kernel.has("KASAN") else 1024,
        cpu=cpu,
        append=append,
        timeout=600 + sum(test.timeout for test in tests),
    )
    follower = Follower(" ".join(filter(None, [name, cpu, append])), tests)
    return follower.finish(vm.run(guest, "\n".join(script), follower.feed))
