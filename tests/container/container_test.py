# SPDX-License-Identifier: GPL-2.0
"""make test-container: build the Containerfile on a base from Debian's mirror, and work in it.

buildah's chroot isolation needs no container engine, but it does need root.
"""

import os
import shutil
from pathlib import Path

import pytest

from system import cache, debian, host, packages, repository

SOLVED = "534678912672195348"

# A command, and what it must print.
CHECKS = (
    ("id -un", "student"),
    ("make run", SOLVED),
    ("make run MODULE=examples/hello CMD=ls", "hello.c"),
    ("make test", " passed, 0 failed"),
    ("make course FROM=4 && make course STEP=4", "Step 4 is done"),
    ("make lab N=1 || true", "stack guard page was hit"),
)


def buildah(root: Path) -> list[str]:
    storage = [f"--root={root}/storage", f"--runroot={root}/run", "--storage-driver=vfs"]
    return ["env", "BUILDAH_ISOLATION=chroot", "buildah", *storage]


def build(root: Path) -> None:
    (root / "keys.gpg").write_bytes(repository.keys())
    command = ["mmdebstrap", "--variant=minbase", f"--keyring={root}/keys.gpg", debian.BASE]
    lines = debian.sources(debian.BASE).splitlines()
    host.run([*command, root / "base.tar", *lines], "Making a base image")
    for step in (
        ["from", "--name=base", "scratch"],
        ["add", "base", root / "base.tar", "/"],
        ["commit", "--rm", "base", "base"],
    ):
        host.run([*buildah(root), *step])
    command = ["build", "--pull-never", "--build-arg=BASE=base", "--tag=sudoku"]
    command += ["--file=Containerfile", ".devcontainer"]
    host.run([*buildah(root), *command], "Building the Containerfile", host.ROOT)
    host.run([*buildah(root), "from", "--pull-never", "--name=class", "sudoku"])

    unwanted = shutil.ignore_patterns(".git", "build", "scratch")
    shutil.copytree(host.ROOT, root / "sudoku", ignore=unwanted)
    host.run(["chown", "-R", "1000:1000", root / "sudoku"])
    host.run(["install", "-d", "-m", "1777", root / "cache"])


@pytest.fixture(scope="module")
def root():
    if os.geteuid():
        pytest.fail("run this as root: sudo make test-container")
    packages.require("buildah", "mmdebstrap")
    with cache.scratch() as folder:
        build(folder)
        yield folder


@pytest.mark.parametrize("command, expected", CHECKS, ids=[check[0] for check in CHECKS])
def test_in_the_container(root, command, expected):
    mounts = [f"--volume={root}/{name}:/{name}" for name in ("sudoku", "cache")]
    mounts.append("--mount=type=tmpfs,destination=/dev/shm,tmpfs-size=64m,noexec")  # as Docker's
    run = ["run", "--cap-drop=all", *mounts, "class", "sh", "-c", command]
    assert expected in host.run([*buildah(root), *run], f"In the container: {command}")
