# SPDX-License-Identifier: GPL-2.0
"""Serve a folder of the host to a QEMU guest, with virtiofsd."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from . import cache, debian, host, kernels

# The virtiofsd of Debian 12 and Ubuntu 22.04 needs root. This one runs on any host, with
# its own libraries.
SUITE = "trixie"
PACKAGES = ("virtiofsd", "libc6", "libgcc-s1", "libcap-ng0", "libseccomp2")
ALICE = 1000


def supported(kernel: kernels.Kernel) -> bool:
    return kernel.has("VIRTIO_FS") or kernel.has("UML")


def server() -> list[str]:
    """The command that starts virtiofsd."""

    def fill(root: Path) -> None:
        with debian.archive(host.ARCH, SUITE) as archive:
            archive.unpack(PACKAGES, root, "virtiofsd, for the shared folder")

    root = cache.once(f"virtiofsd/{host.ARCH}", fill)
    libraries = root / "usr/lib" / kernels.ARCHES[host.ARCH].triplet
    (loader,) = libraries.glob("ld-linux-*")
    return [str(loader), "--library-path", str(libraries), f"{root}/usr/libexec/virtiofsd"]


@contextmanager
def serving(folder: Path, kernel: kernels.Kernel, log: BinaryIO) -> Iterator[int]:
    """Give a descriptor for QEMU, of a socket that is connected to the server."""
    if not supported(kernel):
        raise host.Error(f"the {kernel.name} kernel needs CONFIG_VIRTIO_FS to share a folder")
    # Its sandboxes need privileges. With no cache, an edit on the host shows at once.
    command = [*server(), f"--shared-dir={folder}", "--sandbox=none", "--cache=never"]
    command += ["--log-level=error", "--rlimit-nofile=0"]
    for kind, ours in (("uid", os.geteuid()), ("gid", os.getegid())):
        # Our files are alice's in the guest, and whatever anyone makes there is ours.
        command += [f"--translate-{kind}=host:{ours}:{ALICE}:1"]
        command += [f"--translate-{kind}=squash-guest:0:{ours}:{2**32 - 1}"]
    with (
        host.socket_folder() as private,
        socket.socket(socket.AF_UNIX) as listener,
        socket.socket(socket.AF_UNIX) as client,
    ):
        listener.bind(f"{private}/virtiofs")
        listener.listen()
        client.connect(listener.getsockname())
        fd = listener.fileno()
        with host.spawn([*command, f"--fd={fd}"], pass_fds=[fd], stdout=log, stderr=log):
            listener.close()  # so that QEMU notices if the server dies
            yield client.fileno()
