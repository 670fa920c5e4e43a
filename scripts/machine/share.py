# SPDX-License-Identifier: GPL-2.0
"""Serve a folder of the host to a guest, without any .git in it: git runs its hooks on the host."""

import functools
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from kernels import catalog
from system import cache, debian, host

# The virtiofsd of Debian 12 and Ubuntu 22.04 needs root. This one runs on any host, with
# its own libraries.
SUITE = "trixie"
PACKAGES = ("virtiofsd", "libc6", "libgcc-s1", "libcap-ng0", "libseccomp2")
ALICE = 1000
# In a user namespace we may mount, and our own files belong to root.
UNSHARE = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
# For sh, with paths and then -- and a command: cover each path, and run the command.
COVER = """
    for path; do
        shift
        [ "$path" != -- ] || exec "$@"
        if [ -d "$path" ]; then mount -t tmpfs -o ro hidden "$path"
        else mount --bind -o ro /dev/null "$path"; fi
    done
"""


def supported(kernel: catalog.Kernel) -> bool:
    return kernel.has("VIRTIO_FS") or kernel.has("UML")


@functools.cache
def sandboxed() -> bool:
    """Whether the host allows the namespaces that virtiofsd's sandbox is made of."""
    try:
        host.run([*UNSHARE, "--net", "--pid", "--fork", "--mount-proc", "true"])
    except host.Error:
        return False
    return True


def git_folders(folder: Path) -> Iterator[str]:
    """Also the files of that name, which tell git where to find the folder."""
    for directory, folders, names in os.walk(folder):
        if ".git" in folders or ".git" in names:
            yield os.path.join(directory, ".git")
        folders[:] = [name for name in folders if name != ".git"]


def without_git(folder: Path) -> list[str]:
    """The start of a command line, after which the folder's .git is empty and read-only."""
    found = list(git_folders(folder))
    if ".git" in folder.resolve().parts:
        raise host.Error(f"{folder} is git's own, and is never shared")
    if sandboxed():
        return [*UNSHARE, "sh", "-ec", COVER, "sh", *found, "--"]
    if found:
        raise host.Error(
            f"this host allows no user namespace, so {found[0]} cannot be hidden from the guest. "
            "Share a folder that has no .git; see docs/workbench.md"
        )
    return []


def server() -> list[str]:
    """The command that starts virtiofsd."""

    def fill(root: Path) -> None:
        with debian.archive(host.ARCH, SUITE) as archive:
            archive.unpack(PACKAGES, root, "virtiofsd, for the shared folder")

    root = cache.once(f"virtiofsd/{host.ARCH}", fill)
    libraries = root / "usr/lib" / catalog.ARCHES[host.ARCH].triplet
    (loader,) = libraries.glob("ld-linux-*")
    return [str(loader), "--library-path", str(libraries), f"{root}/usr/libexec/virtiofsd"]


@contextmanager
def serving(folder: Path, kernel: catalog.Kernel, log: BinaryIO) -> Iterator[int]:
    """Give a descriptor for QEMU, of a socket that is connected to the server."""
    if not supported(kernel):
        raise host.Error(f"the {kernel.name} kernel needs CONFIG_VIRTIO_FS to share a folder")
    command = [*without_git(folder), *server(), f"--shared-dir={folder}"]
    command += [f"--sandbox={'namespace' if sandboxed() else 'none'}"]
    # With no cache, an edit on the host shows at once.
    command += ["--cache=never", "--log-level=error", "--rlimit-nofile=0"]
    for kind, ours in (("uid", os.geteuid()), ("gid", os.getegid())):
        # Our files are alice's in the guest, and whatever anyone makes there is ours.
        ours = 0 if sandboxed() and os.geteuid() else ours
        command += [f"--translate-{kind}=host:{ours}:{ALICE}:1"]
        command += [f"--translate-{kind}=squash-guest:0:{ours}:{2**32 - 1}"]
    with (
        host.socket_folder() as private,
        socket.create_server(f"{private}/virtiofs", family=socket.AF_UNIX) as listener,
        socket.socket(socket.AF_UNIX) as client,
    ):
        client.connect(listener.getsockname())
        fd = listener.fileno()
        with host.spawn([*command, f"--fd={fd}"], pass_fds=[fd], stdout=log, stderr=log):
            listener.close()  # so that QEMU notices if the server dies
            yield client.fileno()
