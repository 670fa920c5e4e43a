# SPDX-License-Identifier: GPL-2.0
"""Who handed in what, from the names that Moodle, Canvas or a teacher gave the files."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .submission import ARCHIVE, IGNORED

MOODLE = re.compile(r".*_(\d+)_assignsubmission_\w*")
# The student, their id, the upload's id, and the file's own name. One file for each upload.
CANVAS = re.compile(r"([^_]+)_(?:LATE_|late_)?(\d+)_\d+_(.+)")


@dataclass
class Student:
    name: str
    id: str = ""
    parts: dict[str, Path] = field(default_factory=dict)  # see submission.read()


def students(folder: Path, but: Path) -> list[Student]:
    found: dict[str, Student] = {}
    for path in sorted(folder.iterdir()):
        if IGNORED.fullmatch(path.name) or path.resolve() == but.resolve():
            continue
        name = path.name if path.is_dir() else ARCHIVE.sub("", path.name)
        own_name, number = "." if path.is_dir() else path.name, ""
        if moodle := MOODLE.match(name):
            number = moodle[1]
        elif not path.is_dir() and (canvas := CANVAS.fullmatch(path.name)):
            name, number, own_name = f"{canvas[1]}_{canvas[2]}", canvas[2], canvas[3]
        parts = found.setdefault(name, Student(name, number)).parts
        # An upload with the name of an earlier one is another version, and goes in a folder.
        parts[f"{len(parts)}/{own_name}" if own_name in parts else own_name] = path
    return list(found.values())
