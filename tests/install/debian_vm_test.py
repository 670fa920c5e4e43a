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
from pathlib import Path

import pytest

from kernels import catalog
from machine import oops, qemu, tap
from system import cache, host, packages, repository

HERE = Path(__file__).resolve().parent
DEBS = host.ROOT / "build/deb"
SECONDS = 2 * 3600  # it compiles the module twice, perhaps under emulation

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("install"), pytest.mark.usefixtures("debs")]


def image() -> Path:
    """Our sudokuctl package needs a C library no older than the host's."""
    system = platform.freedesktop_os_release()
    suite = system.get("VERSION_CODENAME", "stable") if system["ID"] == "debian" else "stable"
    script = HERE / "image.sh"

    def fill(directory: Path) -> None:
        packages.require("debootstrap", "e2fsprogs")
        sudo = ["sudo"] if os.geteuid() else []
        host.say(f"Making a Debian {suite} image, once; debootstrap needs root")
        (directory / "keys.gpg").write_bytes(repository.keys())
        command = [*sudo, str(script), suite, repository.direct(repository.main()), str(directory)]
        if subprocess.run(command, stdout=sys.stderr).returncode:
            raise host.Error("could not make the Debian image")

    return cache.once(f"install-image/{suite}-{cache.key(script.read_text())}", fill)


@pytest.fixture(scope="module")
def debs():
    host.run(["make", "deb"], "Building the packages", host.ROOT)


def test_lintian_finds_no_error_and_no_warning():
    packages.require("lintian")
    command = ["lintian", "--allow-root", "--profile=debian", "--fail-on=error,warning"]
    (changes,) = DEBS.glob("*.changes")
    host.run([*command, changes])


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


def emulator(system: Path, disk: Path, console: Path) -> list[str]:
    kernel = catalog.Kernel("install", host.ARCH, system, system / "vmlinuz", ())
    command = qemu.base(kernel, "root=/dev/vda rw init=/init mitigations=off")
    command += qemu.write_to("console", console)
    command += ["-initrd", f"{system}/initrd.img", "-m", "2048", "-smp", str(min(host.JOBS, 4))]
    for file in (system / "root.img", disk):
        command += ["-drive", f"file={file},format=raw,if=virtio,snapshot=on"]
    if qemu.kvm_works(kernel):
        command += ["-accel", "kvm", "-cpu", "host"]
    else:
        command += ["-accel", "tcg", "-cpu", "cortex-a72" if host.ARCH == "arm64" else "Nehalem"]
    return ["timeout", "--signal=KILL", str(SECONDS), *command]


def boot(system: Path) -> str:
    with cache.scratch() as directory:
        host.run(emulator(system, pack(directory), directory / "console"))
        return (directory / "console").read_bytes().decode(errors="replace").replace("\r", "")


def test_in_debian(report):
    system = image()
    host.say("Booting Debian; without KVM the tests take about 20 minutes")
    log = boot(system)
    verdicts = re.findall(r"^(ok|not ok) - (.*)", log, re.M)
    cases = [tap.result(word == "ok", 0, name) for word, name in verdicts]
    report(cases, "\n".join(re.findall(r"^(?:not ok|#) .*", log, re.M)))
    assert "\nall tests have run" in log and not oops.headline(log), host.tail(log, 100)
