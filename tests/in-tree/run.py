# SPDX-License-Identifier: GPL-2.0
"""make test-in-tree: put the driver into a copy of the kernel's source, and use its tools there.

The copy and its build directories stay in the cache, so a second run builds only what changed.
"""

import re
import shutil
import subprocess
import sys
import time
from functools import partial

from harness import cache, device, host, in_tree, junit, kernels, kunit, packages, tally, vm
from harness.in_tree import DRIVER

# kunit.py gives User Mode Linux a PCI bus with no device ID, and it warns of that at boot.
NOT_OURS = re.compile(r"WARNING: [^\n]*um_pci_init.*?end trace", re.S)

BOOT = f"""
    set -e
    modules=/lib/modules/$(uname -r)
    rm -rf /work/*.ko "$modules"
    install -D /in-tree/sudoku.ko "$modules/kernel/{DRIVER}/sudoku.ko"
    depmod 2>/dev/null
    [ "$(modinfo -F intree sudoku)" = Y ]
    /in-tree/kselftest/run_kselftest.sh --collection {DRIVER}
    /harness/finish
"""


def copy_source(tree):
    """With hard links, which cost nothing: make in-tree replaces the files that it edits."""
    if not tree.exists():
        partial = tree.with_name("partial")
        shutil.rmtree(partial, ignore_errors=True)
        link = ["--link"] if kernels.source().stat().st_dev == tree.parent.stat().st_dev else []
        host.run(["cp", "--archive", *link, kernels.source(), partial], "Copying the source")
        partial.rename(tree)


def refuse_warnings(output, build):
    """make would not repeat a warning for a file that it has built, so those files go."""
    if warnings := re.findall(rf".*(?:{DRIVER}.*warning:|WARNING:.*{DRIVER}).*", output):
        shutil.rmtree(build / DRIVER, ignore_errors=True)
        shutil.rmtree(build / "kselftest", ignore_errors=True)
        raise host.Error("\n".join(["the build warns:", *warnings]))


def built_in(tree, build):
    """CONFIG_SUDOKU=y, with nothing but what kunit.py and our .kunitconfig ask for."""
    start = time.monotonic()
    with cache.scratch() as directory, (directory / "log").open("w+", errors="replace") as log:
        report = directory / "results.json"
        command = [sys.executable, "-B", "tools/testing/kunit/kunit.py", "run"]
        command += ["--kunitconfig", DRIVER, f"--build_dir={build}", f"--json={report}"]
        command += ["--timeout=1800"]
        with host.spawn(command, stdout=log, stderr=subprocess.STDOUT, cwd=tree) as process:
            while not host.finished(process, 60):
                host.say("kunit.py is still building or running; the first time takes minutes")
        log.seek(0)
        counted, output = kunit.judge(report, process.returncode, log.read())
    refuse_warnings(output, build)
    console = (build / "test.log").read_text(errors="replace")
    if trouble := vm.TROUBLE.search(NOT_OURS.sub("", console)):
        counted += tally.failure(f"the kernel reports: {trouble[0]}; see {build}/test.log")
    sources = "".join(file.read_text() for file in (host.ROOT / "tests/kunit").glob("*.c"))
    ran = {case.name.split(".")[0] for case in counted.named}
    for suite in sorted(set(re.findall(r'^\t\.name = "(sudoku\w+)"', sources, re.M)) - ran):
        counted += tally.failure(f"no case of {suite} passed")
    return tally.report("=y kunit.py run", counted, output, time.monotonic() - start)


