# SPDX-License-Identifier: GPL-2.0
"""Exact replacements in source files, as in labs/*/bug.txt and the model answers.

`@ FILE` starts one. Its lines start with `-` (old), `+` (new) or a space (both).
Unlike a patch it has no line numbers and no fuzz: the old lines occur once, or it fails.
"""

import difflib
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from system.host import Error

from .sources import Files


@dataclass
class Edit:
    place: str  # where it is written down
    file: str
    old: str = "\n"
    new: str = "\n"

    def apply(self, text: str) -> str:
        text = f"\n{text}"  # so that the first line starts as the others do
        if (count := text.count(self.old)) != 1:
            raise Error(f"{self.place}: these lines must be in {self.file} once, not {count} times")
        return text.replace(self.old, self.new)[1:]


def read(path: Path) -> list[Edit]:
    return parse(path.read_text(), str(path))


def parse(written: str, path: str) -> list[Edit]:
    edits: list[Edit] = []
    for number, line in enumerate(written.splitlines(), 1):
        mark, text = line[:1] or " ", f"{line[1:]}\n"
        if mark == "@":
            edits.append(Edit(f"{path}:{number}", text.strip()))
        elif mark in "-+ " and edits:
            edits[-1].old += text if mark != "+" else ""
            edits[-1].new += text if mark != "-" else ""
        elif mark != "#":
            raise Error(f"{path}:{number}: expected '@ FILE', or after it '-', '+' or a space")
    return edits


def apply(files: Files, edits: list[Edit]) -> Files:
    edited = dict(files)
    for edit in edits:
        edited[edit.file] = edit.apply(edited[edit.file].decode()).encode()
    return edited


def changes(name: str, before: Files, after: Files) -> str:
    """The edits that make one version of a file into another, with the least context that works."""
    old, new = (files[name].decode().splitlines(keepends=True) for files in (before, after))
    for context in range(1, len(old)):
        diff = "".join(list(difflib.unified_diff(old, new, n=context))[2:])
        written = re.sub(r"(?m)^ $", "", re.sub(r"(?m)^@@.*", f"@ {name}", diff))
        with suppress(Error):
            if apply(before, parse(written, name))[name] == after[name]:
                return written
    raise Error(f"{name} must end with a newline")
