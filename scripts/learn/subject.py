# SPDX-License-Identifier: GPL-2.0
"""What make run and make debug work on: this driver, MODULE= or the copy of lab N=."""

import dataclasses
import shlex
from pathlib import Path

from harness import host, kernels, module, share, vm

from . import lab, labs, marking

LOAD = ". /harness/modules.sh; mark_log; load_modules; loaded=$?; show_log"
CHECK = b"#!/bin/sh\ncd /work && exec sudo env TMPDIR=/tmp bash check.sh\n"


def folder(variable: str) -> Path | None:
    if not (text := host.setting(variable)):
        return None
    path = Path(text).expanduser()
    if not path.is_dir():
        raise host.Error(f"{variable} must be a folder, and '{text}' is not")
    return path.resolve()


def lab_guest(number: str) -> vm.Guest:
    chosen = labs.find(number)
    guest = marking.guest_for(chosen, lab.open_copy(chosen))
    return dataclasses.replace(
        guest,
        # User Mode Linux has no terminals. The labs that use it do so only for speed.
        kernel=kernels.STOCK if chosen.kernel == kernels.KUNIT else chosen.kernel,
        files={**guest.files, "/usr/local/bin/check": CHECK},
    )


def chosen() -> vm.Guest:
    tree, number = folder("MODULE"), host.setting("N")
    if tree and number:
        raise host.Error("give MODULE or N, but not both")
    guest = lab_guest(number) if number else vm.Guest(tree=tree or host.ROOT)
    module.require_makefile(guest.tree)
    return dataclasses.replace(
        guest,
        kernel=host.setting("KERNEL") or guest.kernel,
        share=folder("SHARE") or guest.tree,
        memory_mb=1024,
    )


def without_what_is_unsupported(guest: vm.Guest) -> vm.Guest:
    if share.supported(kernels.get(guest.kernel)) or host.setting("SHARE"):
        return guest
    host.say("This kernel has no CONFIG_VIRTIO_FS, so there is no /host")
    return dataclasses.replace(guest, share=None)


def command(guest: vm.Guest) -> str:
    """A line of script that runs CMD=, in the shared folder."""
    return f"(cd {'/host' if guest.share else '/work'}; bash -c {shlex.quote(host.setting('CMD'))})"
