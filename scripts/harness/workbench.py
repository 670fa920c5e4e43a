# SPDX-License-Identifier: GPL-2.0
"""A VM that a person works in: it can be joined, it reloads, and its reports show at once."""

import dataclasses
import io
import select
import shutil
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from . import host, initramfs, kernels, loading, machine, module, oops, terminal, vm

PACKAGES = ("strace",)
LOG = host.ROOT / "build/vm.log"
OUT = host.ROOT / "build/out"
LOADED = "loaded"  # in a guest's directory: a copy of the modules that it has now

# For the start of a script. It serves every terminal but the first.
JOINERS = f"""
    for n in {" ".join(map(str, machine.TERMINALS[1:]))}; do
        while [ -e /run/host/size$n ] && /harness/terminal $n; do :; done &
    done >/dev/null 2>&1
    disown -a
"""


def build_client() -> None:
    host.run(["make", f"-j{host.JOBS}", "tools"], cwd=host.ROOT)


def with_client(guest: vm.Guest) -> vm.Guest:
    """Our own driver comes with sudokuctl, which must have been built."""
    if not module.is_sudoku(guest.tree) or kernels.get(guest.kernel).arch != host.ARCH:
        return guest
    return dataclasses.replace(guest, programs=[host.ROOT / "build/sudokuctl", *guest.programs])


class Attendant(threading.Thread):
    """Shows the kernel's reports, and answers scripts/guest/usr/local/bin/reload."""

    def __init__(self, guest: vm.Guest, running: vm.Running) -> None:
        super().__init__(daemon=True)
        self.guest, self.running = guest, running
        self.kernel = kernels.get(guest.kernel)
        self.watcher = oops.Watcher(running.directory / "console")
        self.next = running.built
        self.loaded = self.keep(running.built, LOADED)
        self.dismissed = threading.Event()

    def keep(self, built: module.Module, name: str) -> module.Module:
        """A report's addresses are those of the loaded files, which the next build replaces."""
        folder = self.running.directory / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        files = tuple(Path(shutil.copy(file, folder)) for file in built.files)
        return dataclasses.replace(built, files=files)

    def show_reports(self, at_once: bool = False) -> None:
        for report in self.watcher.take(at_once):
            text = f"\n{oops.explain(report, self.loaded, self.kernel).rstrip()}\n"
            host.say(text)
            if self.guest.sockets:
                with (self.guest.sockets / "reports").open("a") as for_joiners:
                    print(text, file=for_joiners)

    def rebuild(self) -> bytes:
        files: initramfs.Files
        try:
            built = module.build(self.kernel, self.guest.tree, self.guest.variables, quiet=True)
            self.next = self.keep(built, "next")
            output = loading.lines(built.warnings.splitlines())
            files = {"output": output, **loading.files(self.kernel, self.next)}
        except (host.Error, OSError) as error:
            files = {"output": f"{error}\n".encode(errors="replace")}
        archive = io.BytesIO()
        initramfs.write(archive, files)
        return archive.getvalue()

    def answer(self, request: bytes) -> bytes:
        if request == b"build\n":
            return self.rebuild()
        self.show_reports(at_once=True)  # the last ones about the old module
        self.loaded = self.keep(self.next, LOADED)
        return b""

    def serve(self, port: socket.socket) -> None:
        while not self.dismissed.is_set():
            self.show_reports()
            if select.select([port], [], [], 0.05)[0]:
                if not (request := port.recv(64)):
                    return
                reply = self.answer(request)
                port.sendall(b"%d\n%s" % (len(reply), reply))

    def run(self) -> None:
        if self.guest.sockets:
            with suppress(OSError), terminal.connect(self.guest.sockets / "reload") as port:
                self.serve(port)
        while not self.dismissed.wait(0.05):
            self.show_reports()

    def dismiss(self) -> None:
        self.dismissed.set()
        self.join(5)
        self.show_reports(at_once=True)


@contextmanager
def start(guest: vm.Guest, script: str, joinable: bool = True) -> Iterator[vm.Running]:
    """vm.start(), with an attendant."""
    packages = [*guest.packages, *PACKAGES]
    guest = dataclasses.replace(guest, packages=packages, log=guest.log or LOG)
    with ExitStack() as stack:
        if joinable and not kernels.get(guest.kernel).has("UML"):
            sockets = stack.enter_context(host.socket_folder())
            (sockets / "reports").touch()
            guest = dataclasses.replace(guest, sockets=sockets)
            # The examples of our own manual make files, which are better kept out of the checkout.
            at_home = guest.share and guest.tree != host.ROOT
            script = f"cd {'/host' if at_home else '/work'}{JOINERS}{script}"
        running = stack.enter_context(vm.start(guest, script))
        if guest.sockets:
            running.await_socket(guest.sockets / f"hvc{machine.TERMINALS[-1]}")
            stack.enter_context(terminal.joinable(guest.sockets))
        attendant = Attendant(guest, running)
        attendant.start()
        stack.callback(attendant.dismiss)
        yield running


def run(guest: vm.Guest, script: str, joinable: bool = True) -> vm.Result:
    """Run a script, with its output as ours."""
    with start(guest, script, joinable) as running:
        return running.wait(vm.relay(sys.stdout), vm.relay(sys.stderr))


def verdict(result: vm.Result, log: Path = LOG) -> str:
    """The trouble with a guest whose reports have been shown."""
    if not vm.TROUBLE.search(result.log):
        return result.report()
    return f"{result.trouble}\nThe whole log is in {log}"