def as_module(tree, build, kernel):
    """CONFIG_SUDOKU=m. With our kernel's configuration, its vmlinux saves building another."""
    make = ["make", "-s", f"-j{host.JOBS}", "-C", tree, f"O={build}", *kernel.variables]
    build.mkdir(exist_ok=True)
    wanted = "CONFIG_SUDOKU=m\nCONFIG_SUDOKU_KUNIT_TEST=m\n"
    (build / ".config").write_text((kernel.build / ".config").read_text() + wanted)
    (build / "vmlinux.o").unlink(missing_ok=True)
    (build / "vmlinux.o").symlink_to(kernel.build / "vmlinux.o")  # for its exported symbols
    for stale in (build / DRIVER).rglob("*.ko"):
        stale.unlink()
    output = host.run([*make, "olddefconfig", "modules"], "Building it as a module")
    refuse_warnings(output, build)
    for name in ("sudoku.ko", "tests/kunit/sudoku_kunit.ko"):
        if not (build / DRIVER / name).exists():
            raise host.Error(f"make modules did not build {name}")
    return tally.report("=m build", tally.Tally(passed=1))


def install_selftests(tree, build, target):
    packages.require("rsync")
    make = ["make", "-s", f"-j{host.JOBS}", "-C", tree / in_tree.SELFTESTS, f"O={build}"]
    make += [f"TARGETS={DRIVER}", f"INSTALL_PATH={target}", "USERLDFLAGS=-static", "install"]
    refuse_warnings(host.run(make, "Building the kselftest collection"), build)


def judge_selftests(output):
    """run_kselftest.sh prints each test's own TAP as comments, and then a verdict on it."""
    verdict = rf"^(ok|not ok) \d+ selftests: {DRIVER}: (\w+)(.*)"
    expected = {s.name.removeprefix("device/") for s in device.sources() if is_selftest(s)}
    total, start = tally.Tally(), 0
    for found in re.finditer(verdict, output, re.M):
        text = re.sub(r"^(# |.*\n)", "", output[start : found.start()], flags=re.M)
        counted, start = tally.from_tap(text), found.end()
        if (found[1] == "ok") == bool(counted.failures):
            counted += tally.failure(f"kselftest disagrees with the test: {found[0]}")
        # These two need the debug kernel and the harness's own VM.
        if not counted.passed and found[2] not in ("faults", "sudo"):
            counted += tally.failure("none of it passed")
        total += tally.report(f"kselftest {found[2]}", counted, text)
        expected.discard(found[2])
    if expected:
        missing = tally.Tally(failures=[f"{name} did not run" for name in sorted(expected)])
        total += tally.report("kselftest", missing, output[start:])
    return total


def is_selftest(source):
    return source.path.parent.name == "device" and "long" not in source.options


def selftests(tree, build, kernel):
    """As on a machine that is not ours: with kmod's tools, and the module where it belongs."""
    total = as_module(tree, build, kernel)
    with cache.scratch() as installed:
        install_selftests(tree, build, installed)
        files = {
            "/in-tree/kselftest": installed,
            "/in-tree/sudoku.ko": build / DRIVER / "sudoku.ko",
        }
        guest = vm.Guest(
            kernel=kernel.name, load=False, files=files, packages=["kmod"], timeout=3600
        )
        host.say("Running run_kselftest.sh in a VM")
        result = vm.run(guest, BOOT)
    total += judge_selftests(result.stdout.decode(errors="replace"))
    return total + tally.guarded("kselftest kernel log", partial(kernel_log, result))()


def kernel_log(result):
    result.check()
    return tally.report("kselftest kernel log", tally.Tally(passed=1))


def main():
    junit.begin()
    if host.ARCH != "amd64":
        tally.report("in-tree", tally.Tally(skipped=1), "# SKIP User Mode Linux needs x86-64")
        print(tally.Tally(skipped=1))
        return 0
    kernel = kernels.get("uml")
    packages.require("bc", "bison", "flex")
    with cache.locked("in-tree") as entry:
        entry.mkdir(exist_ok=True)
        tree = entry / kernels.source().name
        copy_source(tree)
        host.run(["make", "in-tree", f"KERNEL={tree}"], cwd=host.ROOT)
        steps = {
            "=y": partial(built_in, tree, entry / "builtin"),
            "=m": partial(selftests, tree, entry / "module", kernel),
        }
        return tally.conclude([tally.guarded(name, step)() for name, step in steps.items()])


if __name__ == "__main__":
    host.main(main)
