# SPDX-License-Identifier: GPL-2.0
"""Debian's packages for any release and architecture, unpacked but never installed.

apt runs with lists and state of its own, so it needs no root and leaves the
host's alone. That is also how an Ubuntu host tests on the same kernels.
"""

import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import cache, host, packages, repository
from .host import Error

BASE = "bookworm"
LIST_SECONDS = 6 * 3600


def sources(suite: str) -> str:
    lines = f"deb {repository.main()} {suite} main\n"
    if suite == BASE:
        lines += f"deb {repository.security()} {suite}-security main\n"
    return lines


def numbers(name: str) -> list[int]:
    """For sorting by version."""
    return [int(n) for n in re.findall(r"\d+", name)]


def advice(failure: str) -> str:
    if re.search(r"NO_PUBKEY|EXPKEYSIG|Missing key", failure):
        return (
            "No known key has signed it. If the mirror is Debian's, install the "
            "debian-archive-keyring package of Debian's current release."
        )
    return "DEBIAN_MIRROR chooses another mirror, and DEBIAN_SECURITY_MIRROR one for security."


@dataclass(frozen=True)
class Archive:
    state: Path
    arch: str

    def command(self, tool: str, *arguments: str) -> list[str]:
        return ["env", f"APT_CONFIG={self.state}/apt.conf", tool, *arguments]

    def update(self, suite: str) -> None:
        stamp = self.state / "updated"
        if stamp.exists() and time.time() - stamp.stat().st_mtime < LIST_SECONDS:
            return
        for directory in ("lists/partial", "archives/partial", "empty"):
            (self.state / directory).mkdir(parents=True, exist_ok=True)
        (self.state / "status").touch()
        cache.write(self.state / "keys.gpg", repository.keys())
        signed = sources(suite).replace("deb ", f"deb [signed-by={self.state}/keys.gpg] ")
        cache.write(self.state / "sources.list", signed.encode())
        cache.write(self.state / "apt.conf", self.configuration().encode())
        update = self.command("apt-get", "update", "-qq", "--error-on=any")
        try:
            host.run(update, f"Reading the package list of Debian {suite} for {self.arch}")
        except Error as error:
            reasons = "\n".join(re.findall(r"^[EW]: .*", str(error), re.M)) or str(error)
            raise Error(f"cannot read Debian {suite}:\n{reasons}\n{advice(reasons)}") from None
        stamp.touch()

    def configuration(self) -> str:
        """Of the host's settings keep only how to reach the network, and none of its hooks."""
        network = re.findall(r"^Acquire::https?::.*", host.run(["apt-config", "dump"]), re.M)
        settings = {
            "Dir::State": self.state,
            "Dir::State::status": self.state / "status",
            "Dir::Cache": self.state,
            "Dir::Cache::srcpkgcache": "",  # a second copy, of no use with nothing installed
            "Dir::Etc::Main": "/dev/null",
            "Dir::Etc::Parts": self.state / "empty",
            "Dir::Etc::SourceList": self.state / "sources.list",
            "Dir::Etc::SourceParts": self.state / "empty",
            "Dir::Etc::PreferencesParts": self.state / "empty",
            "APT::Architecture": self.arch,
            "APT::Architectures": self.arch,
            "APT::Install-Recommends": "false",
            "APT::Sandbox::User": "root",
            "Debug::NoLocking": "true",  # archive() has a lock, and readers need none
            "Acquire::AllowReleaseInfoChange": "true",  # "stable" moves on
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
        }
        return "\n".join([*network, *(f'{k} "{v}";' for k, v in settings.items()), ""])

    def kernel_packages(self, pattern: str) -> list[str]:
        names = host.run(self.command("apt-cache", "pkgnames", "linux-")).split()
        return [name for name in names if re.fullmatch(pattern, name)]

    def newest(self, pattern: str) -> str:
        """Of the kernel's packages whose names match, the one with the highest numbers."""
        if not (matches := self.kernel_packages(pattern)):
            raise Error(f"Debian has no package like {pattern} for {self.arch}")
        return max(matches, key=numbers)

    def depends(self, package: str) -> list[str]:
        found = host.run(self.command("apt-cache", "depends", package))
        return re.findall(r"Depends: (\S+)", found)

    def closure(self, names: Sequence[str]) -> list[str]:
        """These packages and all that they depend on."""
        plan = host.run(self.command("apt-get", "install", "--simulate", *names))
        return re.findall(r"^Inst (\S+)", plan, re.M)

    def unpack(self, names: Sequence[str], target: Path, what: str) -> None:
        def extract(deb: Path) -> None:
            host.run(["dpkg-deb", "--extract", deb, target])

        with cache.scratch() as downloads, ThreadPoolExecutor(host.JOBS) as pool:
            host.run(self.command("apt-get", "download", *names), f"Downloading {what}", downloads)
            list(pool.map(extract, downloads.glob("*.deb")))


@contextmanager
def archive(arch: str, suite: str = BASE) -> Iterator[Archive]:
    """Many may use one at a time. Each choice of mirrors has lists of its own."""
    packages.require("apt")
    with cache.locked(f"apt/{suite}-{arch}-{cache.key(sources(suite))}") as state:
        opened = Archive(state, arch)
        opened.update(suite)
    yield opened
