# SPDX-License-Identifier: GPL-2.0
"""make run N= and make debug N=: the workbench, on the student's copy of a lab."""

import dataclasses
import sys

from kernels import catalog
from system import host
from workbench import debug, run

from . import lab_check, labs, practice

CHECK = b"#!/bin/sh\ncd /work && exec sudo env TMPDIR=/tmp bash check.sh\n"


def main() -> int:
    lab = labs.find(host.setting("N"))
    if host.setting("MODULE"):
        raise host.Error("give MODULE or N, but not both")
    guest = lab_check.guest_for(lab, practice.open_copy(lab))
    guest = dataclasses.replace(
        guest,
        # User Mode Linux has no terminals. The labs that use it do so only for speed.
        kernel=catalog.STOCK if lab.kernel == catalog.KUNIT else lab.kernel,
        files={**guest.files, "/usr/local/bin/check": CHECK},
    )
    return {"run": run.main, "debug": debug.main}[sys.argv[1]](guest)


if __name__ == "__main__":
    host.main(main)
