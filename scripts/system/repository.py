# SPDX-License-Identifier: GPL-2.0
"""Where Debian's packages come from, and whose signature they must have."""

import functools
import re
from pathlib import Path

from . import host, packages
from .host import Error

HOST_KEYS = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
# Debian 12's two archive keys, which also sign Debian 13. Ubuntu 22.04's keyring is older.
OUR_KEYS = Path(__file__).with_name("debian-12.gpg")


def keys() -> bytes:
    return b"".join(file.read_bytes() for file in (HOST_KEYS, OUR_KEYS) if file.exists())


@functools.cache
def of_host() -> dict[str, str]:
    """The addresses that the host's apt uses, by the label of their archive."""
    found = host.run(["apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)"])
    return dict(reversed(re.findall(r"^(\S+) (\S+:/\S+)$", found, re.M)))


def of_debootstrap() -> str:
    packages.require("debootstrap")
    found = re.search(r'^DEF_MIRROR="(.+)"', Path("/usr/sbin/debootstrap").read_text(), re.M)
    if not found:
        raise Error("no Debian mirror is known: set DEBIAN_MIRROR to the address of one")
    return found[1]


def chosen(variable: str) -> str:
    address = host.setting(variable)
    if address and not re.fullmatch(r"[\w+]+:/\S+", address):
        raise Error(f"{variable} must be an address that starts like http:// or file:/")
    return address


def main() -> str:
    """The user's choice, or the one that the host uses, or Debian's default."""
    return chosen("DEBIAN_MIRROR") or of_host().get("Debian") or of_debootstrap()


def security() -> str:
    """A mirror that has the security archive keeps it beside the main one."""
    if address := chosen("DEBIAN_SECURITY_MIRROR"):
        return address
    if not chosen("DEBIAN_MIRROR") and (address := of_host().get("Debian-Security", "")):
        return address
    return direct(main()).rstrip("/") + "-security"


def direct(address: str) -> str:
    """Only apt can read a list of mirrors (see apt-transport-mirror(1)), so take its first."""
    if not address.startswith("mirror+"):
        return address
    from urllib.request import urlopen  # slow to import, and seldom needed

    with urlopen(address.removeprefix("mirror+").rstrip("/"), timeout=60) as stream:
        first = re.search(r"^[\w+]+:/\S+", stream.read().decode(errors="replace"), re.M)
    if not first:
        raise Error(f"{address} lists no mirror: set DEBIAN_MIRROR to the address of one")
    return first[0]
