# SPDX-License-Identifier: GPL-2.0
"""Shows the kernel's reports as they come, and answers the guest's reload and modprobe."""

import dataclasses
import select
import shutil
import socket
import threading
from contextlib import suppress
from pathlib import Path

from kernels import catalog, module
from machine import card, initramfs, loading, oops, vm
from system import host

from . import terminal

LOADED = "loaded"  # in a guest's directory: a copy of the modules that it has now


class Attendant(threading.Thread):
    def __init__(self, guest: vm.Guest, running: vm.Running) -> None:
        super().__init__(daemon=True)
        self.guest, self.running = guest, running
        self.kernel = catalog.get(guest.kernel)
        self.watcher = oops.Watcher(running.directory / "console")
        self.card_log = (running.directory / card.LOG).open()
        self.next = running.built
        self.loaded = self.keep(running.built, LOADED)
        self.dismissed = threading.Event()
        (running.sockets / "reports").touch()

    def keep(self, built: module.Module, name: str) -> module.Module:
        """A report's addresses are those of the loaded files, which the next build replaces."""
        folder = self.running.directory / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        files = tuple(Path(shutil.copy(file, folder)) for file in built.files)
        return dataclasses.replace(built, files=files)

    def show(self, text: str) -> None:
        host.say(text)
        with (self.running.sockets / "reports").open("a") as for_joiners:
            print(text, file=for_joiners)

    def show_reports(self, at_once: bool = False) -> None:
        for complaint in card.complaints(self.card_log.read())[: oops.MAX_REPORTS]:
            self.show(f"The card complains: {complaint}")
        for report in self.watcher.take(at_once):
            self.show(f"\n{oops.explain(report, self.loaded, self.kernel).rstrip()}\n")

    def rebuild(self) -> initramfs.Files:
        built = module.build(self.kernel, self.guest.tree, self.guest.variables, quiet=True)
        self.next = self.keep(built, "next")
        files = loading.files(self.kernel, built, self.guest.modules)
        return {"output": loading.lines(built.warnings.splitlines()), **files}

    def find(self, name: str) -> initramfs.Files:
        if not (names := loading.known_as(self.kernel, name)):
            advice = "" if self.kernel.name == "generic" else "; KERNEL=generic has the most"
            raise host.Error(
                f"modprobe: the {self.kernel.name} kernel has no module {name}{advice}"
            )
        return {"output": b"", **loading.drivers(self.kernel, names, "modules")}

    def answer(self, request: str) -> bytes:
        """An archive, in which the file `output` has what to tell the user."""
        if request == "unloaded":
            self.show_reports(at_once=True)  # the last ones about the old module
            self.loaded = self.keep(self.next, LOADED)
            return b""
        try:
            files = self.rebuild() if request == "build" else self.find(request.partition(" ")[2])
        except (host.Error, OSError) as error:
            files = {"output": f"{error}\n".encode(errors="replace")}
        return initramfs.packed(files)

    def serve(self, port: socket.socket) -> None:
        while not self.dismissed.is_set():
            self.show_reports()
            if select.select([port], [], [], 0.05)[0]:
                if not (request := port.recv(4096)):
                    return
                reply = self.answer(request.decode(errors="replace").strip())
                port.sendall(b"%d\n%s" % (len(reply), reply))

    def run(self) -> None:
        with suppress(OSError), terminal.connect(self.running.sockets / "attendant") as port:
            self.serve(port)
        while not self.dismissed.wait(0.05):  # User Mode Linux has no ports
            self.show_reports()

    def dismiss(self) -> None:
        self.dismissed.set()
        self.join(5)
        self.show_reports(at_once=True)
        self.card_log.close()
