# SPDX-License-Identifier: GPL-2.0
"""Debian's packages for any release and architecture, unpacked but never installed.

apt runs with lists and state of its own, so it needs no root and leaves the
host's alone. That is also how an Ubuntu host tests on the same kernels.
"""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import cache, host, packages
from .host import Error

BASE = "bookworm"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
LIST_SECONDS = 6 * 3600


def host_mirror(label: str) -> str | None:
    found = host.run(["apt-get", "indextargets", "--format", "$(REPO_URI)", f"Label: {label}"])
    return next((line for line in found.splitlines() if re.fullmatch(r"\S+:/\S+", line)), None)


def debootstrap_mirror() -> str:
    packages.require("debootstrap")
    found = re.search(r'^DEF_MIRROR="(.+)"', Path("/usr/sbin/debootstrap").read_text(), re.M)
    if not found:
        raise Error("no Debian mirror is known: set DEBIAN_MIRROR to the address of one")
    return found[1]


def mirror() -> str:
    """The user's choice, or the one that the host uses, or Debian's default."""
    return os.environ.get("DEBIAN_MIRROR") or host_mirror("Debian") or debootstrap_mirror()


def sources(suite: str) -> str:
    entries = [(mirror(), suite)]
    if suite == BASE:
        security = host_mirror("Debian-Security") or mirror().rstrip("/") + "-security"
        entries.append((security, f"{suite}-security"))
    return "".join(f"deb [signed-by={KEYRING}] {uri} {name} main\n" for uri, name in entries)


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
        packages.require("debian-archive-keyring")
        for directory in ("lists/partial", "archives/partial", "empty"):
            (self.state / directory).mkdir(parents=True, exist_ok=True)
        (self.state / "status").touch()
        (self.state / "sources.list").write_text(sources(suite))
        (self.state / "apt.conf").write_text(self.configuration())
        update = self.command("apt-get", "update", "--error-on=any")
        host.run(update, f"Reading the package list of Debian {suite} for {self.arch}")
        stamp.touch()

    def configuration(self) -> str:
        """Of the host's settings keep only how to reach the network, and none of its hooks."""
        network = re.findall(r"^Acquire::https?::.*", host.run(["apt-config", "dump"]), re.M)
        settings = {
            "Dir::State": self.state,
            "Dir::State::status": self.state / "status",
            "Dir::Cache": self.state,
            "Dir::Etc::Main": "/dev/null",
            "Dir::Etc::Parts": self.state / "empty",
            "Dir::Etc::SourceList": self.state / "sources.list",
            "Dir::Etc::SourceParts": self.state / "empty",
            "Dir::Etc::PreferencesParts": self.state / "empty",
            "APT::Architecture": self.arch,
            "APT::Architectures": self.arch,
            "APT::Install-Recommends": "false",
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
        }
        return "\n".join([*network, *(f'{k} "{v}";' for k, v in settings.items()), ""])

    def newest(self, pattern: str) -> str:
        """Of the packages whose names match, the one with the highest numbers."""
        names = host.run(self.command("apt-cache", "pkgnames", "linux-")).split()
        matches = [name for name in names if re.fullmatch(pattern, name)]
        if not matches:
            raise Error(f"Debian has no package like {pattern} for {self.arch}")
        return max(matches, key=lambda name: [int(n) for n in re.findall(r"\d+", name)])

    def depends(self, package: str) -> list[str]:
        found = host.run(self.command("apt-cache", "depends", package))
        return re.findall(r"Depends: (\S+)", found)

    def closure(self, names: Sequence[str]) -> list[str]:
        """These packages and all that they depend on."""
        plan = host.run(self.command("apt-get", "install", "--simulate", *names))
        return re.findall(r"^Inst (\S+)", plan, re.M)

    def unpack(self, names: Sequence[str], target: Path, what: str) -> None:
        with cache.scratch() as downloads:
            host.run(self.command("apt-get", "download", *names), f"Downloading {what}", downloads)
            for deb in sorted(downloads.glob("*.deb")):
                host.run(["dpkg-deb", "--extract", deb, target])


@contextmanager
def archive(arch: str, suite: str = BASE) -> Iterator[Archive]:
    packages.require("apt")
    with cache.locked(f"apt/{suite}-{arch}") as state:
        opened = Archive(state, arch)
        opened.update(suite)
        yield opened
