# SPDX-License-Identifier: GPL-2.0
"""What make run and make debug work on, and with what: make's variables, as a guest."""

import dataclasses
import re
import shlex
from pathlib import Path

from kernels import catalog, module, staging
from machine import share, vm
from system import host

LOAD = ". /harness/modules.sh; mark_log; load_modules; loaded=$?; show_log"


def folder(variable: str) -> Path | None:
    if not (text := host.setting(variable)):
        return None
    path = Path(text).expanduser()
    if not path.is_dir():
        raise host.Error(f"{variable} must be a folder, and '{text}' is not")
    return path.resolve()


def words(variable: str) -> list[str]:
    try:
        return shlex.split(host.setting(variable))
    except ValueError:
        raise host.Error(f"{variable} has a quote that does not close") from None


def disk() -> Path | None:
    if not (text := host.setting("DISK")):
        return None
    if not (path := Path(text).expanduser()).is_file():
        raise host.Error(f"DISK must be a file, and '{text}' is not. truncate -s 64M makes one")
    return path


def memory_mb() -> int:
    """We provide the guest's memory, so we must know what QEMU= asks for."""
    if not (found := re.search(r"(?:^| )-m +(?:size=)?(\d+)([MG]?)", host.setting("QEMU"), re.I)):
        return 1024
    return int(found[1]) << (10 if found[2].upper() == "G" else 0)


def chosen(guest: vm.Guest | None = None) -> vm.Guest:
    """The guest of a lab can be given, in place of MODULE=."""
    guest = guest or vm.Guest(tree=folder("MODULE") or host.ROOT)
    module.require_makefile(guest.tree)
    return dataclasses.replace(
        guest,
        kernel=host.setting("KERNEL") or guest.kernel,
        modules=words("LOAD"),
        parameters=shlex.join(words("PARAMS")),
        options=words("QEMU"),
        disk=disk(),
        card=host.is_set("CARD"),
        share=folder("SHARE"),
        memory_mb=memory_mb(),
    )


def with_host_folder(guest: vm.Guest) -> vm.Guest:
    """Without SHARE=, /host is the module's folder. Where that is not safe, it is a copy."""
    if guest.share:
        return guest
    if not share.supported(catalog.get(guest.kernel)):
        why = "this kernel has no CONFIG_VIRTIO_FS"
    elif not share.sandboxed() and (guest.tree == host.ROOT or any(share.git_folders(guest.tree))):
        why = "this host allows no sandbox to share it from"
    else:
        return dataclasses.replace(guest, share=guest.tree)
    if guest.tree == host.ROOT and not host.setting("CMD"):
        return guest
    host.say(f"/host is only a copy of {guest.tree}, as {why}; see docs/workbench.md")
    names = (name for name in staging.sources(guest.tree) if not (guest.tree / name).is_symlink())
    copy = {f"/host/{name}": guest.tree / name for name in names}
    return dataclasses.replace(guest, files={**guest.files, **copy})


def command() -> str:
    """A line of script that runs CMD=, in the shared folder."""
    return f"(cd /host; bash -c {shlex.quote(host.setting('CMD'))})"
