# SPDX-License-Identifier: GPL-2.0
"""Run the system's tools on files that we do not trust, where they can see nothing of ours."""

import functools
from collections.abc import Iterable
from pathlib import Path

from . import host, packages

# Not all of /usr: a checkout may lie in /usr/local or /usr/src.
SYSTEM = (
    *("/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"),
    *(f"/usr/{name}" for name in ("bin", "sbin", "lib", "lib64", "libexec", "include", "share")),
)
SECONDS = 300
# A source file can ask the compiler for any amount of time, memory or output.
LIMITS = ("prlimit", "--cpu=60", f"--as={2 << 30}", f"--fsize={64 << 20}", "--core=0")


def prefix(readable: Iterable[Path], writable: Iterable[Path] = ()) -> list[str]:
    command = ["timeout", "--signal=KILL", str(SECONDS), "bwrap", "--unshare-all"]
    command += ["--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"]
    command += ["--setenv", "PATH", "/usr/bin:/bin", "--dev", "/dev", "--tmpfs", "/tmp"]
    for path in (*SYSTEM, *readable):
        command += ["--ro-bind-try", str(path), str(path)]
    for path in writable:
        command += ["--bind", str(path), str(path)]
    return [*command, *LIMITS]


@functools.cache
def require() -> None:
    packages.require("bubblewrap")
    try:
        host.run([*prefix([]), "true"])
    except host.Error as error:
        reason = str(error).splitlines()[-1]
        raise host.Error(
            f"other people's code is built only in a sandbox, and none can start here: {reason}\n"
            "It needs user namespaces, or root; see course/teaching.md"
        ) from None
