# SPDX-License-Identifier: GPL-2.0
"""Boot a copy of the sources, and say whether a lab's bug is gone and the device still works.

The checks come from the project, so nothing in the copy can change them.
"""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness import cache, host, kernels, kunit, module, oops, stack, tally, vm

from . import bugs
from .labs import SUITE, Lab

SECONDS = 900
NEXT = "# Does the device still work?"

# The tests in a copy from release 1.0.0 include these headers by their names of that time.
MOVED_HEADERS = {"sudoku_grid.h": "solver/grid.h", "sudoku_compat.h": "compat/kernel.h"}

SCRIPT = f"""
    set -e
    export TMPDIR=/tmp
    run() {{
        bash "$1" 2>&1 | tee /tmp/results
        ! grep -q '^not ok' /tmp/results
    }}
    run check.sh
    echo '{NEXT}'
    run works.sh
"""

# This comes before the unload, while the kernel still knows the module's function names.
# kmemleak reports only what is five seconds old, and was the same in two scans.
SCAN = """
    echo scan >/sys/kernel/debug/kmemleak
    sleep 5
    echo scan >/sys/kernel/debug/kmemleak
    cat /sys/kernel/debug/kmemleak >/out/leaks
"""


@dataclass(frozen=True)
class Mark:
    fault: str = ""  # one sentence; empty for a pass
    report: str = ""  # what the kernel or the checks printed
    log: str = ""  # all that the kernel printed


def guest_for(lab: Lab, tree: Path) -> vm.Guest:
    return vm.Guest(
        kernel=lab.kernel,
        tree=tree,
        variables=[module.KUNIT] if lab.suites else [],
        files={
            "lib": host.ROOT / "tests/device/lib",
            "check.sh": lab.directory / "check.sh",
            "works.sh": host.ROOT / "labs/works.sh",
        },
        programs=sorted(set(lab.directory.glob("*.c")) - set(lab.suites)),
        packages=lab.packages,
        memory_mb=512,
        timeout=SECONDS,
    )


def run_checks(lab: Lab, tree: Path) -> Mark:
    guest = guest_for(lab, tree)
    host.say(f"Checking it in a VM, on the {lab.kernel} kernel")
    result = vm.run(guest, SCRIPT + (SCAN if lab.leak_scan else "") + "rmmod sudoku")
    output = (result.stdout + result.stderr).decode(errors="replace")
    leaks = result.files.get("leaks", b"").decode(errors="replace")
    log = result.log + leaks
    if oops.excerpt(leaks or log):
        kernel = kernels.get(lab.kernel)
        report = oops.explain(leaks or log, module.build(kernel, tree, guest.variables), kernel)
        return Mark("the kernel reports a bug", report, log)
    if result.trouble:
        return Mark(result.trouble, output, log)
    own, _, common = output.partition(NEXT)
    if failures := tally.from_tap(own).failures:
        return Mark(f"this check fails: {failures[0]}", own, log)
    if failures := tally.from_tap(common).failures:
        return Mark(f"the change broke the device. This check fails: {failures[0]}", common, log)
    return Mark("the module does not unload" if result.status else "", output, log)


def run_suite(lab: Lab, tree: Path) -> Mark:
    guest = vm.Guest(kernel=lab.kernel, tree=tree, variables=[module.KUNIT], timeout=SECONDS)
    result = vm.run(guest, "insmod sudoku_kunit.ko").check()
    counted, text = kunit.parse(result.log)
    text = re.sub(r"(?<= at )/\S+/(?=tests/kunit/)", "", text)
    if "EXPECTATION FAILED" in text or "ASSERTION FAILED" in text:
        return Mark(f"a KUnit case fails: {counted.failures[0]}", text, result.log)
    if counted.failures:
        raise host.Error(f"the KUnit suite did not run properly:\n{text}")
    return Mark("", text, result.log)


def check_suite(lab: Lab, tree: Path) -> Mark:
    """The copy's tests must pass on its own module, and fail on one with the bug."""
    own = run_suite(lab, tree)
    if own.fault:
        return own
    host.say("The KUnit cases pass. Running them against a module with the bug")
    with cache.locked(f"labs/{lab.name}-{cache.key(host.ROOT)}") as buggy:
        shutil.rmtree(buggy, ignore_errors=True)
        lab.copy_sources(buggy)
        bugs.apply(buggy, lab.bug)
        for old, new in MOVED_HEADERS.items():
            shutil.copyfile(buggy / new, buggy / old)
        shutil.copytree(tree / SUITE, buggy / SUITE, dirs_exist_ok=True)
        if run_suite(lab, buggy).fault:
            return Mark()
    return Mark("no KUnit case fails on the module with the bug", own.report, own.log)


def check_stack(lab: Lab, tree: Path) -> Mark:
    """A recursion that survives this input need not survive the next."""
    try:
        stack.check(module.build(kernels.get(lab.kernel), tree).directory)
    except host.Error as error:
        return Mark("the check of the call graph fails", str(error))
    return Mark()


def mark(lab: Lab, tree: Path) -> Mark:
    if lab.suites and (found := check_suite(lab, tree)).fault:
        return found
    found = run_checks(lab, tree)
    if not found.fault and lab.kernel == kernels.STOCK and (deep := check_stack(lab, tree)).fault:
        return deep
    return found
