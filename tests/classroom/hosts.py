# SPDX-License-Identifier: GPL-2.0
"""An old keyring, an installed kernel, and a checkout with punctuation in its path."""

import os
import shutil
import string
from pathlib import Path
from unittest import mock

from harness import cache, debian, host, kernels, mirrors, vm
from harness.host import Error
from harness.tally import Tally


def old_keyring() -> Tally:
    """With none of the host's keys, ours must do. With none of ours either, apt must refuse."""
    with (
        cache.scratch() as root,
        mock.patch.dict(os.environ, XDG_CACHE_HOME=str(root)),
        mock.patch.object(mirrors, "HOST_KEYS", root / "none"),
    ):
        for suite in (debian.BASE, "trixie"):
            try:
                with (
                    mock.patch.object(mirrors, "OUR_KEYS", root / "none"),
                    debian.archive(host.ARCH, suite),
                ):
                    return Tally(failures=[f"{suite} was read with no key"])
            except Error:
                with debian.archive(host.ARCH, suite) as archive:
                    archive.newest(r"linux-source-.*")
    return Tally(passed=2)


def installed_kernel() -> Tally:
    """Debian's packages as they come, unpacked and not installed."""

    def fill(root: Path) -> None:
        with debian.archive(host.ARCH) as archive:
            headers = archive.newest(rf"linux-headers-6\.1\.0-\d+-cloud-{host.ARCH}")
            rest = [name for name in archive.depends(headers) if name.startswith("linux-")]
            image = headers.replace("headers", "image")
            archive.unpack([image, headers, *rest], root, image)

    root = cache.once("classroom/installed", fill)
    forms = ("boot/vmlinuz-*", f"usr/src/linux-headers-*-{host.ARCH}", "lib/modules/*")
    image, headers, modules = (next(root.glob(form)) for form in forms)
    for path in (image, headers, modules / "build"):
        guest = vm.Guest(kernel=str(path))
        said = vm.run(guest, "test -c /dev/sudoku && uname -r").check().stdout.decode()
        if said.strip() != modules.name:
            raise Error(f"{path} booted {said}")
    return Tally(passed=3)


def odd_paths() -> Tally:
    """Every character that we leave to Kbuild, all at once, and then some that we do not."""
    left = "".join(c for c in string.punctuation + "é" if c != "/" and not cache.SYNTAX.search(c))
    kdir = kernels.get(kernels.STOCK).build
    command = ["env", f"KDIR={kdir}", "MAKE=make", "MAKEFLAGS=CONFIG_DEBUG_INFO_BTF_MODULES="]
    result = Tally()
    with cache.scratch() as root:
        for name in (f"a{left}b", "a[1]", "a[b", "a*?b", "a\\b", "a|<>`b"):
            tree = root / name
            (tree / "scripts").mkdir(parents=True)
            shutil.copy(host.ROOT / "scripts/build-module.sh", tree / "scripts")
            (tree / "Kbuild").write_text("obj-m := sudoku.o\n")
            (tree / "sudoku.c").write_text('#include <linux/module.h>\nMODULE_LICENSE("GPL");\n')
            host.run([*command, "scripts/build-module.sh"], cwd=tree)
            built = (tree / "sudoku.ko").exists()
            result += Tally(passed=1) if built else Tally(failures=[f"nothing built in {name}"])
    return result


TESTS = {"old keyring": old_keyring, "installed kernel": installed_kernel, "odd paths": odd_paths}
