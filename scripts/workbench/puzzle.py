# SPDX-License-Identifier: GPL-2.0
"""The puzzle that PUZZLE= asks for."""

import os
from pathlib import Path

from system import host

# It has one solution, and takes a few wrong guesses.
DEFAULT = ".....3...7..2...59.9.1....24..........69..2.8.1.5.6.9...7.5..8....3...........531"


def chosen() -> bytes:
    """The text to write to the device. Only the device parses it."""
    text = host.setting("PUZZLE") or DEFAULT
    file = os.path.expanduser(text)
    return Path(file).read_bytes() if os.path.isfile(file) else os.fsencode(text) + b"\n"
