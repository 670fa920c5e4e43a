# SPDX-License-Identifier: GPL-2.0
"""The kernels that a run is for."""

from kernels import catalog
from system import host

X86 = host.ARCH == "amd64"
OTHERS = ("debug", "kcsan", "6.1", "7.3", *(("i386", "arm64") if X86 else ()))


def names(config, everyday):
    if chosen := config.settings["KERNEL"]:
        return [chosen]
    return list(dict.fromkeys([*everyday, *(OTHERS if config.option.all else ())]))


def role(name):
    """Its name to the tests. Only a user's own kernel has to be looked at for that."""
    return name if name in catalog.RECIPES else catalog.get(name).role
