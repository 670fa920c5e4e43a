# SPDX-License-Identifier: GPL-2.0
"""Install what the host lacks: python -m system.packages PACKAGE..."""

import functools
import os
import shutil
import subprocess
import sys
import time

from . import cache, host
from .host import Error

# Packages that we want for one program. Any copy on PATH will do, on any system.
PROGRAMS = {
    "apt": "apt-get",
    "bubblewrap": "bwrap",
    "qemu-system-arm": "qemu-system-aarch64",
    "qemu-system-x86": "qemu-system-x86_64",
    "xz-utils": "xz",
    **{name: name for name in ("bc", "bison", "clang", "flex", "gcc", "gcc-12", "gdb", "make")},
}
PROGRESS_SECONDS = 15


@functools.cache
def installed() -> set[str]:
    """All that dpkg has installed. One question takes as long as one about a single package."""
    if not shutil.which("dpkg-query"):
        return set()
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"]
    lines = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    return {line.split()[1] for line in lines if line.startswith("installed ")}


def can_install() -> bool:
    """Other distributions have an apt too, but it does not look after them."""
    return bool(shutil.which("apt-get")) and "apt" in installed()


def lacks(package: str) -> bool:
    """Without apt we cannot tell of a library. The tool that misses it will say so."""
    if package in PROGRAMS:
        return not shutil.which(PROGRAMS[package])
    return can_install() and package not in installed()


def apt_get(*arguments: str) -> str:
    """Return what went wrong, or nothing."""
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "NEEDRESTART_SUSPEND=1", "apt-get"]
    command += ["-q", "-y", "-o", "DPkg::Lock::Timeout=600", "-o", "Dpkg::Use-Pty=0", *arguments]
    if os.geteuid():
        command.insert(0, "sudo")
    output, start, shown = "", time.monotonic(), 0.0
    # Not host.run(): sudo may need the terminal to ask for a password.
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        for data in process.stdout or ():
            output += (line := data.decode(errors="replace"))
            if (seconds := time.monotonic() - start) > shown + PROGRESS_SECONDS:
                host.say(f"  {seconds:4.0f} s  {line.strip()[:68]}")
                shown = seconds
    return f"status {process.returncode}:\n{host.tail(output, 10)}" if process.returncode else ""


def install(packages: list[str]) -> None:
    host.say(f"Installing {' '.join(packages)}" + (" with sudo" if os.geteuid() else ""))
    arguments = ["install", "--no-install-recommends", *packages]
    failure = apt_get(*arguments)
    if failure.startswith("status 100"):  # apt's own, not sudo's: the lists may be old
        apt_get("update")
        failure = apt_get(*arguments)
    installed.cache_clear()
    if failure:
        raise Error(f"could not run this, as root: apt-get {' '.join(arguments)}\n{failure}")


def require(*packages: str) -> None:
    """Make sure that the host has these packages, given by their Debian names."""
    missing = [package for package in dict.fromkeys(packages) if lacks(package)]
    if not missing:
        return
    if "apt" in missing:
        lack = "something that the bundle lacks" if cache.bundle() else "Debian's kernels"
        raise Error(
            f"this needs apt and dpkg, to fetch {lack}.\n"
            "docs/classroom.md has two ways to do without: a container, and a bundle. "
            "Plain `make` needs none of this."
        )
    if not can_install():
        names = ", ".join(f"{PROGRAMS[name]} (Debian's package {name})" for name in missing)
        raise Error(f"please install {names}")
    if os.geteuid() and not shutil.which("sudo"):
        raise Error(f"run this as root, then try again: apt-get install {' '.join(missing)}")
    with cache.locked("install"):
        installed.cache_clear()  # another job may have been quicker
        if missing := list(filter(lacks, missing)):
            install(missing)


def main() -> int:
    require(*sys.argv[1:])
    return 0


if __name__ == "__main__":
    host.main(main)
