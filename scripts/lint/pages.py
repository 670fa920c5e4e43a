# SPDX-License-Identifier: GPL-2.0
"""Check that what the docs name still exists, and that each lab's bug can still be planted.

A page can say `<!-- external: NAME... -->` of functions and files that are not ours,
and `<!-- from: FILE -->` before a block that quotes a file.
"""

import fnmatch
import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from marking import copies, edits, exercises
from system import host

SKIPPED = re.compile(r"\.(?!ci$).*|build|scratch|__pycache__")
COMMENTS = {
    ".c": r'/\*[\s\S]*?\*/|//.*|"(?:\\.|[^"\\\n])*"',
    ".h": r'/\*[\s\S]*?\*/|//.*|"(?:\\.|[^"\\\n])*"',
    ".py": r'"""[\s\S]*?"""|#.*',
    ".sh": r"(?m)^\s*#.*",
}
FENCE = re.compile(r"^(?:<!-- from: (\S+) -->\n+)?```(\w*)\n(.*?)^```$", re.M | re.S)
SPAN = re.compile(r"`([^`\n]+)`")
LINK = re.compile(r"\[([^\]\n]*(?:\[\w+\])?`?)\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]*))?\)")
CALL = re.compile(r"\b(\w+)\(\)")
OUR_NAME = re.compile(r"(?<![\w/-])(?:sudoku|SUDOKU)_\w+\b(?![.*{])")
SOURCE_FILE = re.compile(r"[\w*/.-]*[\w*]\.(c|h|\[ch\]|py|sh|md|mk)")
MAKE = re.compile(r"(?:\$ )?(?:sudo )?make ([a-z][\w.-]*)(?![\w.=-])")

Problem = tuple[int, str]  # where in the page, and what


class Project:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: list[Path] = []
        for directory, subdirectories, names in os.walk(root):
            subdirectories[:] = [name for name in subdirectories if not SKIPPED.fullmatch(name)]
            self.files += [Path(directory, name) for name in names]
        self.paths = {f"/{file.relative_to(root)}" for file in self.files}
        self.paths |= {str(parent) for path in self.paths for parent in Path(path).parents}
        # The test of this check is full of names that are meant to be missing.
        code = "\n".join(code_of(file) for file in self.files if file.name != "docs_test.py")
        makefiles = [f for f in self.files if f.name == "Makefile" or f.suffix == ".mk"]
        rules = "\n".join(file.read_text() for file in makefiles)
        self.targets = set(" ".join(re.findall(r"^([\w. /-]+):(?!=)", rules, re.M)).split())
        self.functions = functions_in(code)
        self.words = set(re.findall(r"\w+", code + rules))

    def has_path(self, name: str) -> bool:
        return bool(fnmatch.filter(self.paths, f"*/{name.rstrip('/')}"))

    def is_path(self, span: str) -> bool:
        inside = re.fullmatch(r"[\w*/.\[\]-]+", span) and f"/{span.split('/')[0]}" in self.paths
        return "/" in span[1:] and bool(inside) or bool(SOURCE_FILE.fullmatch(span))


@functools.cache
def code_of(file: Path) -> str:
    """A file without its comments, where a name can linger."""
    if file.suffix not in COMMENTS:
        return file.read_text() if file.name == "Kbuild" else ""
    return re.sub(COMMENTS[file.suffix], "", file.read_text(errors="replace"))


def functions_in(code: str) -> set[str]:
    return set(re.findall(r"(\w+)\(", code))


def defines(file: Path, name: str) -> bool:
    return bool(re.search(rf"^(?:\S.*\W)?{name}\(", code_of(file), re.M))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def check_span(project: Project, span: str, known: set[str]) -> Iterator[str]:
    for name in set(CALL.findall(span)) - project.functions - known:
        yield f"no function {name}()"
    for name in set(OUR_NAME.findall(CALL.sub("", span))) - project.words - known:
        yield f"no name {name}"
    if (make := MAKE.match(span)) and make[1] not in project.targets | known:
        yield f"no target make {make[1]}"
    ours = not span.startswith(("/", "build/", "scratch/")) and span not in known
    if ours and project.is_path(span) and not project.has_path(span.removeprefix("./")):
        yield f"no file {span}"


def check_link(page: Path, text: str, path: str, anchor: str | None) -> Iterator[str]:
    target = page.parent / path if path else page
    if not target.exists():
        yield f"no file {path}"
    elif anchor and target.suffix == ".md" and anchor not in anchors(target):
        yield f"no heading #{anchor} in {target.name}"
    elif target.suffix in COMMENTS:
        for name in CALL.findall(text):
            if not defines(target, name):
                yield f"{target.name} does not define {name}()"


def check_block(project: Project, source: str | None, language: str, text: str) -> Iterator[str]:
    if source and not (project.root / source).is_file():
        yield f"no file {source}"
    elif source and text not in (project.root / source).read_text():
        yield f"{source} no longer has these lines"
    if language == "sh":
        for line in text.splitlines():
            if (make := MAKE.match(line)) and make[1] not in project.targets:
                yield f"no target make {make[1]}"


def check_page(project: Project, page: Path) -> Iterator[Problem]:
    text = page.read_text()
    known = set(" ".join(re.findall(r"<!-- (?:external|file): (.*?) -->", text)).split())
    if (bug := page.with_name("bug.txt")).exists():
        known |= functions_in(bug.read_text())
    for block in FENCE.finditer(text):
        yield from ((block.start(), what) for what in check_block(project, *block.groups()))
    prose = FENCE.sub(lambda block: " " * len(block[0]), text)
    for span in SPAN.finditer(prose):
        yield from ((span.start(), what) for what in check_span(project, span[1], known))
    for link in LINK.finditer(prose):
        yield from ((link.start(), what) for what in check_link(page, *link.groups()))


def check_docs(root: Path) -> Iterator[str]:
    project = Project(root)
    for page in sorted(file for file in project.files if file.suffix == ".md"):
        for offset, what in sorted(check_page(project, page)):
            line = page.read_text().count("\n", 0, offset) + 1
            yield f"{page.relative_to(root)}:{line}: {what}"


def check_labs() -> Iterator[str]:
    for lab in exercises.LABS:
        try:
            edits.apply(copies.without_bug(lab), copies.bug(lab))
        except host.Error as error:
            yield str(error).removeprefix(f"{host.ROOT}/")


def main() -> int:
    problems = [*check_docs(host.ROOT), *check_labs()]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    host.main(main)
