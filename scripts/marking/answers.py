# SPDX-License-Identifier: GPL-2.0
"""make answer: the model answer of any step, cut from one source for them all.

In course/answers/source/, `#if FROM(n)` keeps its lines in step n and later, and
`#if UNTIL(n)` up to step n. They nest, and take `#elif` and `#else`.
"""

import re
import shutil
from pathlib import Path

from system import host

from . import progress, sources, steps

SOURCE = steps.ROOT / "answers/source"
SHOWN = steps.ROOT / "answers/step-4"  # kept in the checkout, as the place to start reading
CONDITION = re.compile(r"#(if|elif) (FROM|UNTIL)\((\d+)\)")


def cut(text: str, number: int) -> str:
    kept = []
    branches: list[list[bool] | None] = []  # whether each so far held; None if the #if is C's own
    for line in text.splitlines(keepends=True):
        if found := CONDITION.fullmatch(line.strip()):
            if found[1] == "if":
                branches.append([])
            holds = number >= int(found[3]) if found[2] == "FROM" else number <= int(found[3])
            assert branches[-1] is not None
            branches[-1].append(holds and not any(branches[-1]))
            continue
        if line.startswith("#if"):
            branches.append(None)
        elif line.startswith("#else") and branches[-1]:
            branches[-1].append(not any(branches[-1]))
            continue
        elif line.startswith("#endif") and branches.pop():
            continue
        if all(held is None or held[-1] for held in branches):
            kept.append(line)
    return "".join(kept)


def files(number: int) -> sources.Files:
    if not SOURCE.is_dir():
        raise host.Error("this handout has no model answers. FROM= also takes a folder with one")
    texts = {file.name: cut(file.read_text(), number) for file in sorted(SOURCE.iterdir())}
    # A file that this step does not have yet is left with only its licence.
    return {name: text.encode() for name, text in texts.items() if text.count("\n") > 1}


def write(number: int, folder: Path) -> None:
    sources.write(files(number), folder)
    progress.Progress(skipped=list(range(1, number + 1))).save(folder)


def main() -> int:
    number = steps.find(host.setting("STEP")).number
    folder = host.ROOT / f"build/answer-{number}"
    shutil.rmtree(folder, ignore_errors=True)
    write(number, folder)
    if number == steps.SOLVER:
        sources.write(files(number), SHOWN)
    print(f"The model answer of step {number} is in {folder.relative_to(host.ROOT)}/")
    return 0


if __name__ == "__main__":
    host.main(main)
