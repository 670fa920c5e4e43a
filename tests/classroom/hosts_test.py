# SPDX-License-Identifier: GPL-2.0
"""An old keyring, an installed kernel, and a checkout with punctuation in its path."""

import os
import shutil
import string
from pathlib import Path
from unittest import mock

import pytest

from kernels import catalog
from machine import vm
from system import cache, debian, host, repository
from system.host import Error


@pytest.mark.parametrize("suite", [debian.BASE, "trixie"])
def test_an_old_keyring(suite):
    """With none of the host's keys, ours must do. With none of ours either, apt must refuse."""
    with (
        cache.scratch() as root,
        mock.patch.dict(os.environ, XDG_CACHE_HOME=str(root)),
        mock.patch.object(repository, "HOST_KEYS", root / "none"),
    ):
        with (
            pytest.raises(Error),
            mock.patch.object(repository, "OUR_KEYS", root / "none"),
            debian.archive(host.ARCH, suite),
        ):
            pass
        with debian.archive(host.ARCH, suite) as archive:
            assert archive.newest(r"linux-source-.*")


def test_an_installed_kernel():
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
        assert said.strip() == modules.name, path


def test_odd_paths():
    """Every character that we leave to Kbuild, all at once, and then some that we do not."""
    left = "".join(c for c in string.punctuation + "é" if c != "/" and not cache.SYNTAX.search(c))
    kdir = catalog.get(catalog.STOCK).build
    command = ["env", f"KDIR={kdir}", "MAKE=make", "MAKEFLAGS=CONFIG_DEBUG_INFO_BTF_MODULES="]
    with cache.scratch() as root:
        for name in (f"a{left}b", "a[1]", "a[b", "a*?b", "a\\b", "a|<>`b"):
            tree = root / name
            (tree / "scripts").mkdir(parents=True)
            shutil.copy(host.ROOT / "scripts/build-module.sh", tree / "scripts")
            (tree / "Kbuild").write_text("obj-m := sudoku.o\n")
            (tree / "sudoku.c").write_text('#include <linux/module.h>\nMODULE_LICENSE("GPL");\n')
            host.run([*command, "scripts/build-module.sh"], cwd=tree)
            assert (tree / "sudoku.ko").exists(), name
