# SPDX-License-Identifier: GPL-2.0
"""Turn the console examples of each page into a test; see docs/testing.md."""

import re
from dataclasses import dataclass
from pathlib import Path

from selftests import Test

from machine import programs
from machine.tap import Case
from system import cache, host

BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n+)?```(\w*)\n(.*?)^```$", re.M | re.S)
PROMPT = "@@prompt@@"


@dataclass
class Example:
    line: int
    command: str
    expected: str = ""


def examples(page: str) -> list[Example]:
    found: list[Example] = []
    for block in BLOCK.finditer(page):
        if block[2] != "console":
            continue
        first = page.count("\n", 0, block.start(3)) + 1
        if not block[3].startswith("$ "):
            raise host.Error(f"line {first}: a console block must start with '$ '")
        for number, line in enumerate(block[3].splitlines(), first):
            if line.startswith("$ "):
                found.append(Example(number, line[2:]))
            elif re.match(r">( |$)", line) and not found[-1].expected:
                found[-1].command += f"\n{line[2:]}"
            else:
                found[-1].expected += f"{line}\n"
    return found


def matches(expected: str, actual: str) -> bool:
    """`...` stands for any text in a line, and on a line of its own for any lines."""
    pattern = ""
    for line in expected.rstrip().splitlines():
        parts = [re.escape(part) for part in line.rstrip().split("...")]
        # A puzzle's blanks are dots too, and those must match exactly.
        literal = re.search(r"[\d.]{81}|\.{4}|^[\d. |]{9,}$", line)
        text = re.escape(line.rstrip()) if literal else ".*".join(parts)
        pattern += r"(?:.*\n)*" if line == "..." else text + r"\n"
    lines = "".join(f"{line.rstrip()}\n" for line in actual.rstrip().splitlines())
    return re.fullmatch(pattern, lines) is not None


def judge(session: list[Example], transcript: str) -> tuple[list[Case], str]:
    outputs = transcript.split(PROMPT)[1:-1]
    if len(outputs) != len(session):
        return [Case("the shell did not run each command once", "failed")], transcript
    cases, text = [], ""
    for example, actual in zip(session, outputs, strict=True):
        name = f"the example at line {example.line}"
        if matches(example.expected, actual):
            cases.append(Case(name))
        else:
            cases.append(Case(name, "failed"))
            text += f"line {example.line}: $ {example.command}\n"
            text += f"--- the page says\n{example.expected}--- but it printed\n{actual}\n"
    return cases, text


def attachments(page: str) -> dict[str, Path | bytes]:
    """The blocks that the page marks as files. The guest has no compiler, so C is built here."""
    files: dict[str, Path | bytes] = {}
    for name, _, text in (block.groups() for block in BLOCK.finditer(page) if block[1]):
        files[name] = text.encode()
        if name.endswith(".c"):
            source = cache.path(f"manual/{cache.key(text)}/{name}")
            if not source.exists() or source.read_text() != text:
                source.write_text(text)
            files[source.stem] = programs.build([source])
    return files


def prepare(path: Path) -> Test:
    page, name = path.read_text(), str(path.relative_to(host.ROOT))
    session = examples(page)
    directory = f"/harness/manual/{name}"
    files = {f"{directory}/files/{k}": v for k, v in attachments(page).items()}
    files[f"{directory}/input"] = "".join(f"{e.command}\n" for e in session).encode()
    packages = " ".join(re.findall(r"^<!-- packages: (.*) -->$", page, re.M)).split()
    return Test(
        name,
        directory,
        f"/harness/type-in {PROMPT}",
        files,
        tuple(packages),
        judge=lambda transcript: judge(session, transcript),
    )
