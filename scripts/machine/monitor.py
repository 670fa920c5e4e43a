# SPDX-License-Identifier: GPL-2.0
"""Tell a running QEMU what to do, in its protocol QMP."""

import json
import socket
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from system import host


class Monitor:
    def __init__(self, connection: socket.socket, sockets: Path) -> None:
        self.connection, self.replies = connection, connection.makefile("rb")
        self.migration = sockets / "migration"
        self.ask("qmp_capabilities")
        # The guest's memory is ours to copy, which is quicker than QEMU's way.
        ignore_memory = {"capability": "x-ignore-shared", "state": True}
        self.ask("migrate-set-capabilities", capabilities=[ignore_memory])

    def ask(self, command: str, fds: Sequence[int] = (), **arguments: object) -> Any:
        request = json.dumps({"execute": command, "arguments": arguments}).encode()
        socket.send_fds(self.connection, [request], fds)
        for reply in map(json.loads, self.replies):
            if "error" in reply:
                raise host.Error(f"QEMU refuses {command}: {reply['error']['desc']}")
            if "return" in reply:
                return reply["return"]
        raise ConnectionResetError("QEMU has ended")

    def save_devices(self) -> bytes:
        """Returns their state, or nothing if QEMU cannot save it. The guest is left stopped."""
        self.migration.unlink(missing_ok=True)
        with socket.create_server(str(self.migration), family=socket.AF_UNIX) as listener:
            try:
                self.ask("migrate", uri=f"unix:{self.migration}")
            except host.Error:
                return b""
            with listener.accept()[0] as connection, connection.makefile("rb") as stream:
                devices = stream.read()
        while (status := self.ask("query-migrate")["status"]) not in ("completed", "failed"):
            host.pause(0.002)
        return devices if status == "completed" else b""

    def restore_devices(self, devices: bytes) -> None:
        """The guest goes on by itself after this."""
        self.ask("migrate-incoming", uri=f"unix:{self.migration}")
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(self.migration))
            connection.sendall(devices)

    def plug(self, name: str, connection: int, **device: object) -> None:
        """Add a device that talks to another program, through this connected socket."""
        self.ask("getfd", [connection], fdname=name)
        address = {"type": "fd", "data": {"str": name}}
        backend = {"type": "socket", "data": {"addr": address, "server": False}}
        self.ask("chardev-add", id=name, backend=backend)
        self.ask("device_add", (), chardev=name, **device)
