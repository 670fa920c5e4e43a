# SPDX-License-Identifier: GPL-2.0
"""make grade: mark each submission in DIR=; see course/teaching.md."""

import csv
import io
import json
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kernels import catalog
from system import cache, confinement, host

from . import exercises, result, roster, runner, similarity
from .exercises import FIRST, LABS, STEPS, STEPS_OF, Exercise
from .kbuild import Builder
from .result import Result, Work, shown
from .roster import Student


@dataclass
class Row:
    student: Student
    work: Work
    result: Result


def chosen_steps(usual: Sequence[Exercise] = STEPS_OF[FIRST]) -> Sequence[Exercise]:
    exercises.refuse_another_kernel()
    number = host.setting("STEP")
    return STEPS[: exercises.find(STEPS, number, "STEP").number] if number else usual


def feedback(name: str, marked: Result) -> str:
    parts = [f"{name}: {marked.summary}", *(part.rstrip() for part in marked.feedback)]
    return shown("\n\n".join(parts) + "\n")


def gradescope(marked: Result, steps: Sequence[Exercise]) -> bytes:
    """With no score, Gradescope reports that the marking failed, and does not give a 0."""
    if marked.problems:
        return json.dumps({"output": feedback("Not marked", marked)}).encode()
    tests = []
    for exercise in (each for each in (*steps, *LABS) if each.name in marked.points):
        heading = f"== {exercise.name.capitalize()}:"
        said = next(part for part in marked.feedback if part.startswith(heading))
        test = {"name": f"{exercise.name.capitalize()}: {exercise.title}", "output": shown(said)}
        tests.append(test | {"score": marked.points[exercise.name], "max_score": exercise.points})
    return json.dumps({"score": marked.total, "tests": tests}, indent=1).encode()


def grade(student: Student, steps: Sequence[Exercise], out: Path) -> Row:
    start, work = time.monotonic(), Work().read(student.parts, steps)
    record = out / "results" / student.name
    marked, note = result.stored(record), "as before"
    if not marked or marked.key != result.key(work, steps):
        try:
            with cache.scratch() as sandbox:
                marked = result.mark(work, steps, Builder(sandbox))
            marked.save(record)
        except host.Error as error:  # it is not saved, so the next run tries again
            marked = Result("", feedback=[str(error)], problems=["the marking itself failed"])
        note = f"in {time.monotonic() - start:.0f} s"
    cache.write(out / "feedback" / f"{student.name}.txt", feedback(student.name, marked).encode())
    if host.is_set("GRADESCOPE"):
        (folder := out / "gradescope" / student.name).mkdir(parents=True, exist_ok=True)
        cache.write(folder / "results.json", gradescope(marked, steps))
    points = "   ? points" if marked.problems else f"{marked.total:4} points"
    problems = f": {marked.status}" if marked.problems else ""
    print(shown(f"{points}  {student.name} ({note}){problems}"), flush=True)
    return Row(student, work, marked)


def as_text(text: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula."""
    return f"'{shown(text)}" if re.match(r"[\s=+@-]", text) else shown(text)


def table(rows: list[Row], steps: Sequence[Exercise], alike: dict[str, list[str]]) -> bytes:
    labs = [lab for lab in LABS if any(lab in row.work.labs for row in rows)]
    text = io.StringIO()
    writer = csv.writer(text)
    columns = STEPS if steps[-1].card else STEPS_OF[FIRST]
    names = [exercise.name for exercise in (*columns, *labs)]
    writer.writerow(["student", *names, "total", "id", "status", "similar to"])
    for row in rows:
        # A cell is empty if that was not marked, and a lab that was not handed in is worth 0.
        absent = {lab.name: 0 for lab in labs if lab not in row.work.labs and not row.work.problems}
        points = [(absent | row.result.points).get(name) for name in names]
        remarks = [row.student.id, row.result.status, "; ".join(alike[row.student.name])]
        writer.writerow(
            [as_text(row.student.name), *points, row.result.total, *map(as_text, remarks)]
        )
    return text.getvalue().encode()


def main() -> int:
    folder, steps = Path(host.setting("DIR")).expanduser(), chosen_steps()
    if not host.setting("DIR") or not folder.is_dir():
        raise host.Error("DIR must be a folder, with a folder or an archive in it for each student")
    out = Path(host.setting("OUT") or host.ROOT / "build/grades").expanduser()
    if not (students := roster.students(folder, but=out)):
        raise host.Error(f"{folder} is empty")
    confinement.require()
    catalog.get(steps[-1].kernel)
    runner.program()
    for name in ("results", "feedback"):
        (out / name).mkdir(parents=True, exist_ok=True)
    (out / "grades.csv").unlink(missing_ok=True)  # so that an older one cannot pass for this run's

    rows = host.parallel(partial(grade, student, steps, out) for student in students)
    alike = defaultdict(list)
    for driver in dict.fromkeys(step.driver for step in steps):
        theirs = {row.student.name: row.work.drivers.get(driver, {}) for row in rows}
        for name, what in similarity.remarks(theirs, driver):
            alike[name].append(what)
    cache.write(out / "grades.csv", table(rows, steps, alike))
    for name in filter(alike.get, alike):
        print(shown(f"A near copy: {name} is like {'; '.join(alike[name])}"))
    if waiting := sum(bool(row.result.problems) for row in rows):
        print(f"Submissions that need your attention: {waiting}. See the column `status`.")
    print(f"The points are in {out}/grades.csv, and the feedback in {out}/feedback/")
    return 0


if __name__ == "__main__":
    host.main(main)
