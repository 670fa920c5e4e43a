# SPDX-License-Identifier: GPL-2.0
"""Lab copies as earlier releases made them, from their own files in git's history."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from system import host

# By the version of the copy's layout.
COMMITS = {
    1: "66890c284369ade44002b285c76f34c39f712e54",
    2: "01d3bd190bb1f86cfff22b96ea08ba1b08c9e2e1",
}

HAND_OUT = """
import pathlib, sys
from learn import lab, labs
lab.hand_out(labs.find(sys.argv[1]), pathlib.Path(sys.argv[2]))
"""


def is_in_history(commit):
    """Not so in a tarball or a shallow clone."""
    command = ["git", "-C", host.ROOT, "cat-file", "-e", f"{commit}^{{tree}}"]
    return bool(shutil.which("git")) and not subprocess.run(command, capture_output=True).returncode


@contextmanager
def unpacked(commit):
    with tempfile.TemporaryDirectory() as directory:
        archive = Path(directory, "release.tar")
        host.run(["git", "-C", host.ROOT, "archive", "-o", archive, commit])
        host.run(["tar", "-C", directory, "-xf", archive])
        yield Path(directory)


def hand_out(root, lab):
    """The release's own scripts make the copy and plant its bug."""
    copy = root / f"scratch/lab-{lab.number}"
    host.run([root / "scripts/python", "-c", HAND_OUT, str(lab.number), copy], cwd=root)
    return copy
