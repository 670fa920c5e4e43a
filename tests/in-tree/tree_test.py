# SPDX-License-Identifier: GPL-2.0
"""make test-in-tree: put the driver into a copy of the kernel's source, and use its tools there.

The copy and its build directories stay in the cache, so a second run builds only what changed.
"""

import re
import shutil
import subprocess
import sys

import pytest
import selftests

from install import in_tree
from install.in_tree import DRIVER
from kernels import catalog
from machine import kunit, oops, tap, vm
from system import cache, host, packages

pytestmark = pytest.mark.xdist_group("in-tree")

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
        link = ["--link"] if catalog.source().stat().st_dev == tree.parent.stat().st_dev else []
        host.run(["cp", "--archive", *link, catalog.source(), partial], "Copying the source")
        partial.rename(tree)


def refuse_warnings(output, build):
    """make would not repeat a warning for a file that it has built, so those files go."""
    if warnings := re.findall(rf".*(?:{DRIVER}.*warning:|WARNING:.*{DRIVER}).*", output):
        shutil.rmtree(build / DRIVER, ignore_errors=True)
        shutil.rmtree(build / "kselftest", ignore_errors=True)
        raise host.Error("\n".join(["the build warns:", *warnings]))


def test_built_in(tree, report):
    """CONFIG_SUDOKU=y, with nothing but what kunit.py and our .kunitconfig ask for."""
    build = tree.with_name("builtin")
    with cache.scratch() as directory, (directory / "log").open("w+", errors="replace") as log:
        results = directory / "results.json"
        command = [sys.executable, "-B", "tools/testing/kunit/kunit.py", "run"]
        command += ["--kunitconfig", DRIVER, f"--build_dir={build}", f"--json={results}"]
        command += ["--timeout=1800"]
        with host.spawn(command, stdout=log, stderr=subprocess.STDOUT, cwd=tree) as process:
            while not host.finished(process, 60):
                host.say("kunit.py is still building or running; the first time takes minutes")
        log.seek(0)
        cases, output = kunit.judge(results, process.returncode, log.read())
    report(cases, output)
    refuse_warnings(output, build)
    console = (build / "test.log").read_text(errors="replace")
    assert not oops.headline(NOT_OURS.sub("", console)), f"see {build}/test.log"
    sources = "".join(file.read_text() for file in (host.ROOT / "tests/kunit").glob("*.c"))
    ran = {case.name.split(".")[0] for case in cases}
    assert set(re.findall(r'^\t\.name = "(sudoku\w+)"', sources, re.M)) <= ran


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


def install_selftests(tree, build, target):
    packages.require("rsync")
    make = ["make", "-s", f"-j{host.JOBS}", "-C", tree / in_tree.SELFTESTS, f"O={build}"]
    make += [f"TARGETS={DRIVER}", f"INSTALL_PATH={target}", "USERLDFLAGS=-static", "install"]
    refuse_warnings(host.run(make, "Building the kselftest collection"), build)


def judge_selftests(output, report):
    """run_kselftest.sh prints each test's own TAP as comments, and then a verdict on it."""
    verdict = rf"^(ok|not ok) \d+ selftests: {DRIVER}: (\w+)(.*)"
    expected = {s.name.removeprefix("device/") for s in selftests.sources() if is_selftest(s)}
    start = 0
    for found in re.finditer(verdict, output, re.M):
        text = re.sub(r"^(# |.*\n)", "", output[start : found.start()], flags=re.M)
        cases, start = tap.parse(text), found.end()
        report([case._replace(name=f"{found[2]} {case.name}") for case in cases], text)
        assert (found[1] == "ok") != bool(tap.failures(cases)), f"kselftest disagrees: {found[0]}"
        # These two need the debug kernel and the harness's own VM.
        assert found[2] in ("faults", "sudo") or any(case.outcome == "passed" for case in cases)
        expected.discard(found[2])
    assert not expected, f"these did not run:\n{output[start:]}"


def is_selftest(source):
    return source.path.parent.name == "device" and not source.is_long


def test_as_a_module_under_kselftest(tree, report):
    """As on a machine that is not ours: with kmod's tools, and the module where it belongs."""
    build, kernel = tree.with_name("module"), catalog.get("uml")
    as_module(tree, build, kernel)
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
    judge_selftests(result.stdout.decode(errors="replace"), report)
    result.check()


@pytest.fixture
def tree():
    if host.ARCH != "amd64":
        pytest.skip("User Mode Linux needs x86-64")
    packages.require("bc", "bison", "flex")
    with cache.locked("in-tree") as entry:
        entry.mkdir(exist_ok=True)
        copy_source(copy := entry / catalog.source().name)
        host.run(["make", "in-tree", f"KERNEL={copy}"], cwd=host.ROOT)
        yield copy
