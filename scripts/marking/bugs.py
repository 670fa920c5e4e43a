# SPDX-License-Identifier: GPL-2.0
"""Exact replacements in source files, as in labs/*/bug.txt.

`@ FILE` starts one. Its lines start with `-` (old), `+` (new) or a space (both).
Unlike a patch it has no line numbers and no fuzz: the old lines occur once, or it fails.
"""

from dataclasses import dataclass
from pathlib import Path

from system.host import Error


@dataclass
class Edit:
    place: str  # where it is written down
    file: str
    old: str = "\n"
    new: str = "\n"

    def apply(self, text: str) -> str:
        if (count := text.count(self.old)) != 1:
            raise Error(f"{self.place}: these lines must be in {self.file} once, not {count} times")
        return text.replace(self.old, self.new)


def read(path: Path) -> list[Edit]:
    edits: list[Edit] = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        mark, text = line[:1] or " ", f"{line[1:]}\n"
        if mark == "@":
            edits.append(Edit(f"{path}:{number}", text.strip()))
        elif mark in "-+ " and edits:
            edits[-1].old += text if mark != "+" else ""
            edits[-1].new += text if mark != "-" else ""
        elif mark != "#":
            raise Error(f"{path}:{number}: expected '@ FILE', or after it '-', '+' or a space")
    return edits


def edited(tree: Path, edits: list[Edit]) -> dict[str, str]:
    """The new text of each file that changes."""
    texts: dict[str, str] = {}
    for edit in edits:
        texts[edit.file] = edit.apply(texts.get(edit.file) or (tree / edit.file).read_text())
    return texts


def apply(tree: Path, edits: list[Edit]) -> dict[str, str]:
    """Make all the edits or none. Returns the old text of each file that changed."""
    before = {edit.file: (tree / edit.file).read_text() for edit in edits}
    for file, text in edited(tree, edits).items():
        (tree / file).write_text(text)
    return before
