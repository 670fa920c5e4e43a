# SPDX-License-Identifier: GPL-2.0
"""Install what the host lacks: python -m harness.packages PACKAGE..."""

import os
import shutil
import subprocess
import sys

from . import cache, host
from .host import Error


def installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def apt_get(*arguments: str) -> None:
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "NEEDRESTART_SUSPEND=1", "apt-get"]
    command += ["-q", "-y", "-o", "DPkg::Lock::Timeout=600", "-o", "Dpkg::Use-Pty=0", *arguments]
    if os.geteuid():
        command.insert(0, "sudo")
    # Not host.run(): sudo may need the terminal to ask for a password.
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        for line in process.stdout or ():
            if line.startswith((b"Need to get", b"Setting up")):
                host.say(f"  {line.decode(errors='replace').strip()}")
    if process.returncode:
        raise Error(f"could not run this, as root: apt-get {' '.join(arguments)}")


def require(*packages: str) -> None:
    """Make sure that the host has these packages, given by their Debian names."""
    if not shutil.which("apt-get"):
        raise Error(
            "this needs apt and dpkg, to fetch Debian's kernels, and your system's equivalents "
            f"of: {' '.join(packages)}\n"
            "A Debian or Ubuntu container will do. Plain `make` needs none of this."
        )
    if not shutil.which("dpkg-query") or not installed("apt"):
        return  # apt on another distribution: a missing tool is named when it is run
    missing = [package for package in dict.fromkeys(packages) if not installed(package)]
    if not missing:
        return
    if os.geteuid() and not shutil.which("sudo"):
        raise Error(f"run this as root, then try again: apt-get install {' '.join(missing)}")
    with cache.locked("install"):
        if all(map(installed, missing)):
            return  # another job was quicker
        host.say(f"Installing {' '.join(missing)}" + (" with sudo" if os.geteuid() else ""))
        try:
            apt_get("update")
        except Error:
            host.say("Going on with the package lists at hand")
        apt_get("install", "--no-install-recommends", *missing)


def main() -> int:
    require(*sys.argv[1:])
    return 0


if __name__ == "__main__":
    host.main(main)
