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
# A source file can ask the compiler for any amount of time, memory or output.
TOOL_LIMITS = ("timeout", "--signal=KILL", "300", "prlimit", "--cpu=60", f"--as={2 << 30}")
# An emulator finds the guest's memory under /proc, and may use KVM.
FOR_EMULATOR = ("--proc", "/proc", "--dev-bind-try", "/dev/kvm", "/dev/kvm")


def prefix(
    readable: Iterable[Path],
    writable: Iterable[Path] = (),
    emulator: bool = False,
    timed: bool = True,
) -> list[str]:
    """An emulator's caller limits its time, and its options its memory."""
    command = [*TOOL_LIMITS] if timed and not emulator else []
    command += ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += [
        "--clearenv",
        "--setenv",
        "PATH",
        "/usr/bin:/bin",
        "--dev",
        "/dev",
        "--tmpfs",
        "/tmp",
    ]
    for path in (*SYSTEM, *readable):
        command += ["--ro-bind-try", str(path), str(path)]
    for path in writable:
        command += ["--bind", str(path), str(path)]
    command += FOR_EMULATOR if emulator else ()
    return [*command, "prlimit", f"--fsize={64 << 20}", "--core=0"]


@functools.cache
def require() -> None:
    packages.require("bubblewrap")
    try:
        host.run([*prefix([], emulator=True), "true"])
    except host.Error as error:
        reason = str(error).splitlines()[-1]
        raise host.Error(
            f"other people's code runs only in a sandbox, and none can start here: {reason}\n"
            "It needs user namespaces. course/teaching.md tells how to allow them"
        ) from None
