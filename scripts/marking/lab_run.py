# SPDX-License-Identifier: GPL-2.0
"""make run N= and make debug N=: the workbench, on the student's copy of a lab."""

import dataclasses
import sys

from machine import initramfs
from system import host
from workbench import debug, run

from . import copies, exercises, runner

CHECK = b"#!/bin/sh\ncd /work && exec sudo env TMPDIR=/tmp bash check.sh\n"


def main() -> int:
    lab = exercises.find(exercises.LABS, host.setting("N"), "N")
    if host.setting("MODULE"):
        raise host.Error("give MODULE or N, but not both")
    guest = runner.guest_for(lab)
    files: initramfs.Files = {**guest.files, "/usr/local/bin/check": CHECK}
    guest = dataclasses.replace(guest, tree=copies.open_copy(lab), files=files)
    return {"run": run.main, "debug": debug.main}[sys.argv[1]](guest)


if __name__ == "__main__":
    host.main(main)
