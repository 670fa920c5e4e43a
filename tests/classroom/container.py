# SPDX-License-Identifier: GPL-2.0
"""make test-container: build the Containerfile on a base from Debian's mirror, and work in it.

buildah's chroot isolation needs no container engine, but it does need root.
"""

import os
import shutil
from functools import partial
from pathlib import Path

from harness import cache, debian, host, mirrors, packages, tally
from harness.tally import Tally

SOLVED = "534678912672195348"

# A command, and what it must print.
CHECKS = (
    ("id -un", "student"),
    ("make run", SOLVED),
    ("make test", " passed, 0 failed"),
    ("make course FROM=4 && make course STEP=4", "Step 4 is done"),
    ("make lab N=1 || true", "stack guard page was hit"),
)


def buildah(root: Path) -> list[str]:
    storage = [f"--root={root}/storage", f"--runroot={root}/run", "--storage-driver=vfs"]
    return ["env", "BUILDAH_ISOLATION=chroot", "buildah", *storage]


def build(root: Path) -> None:
    (root / "keys.gpg").write_bytes(mirrors.keys())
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


def check(root: Path, command: str, expected: str) -> Tally:
    mounts = [f"--volume={root}/{name}:/{name}" for name in ("sudoku", "cache")]
    mounts.append("--mount=type=tmpfs,destination=/dev/shm,tmpfs-size=64m,noexec")  # as Docker's
    run = ["run", "--cap-drop=all", *mounts, "class", "sh", "-c", command]
    output = host.run([*buildah(root), *run], f"In the container: {command}")
    if expected not in output:
        raise host.Error(f"no '{expected}' in:\n{host.tail(output)}")
    return tally.report(command, Tally(passed=1))


def main() -> int:
    if os.geteuid():
        raise host.Error("run this as root: sudo make test-container")
    packages.require("buildah", "mmdebstrap")
    chosen = [step for step in CHECKS if host.setting("ONLY") in step[0]]
    with cache.scratch() as root:
        build(root)
        return tally.conclude([tally.guarded(c[0], partial(check, root, *c))() for c in chosen])


if __name__ == "__main__":
    host.main(main)
