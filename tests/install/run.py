# SPDX-License-Identifier: GPL-2.0
"""make test-install: lint the packages in build/deb, then run guest.sh in a Debian VM.

The VM has no network, and what it writes to its disk is thrown away.
"""

import os
import platform
import re
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import cache, host, kernels, machine, mirrors, packages, vm

HERE = Path(__file__).resolve().parent
DEBS = host.ROOT / "build/deb"
SECONDS = 2 * 3600  # it compiles the module twice, perhaps under emulation

Outcome = tuple[bool, str]


def image() -> Path:
    """Our sudokuctl package needs a C library no older than the host's."""
    system = platform.freedesktop_os_release()
    suite = system.get("VERSION_CODENAME", "stable") if system["ID"] == "debian" else "stable"
    script = HERE / "image.sh"

    def fill(directory: Path) -> None:
        packages.require("debootstrap", "e2fsprogs")
        sudo = ["sudo"] if os.geteuid() else []
        host.say(f"Making a Debian {suite} image, once; debootstrap needs root")
        (directory / "keys.gpg").write_bytes(mirrors.keys())
        command = [*sudo, str(script), suite, mirrors.direct(mirrors.main()), str(directory)]
        if subprocess.run(command, stdout=sys.stderr).returncode:
            raise host.Error("could not make the Debian image")

    return cache.once(f"install-image/{suite}-{cache.key(script.read_text())}", fill)


def lintian() -> Outcome:
    packages.require("lintian")
    name = "lintian finds no error and no warning"
    command = ["lintian", "--allow-root", "--profile=debian", "--fail-on=error,warning"]
    try:
        host.run([*command, *DEBS.glob("*.changes")])
    except host.Error as error:
        host.say(str(error))
        return False, name
    return True, name


def pack(directory: Path) -> Path:
    """The guest's second disk: its script, the packages, and a repository of the work tree."""
    packages.require("git")
    repository = directory / "sudoku.git"
    host.run(["git", "init", "--bare", repository])
    git = ["git", f"--git-dir={repository}", "--work-tree=.", "-c", "commit.gpgsign=false"]
    git += ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    host.run([*git, "add", "."], cwd=host.ROOT)
    host.run([*git, "commit", "--no-verify", "--message=Test"], cwd=host.ROOT)

    with tarfile.open(directory / "test.tar", "w") as tar:
        for file in (HERE / "guest.sh", repository, *DEBS.glob("*.deb")):
            tar.add(file, file.name)
    return directory / "test.tar"


def qemu(system: Path, disk: Path, console: Path) -> list[str]:
    kernel = kernels.Kernel("install", host.ARCH, system, system / "vmlinuz", ())
    command = machine.qemu_base(kernel, console, "root=/dev/vda rw init=/init mitigations=off")
    command += ["-initrd", f"{system}/initrd.img", "-m", "2048", "-smp", str(min(host.JOBS, 4))]
    for file in (system / "root.img", disk):
        command += ["-drive", f"file={file},format=raw,if=virtio,snapshot=on"]
    if machine.kvm_works(kernel):
        command += ["-accel", "kvm", "-cpu", "host"]
    else:
        command += ["-accel", "tcg", "-cpu", "cortex-a72" if host.ARCH == "arm64" else "Nehalem"]
    return ["timeout", "--signal=KILL", str(SECONDS), *command]


def console_lines(system: Path) -> Iterator[str]:
    with cache.scratch() as directory:
        console = directory / "console"
        console.touch()
        command = qemu(system, pack(directory), console)
        with host.spawn(command) as process, console.open(errors="replace", newline="\n") as stream:
            text, running = "", True
            while running:
                time.sleep(1)
                running = process.poll() is None
                *lines, text = (text + stream.read().replace("\r", "")).split("\n")
                yield from lines


def outcomes() -> Iterator[Outcome]:
    yield lintian()

    system = image()
    host.say("Booting Debian; without KVM the tests take half an hour")
    log = []
    for line in console_lines(system):
        log.append(line)
        if found := re.fullmatch(r"(ok|not ok) - (.*)", line):
            yield found[1] == "ok", found[2]
        elif line.startswith("# "):
            print(line)

    sound = "all tests have run" in log and not any(map(vm.TROUBLE.search, log))
    if not sound:
        host.say("\n".join(log[-100:]))
    yield sound, "the guest ran to its end with no kernel warning"


def main() -> int:
    passed = failed = 0
    for ok, name in outcomes():
        print("ok    " if ok else "FAILED", name, flush=True)
        passed, failed = passed + ok, failed + (not ok)
    print(f"{passed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    host.main(main)
