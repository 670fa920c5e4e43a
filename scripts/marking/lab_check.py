# SPDX-License-Identifier: GPL-2.0
"""Boot a copy of the sources, and say whether a lab's bug is gone and the device still works.

The checks and the build flags come from the project, so nothing in the copy can change them.
"""

import hashlib
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

from kernels import catalog, module, stack
from machine import kunit, oops, tap, vm
from system import cache, host

from . import bugs, lab_build, sources
from .labs import SUITE, Lab
from .sources import Builder, Files, Refusal

SECONDS = 900
AFTER_REPORT_SECONDS = 15  # for the details of a leak
NEXT = "# Does the device still work?"
CHECKSUMS = host.ROOT / "labs/checks.sha256"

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


def version() -> str:
    return cache.key(CHECKSUMS.read_bytes())


def edited_checks() -> list[str]:
    listed = re.findall(r"^(\w{64})  (.+)", CHECKSUMS.read_text(), re.M)
    digests = {name: hashlib.sha256((host.ROOT / name).read_bytes()) for _, name in listed}
    return [name for digest, name in listed if digests[name].hexdigest() != digest]


def guest_for(lab: Lab, tree: Path = host.ROOT) -> vm.Guest:
    programs = sorted(set(lab.directory.glob("*.c")) - set(lab.suites))
    return vm.Guest(
        kernel=lab.kernel,
        tree=tree,
        files={
            "lib": host.ROOT / "tests/device/lib",
            "check.sh": lab.directory / "check.sh",
            "works.sh": host.ROOT / "labs/works.sh",
        },
        programs=[*programs, host.ROOT / "labs/races.c"] if lab.races else programs,
        packages=lab.packages,
        memory_mb=512,
        timeout=SECONDS,
    )


def run_until_report(guest: vm.Guest, script: str) -> vm.Result:
    """lockdep lets the kernel go on, perhaps into the very deadlock that it foretold."""
    with vm.start(guest, script) as running:
        watcher = oops.Watcher(running.directory / "console")
        while not host.finished(running.process, 0.2):
            if watcher.take():
                running.deadline = time.monotonic() + AFTER_REPORT_SECONDS
                break
        return running.wait()


def run_checks(lab: Lab, built: module.Module) -> Mark:
    host.say(f"Checking it in a VM, on the {lab.kernel} kernel")
    script = SCRIPT + (SCAN if lab.leak_scan else "") + "rmmod sudoku"
    result = run_until_report(replace(guest_for(lab), built=built), script)
    output = (result.stdout + result.stderr).decode(errors="replace")
    leaks = result.files.get("leaks", b"").decode(errors="replace")
    log = result.log + leaks
    if report := oops.explain(leaks or log, built, catalog.get(lab.kernel)):
        before = oops.TROUBLE.split(log, maxsplit=1)[0]
        raced = "races: begun" in before and "races: over" not in before
        return Mark(f"the kernel reports a bug{' when tasks race' * raced}", report, log)
    if result.trouble:
        return Mark(result.trouble, output, log)
    own, _, common = output.partition(NEXT)
    if failures := tap.failures(tap.parse(own)):
        return Mark(f"this check fails: {failures[0]}", own, log)
    if failures := tap.failures(tap.parse(common)):
        return Mark(f"the change broke the device. This check fails: {failures[0]}", common, log)
    return Mark("the module does not unload" if result.status else "", output, log)


def run_suite(lab: Lab, built: module.Module) -> Mark:
    guest = vm.Guest(kernel=lab.kernel, built=built, timeout=SECONDS)
    result = vm.run(guest, "insmod sudoku_kunit.ko")
    if result.trouble or result.status:
        raise Refusal(f"the KUnit suite did not run to its end:\n{result.report()}")
    cases, text = kunit.parse(result.log)
    text = re.sub(r"(?<= at )/\S+/(?=tests/kunit/)", "", text)
    if "EXPECTATION FAILED" in text or "ASSERTION FAILED" in text:
        return Mark(f"a KUnit case fails: {tap.failures(cases)[0]}", text, result.log)
    if tap.failures(cases):
        raise Refusal(f"the KUnit suite did not run properly:\n{text}")
    return Mark("", text, result.log)


def check_suite(lab: Lab, files: Files, builder: Builder) -> Mark:
    """The copy's tests must tell our module with the bug from ours without it."""
    suite = {name: content for name, content in files.items() if name.startswith(f"{SUITE}/")}

    def on_ours(edits: list[bugs.Edit]) -> Mark:
        ours = {str(name): file.read_bytes() for name, file in lab.sources.items()}
        ours |= {name: text.encode() for name, text in bugs.edited(host.ROOT, edits).items()}
        ours |= {old: ours[new] for old, new in MOVED_HEADERS.items()}
        return run_suite(lab, lab_build.build(lab, ours | suite, builder, "reference"))

    host.say("The KUnit cases pass. Running them against a module with the bug")
    if not (buggy := on_ours(lab.bug)).fault:
        return replace(buggy, fault="no KUnit case fails on the module with the bug")
    if (right := on_ours([])).fault:
        fault = "a KUnit case fails on the project's own module too, so it tests something else"
        return replace(right, fault=fault)
    return Mark()


def check_stack(built: module.Module) -> Mark:
    """A recursion that survives this input need not survive the next."""
    try:
        stack.check(built.directory)
    except host.Error as error:
        return Mark("the check of the call graph fails", str(error))
    return Mark()


def examine(lab: Lab, files: Files, builder: Builder) -> Mark:
    sources.refuse_silencers(files)
    built = lab_build.build(lab, files, builder)
    if built.warnings:
        host.say(built.warnings)
    if lab.suites:
        own = run_suite(lab, built)
        if (found := own if own.fault else check_suite(lab, files, builder)).fault:
            return found
    found = run_checks(lab, built)
    if not found.fault and lab.review:
        lab.review(files)
    if not found.fault and lab.kernel == catalog.STOCK and (deep := check_stack(built)).fault:
        return deep
    return found


def judge(lab: Lab, files: Files, builder: Builder) -> Mark:
    if edited := edited_checks():
        raise host.Error(
            f"{edited[0]} has been edited. It is the driver that needs mending: put that file "
            "back. A teacher who means it must update labs/checks.sha256; see labs/README.md"
        )
    try:
        found = examine(lab, files, builder)
    except Refusal as refusal:
        fault, _, report = str(refusal).partition("\n")
        return Mark(fault.rstrip(":"), report)
    if found.fault and b"SANITIZE" in files.get("Kbuild", b""):
        return replace(found, fault=f"{found.fault}. The copy's Kbuild cannot turn a sanitizer off")
    return found


def mark(lab: Lab, tree: Path, strict: bool = False) -> Mark:
    with sources.own_builder(strict) as builder:
        return judge(lab, sources.read(tree), builder)
