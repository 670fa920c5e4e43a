# SPDX-License-Identifier: GPL-2.0
"""The bundle, moved and read-only, for a user with no root, no network and no apt."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from kernels import catalog
from system import cache, host

NOBODY = 65534
SECONDS = 900
# What another distribution would not have.
HIDDEN = re.compile(rf"apt.*|dpkg.*|sudo|{catalog.ARCHES[host.ARCH].triplet}-(ld|obj).*")

# In namespaces of its own: make the bundle read-only, cover our cache, and run the rest.
CONFINE = 'mount --bind -o ro "$1" "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'

# A command, and what it must print.
CHECKS = {
    "make run": ("make run", "534678912672195348"),
    "the shared folder": ("make run SHARE=docs CMD='strace -V && mount'", r"strace[\s\S]*virtiofs"),
    "no .git": (
        "mkdir .git; touch .git/a; make run CMD='ls -A .git; touch .git/b; ls -n Kbuild'",
        r"\A(?!.*^a$).*Read-only file system.* 1 1000 ",
    ),
    "make debug": (
        "echo 'lx-version' | make debug",
        r"Breakpoint 1, .*sudoku_write[\s\S]*Linux version",
    ),
    "the course, on 6.12": ("make course FROM=4 && make course STEP=4", "Step 4 is done"),
    "the course, on debug": ("make course FROM=12 && ! make course", "there is no sudoku.patch"),
    "the card": ("make course FROM=15 && make course STEP=15", "Step 15 is done"),
    "lab 1, on 6.12": ("! make lab N=1", r"stack guard page[\s\S]* at device/sheet.c:\d+"),
    "lab 2, on debug": ("! make lab N=2", r"KASAN: slab-out-of-bounds[\s\S]* at \S+\.c:\d+"),
    "lab 7, with strace": ("! make lab N=7", r"read\(.*= 82"),
    "lab 8, with KUnit": ("! make lab N=8", "no KUnit case fails on the module with the bug"),
    "a kernel that it lacks": ("! make run KERNEL=6.1", "something that the bundle lacks"),
}


def prepare(root: Path) -> None:
    host.run([host.ROOT / "scripts/python", "-m", "install.bundle", root / "packed"], "Packing")
    host.run(["tar", "-xf", "packed"], cwd=root)
    unwanted = shutil.ignore_patterns(".git", "build", "scratch")
    shutil.copytree(host.ROOT, root / "home/sudoku", ignore=unwanted)
    (root / "bin").mkdir()
    for program in Path("/usr/bin").iterdir():
        if not HIDDEN.fullmatch(program.name):
            (root / "bin" / program.name).symlink_to(program)
    root.chmod(0o755)
    if not os.geteuid():
        host.run(["chown", "-R", str(NOBODY), root / "home"])


def as_student(root: Path, command: str) -> str:
    if os.geteuid():
        enter = ["unshare", "--map-root-user", "--mount", "--net"]
        drop = ["unshare", f"--map-user={NOBODY}", f"--map-group={NOBODY}"]
    else:
        enter = ["unshare", "--mount", "--net"]
        drop = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    bundle = root / "sudoku-bundle"
    confine = ["sh", "-c", CONFINE, "sh", bundle, cache.path("")]
    env = ["env", "-i", f"HOME={root}/home", f"PATH={root}/bin", f"SUDOKU_BUNDLE={bundle}"]
    shell = ["timeout", str(SECONDS), "sh", "-c", command]
    return host.run([*enter, *confine, *drop, *env, *shell], cwd=root / "home/sudoku")


@pytest.fixture(scope="module")
def root():
    try:
        host.run(["unshare", "--map-root-user", "--mount", "--net", "true"])
    except host.Error:
        pytest.skip("this host allows no user namespaces")
    # Not in the cache, which the bundle's user must not see.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as directory:
        prepare(Path(directory))
        yield Path(directory)


@pytest.mark.xdist_group("bundle")
@pytest.mark.parametrize("command, expected", CHECKS.values(), ids=CHECKS)
def test_the_bundle(root, command, expected):
    output = as_student(root, command)
    assert re.search(expected, output, re.S | re.M), host.tail(output)
