# SPDX-License-Identifier: GPL-2.0
"""A VM that a person works in: it can be joined, it reloads, and its reports show at once."""

import dataclasses
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kernels import catalog, module
from machine import card, hardware, kunit, oops, tap, vm
from system import host

from . import terminal
from .attendant import Attendant

PACKAGES = ("strace",)
LOG = host.ROOT / "build/vm.log"
CARD_LOG = host.ROOT / "build/card.log"
OUT = host.ROOT / "build/out"

# For the start of a script. It serves every terminal but the first.
JOINERS = f"""
    for n in {" ".join(map(str, hardware.TERMINALS[1:]))}; do
        while [ -e /run/host/size$n ] && /harness/terminal $n; do :; done &
    done >/dev/null 2>&1
    disown -a
"""


def build_client() -> None:
    host.run(["make", f"-j{host.JOBS}", "tools"], cwd=host.ROOT)


def with_client(guest: vm.Guest) -> vm.Guest:
    """Our own driver comes with sudokuctl, which must have been built."""
    if not module.is_sudoku(guest.tree) or catalog.get(guest.kernel).arch != host.ARCH:
        return guest
    return dataclasses.replace(guest, programs=[host.ROOT / "build/sudokuctl", *guest.programs])


@contextmanager
def start(guest: vm.Guest, script: str, joinable: bool = True) -> Iterator[vm.Running]:
    """vm.start(), with an attendant."""
    packages = [*guest.packages, *PACKAGES]
    guest = dataclasses.replace(guest, packages=packages, log=guest.log or LOG, card_log=CARD_LOG)
    in_qemu = not catalog.get(guest.kernel).has("UML")
    if in_qemu:
        guest = dataclasses.replace(guest, files={**guest.files, "/harness/attended": b""})
    if joinable and in_qemu:
        # The examples of our own manual make files, which are better kept out of the checkout.
        script = f"cd {'/work' if guest.tree == host.ROOT else '/host'}{JOINERS}{script}"
    with ExitStack() as stack:
        running = stack.enter_context(vm.start(guest, script))
        attendant = Attendant(guest, running)
        attendant.start()
        stack.callback(attendant.dismiss)
        if joinable and in_qemu:
            stack.enter_context(terminal.joinable(running.sockets))
        yield running


def run(guest: vm.Guest, script: str, joinable: bool = True) -> vm.Result:
    """Run a script, with its output as ours."""
    with start(guest, script, joinable) as running:
        return running.wait(vm.relay(sys.stdout), vm.relay(sys.stderr))


def check(result: vm.Result, log: Path = LOG) -> None:
    """Raise the trouble with a guest whose reports have been shown, or a KUnit case that failed."""
    if oops.TROUBLE.search(result.log):
        loading = re.search(r"Modules linked in:.* (\w+)\(\w*\+\)", result.log)
        advice = f"{loading[1]} was loading. LOAD='NAME...' can leave it out.\n" if loading else ""
        raise host.Error(f"{result.trouble}\n{advice}The whole log is in {log}")
    if card.complaints(result.card_log):
        raise host.Error(f"{result.trouble}\nAll that the card saw is in {CARD_LOG}")
    if result.trouble:
        raise host.Error(result.report())
    if kunit.has_results(result.log):
        cases, text = kunit.parse(result.log)
        if failures := tap.failures(cases):
            host.say(re.sub(r"(?m)^\[PASSED\].*\n", "", text).rstrip())
            raise host.Error(f"KUnit fails: {', '.join(failures)}")
