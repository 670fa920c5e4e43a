# SPDX-License-Identifier: GPL-2.0
"""make grade: mark each folder of DIR=; see course/teaching.md."""

import csv
import dataclasses
import io
import json
import os
import re
import time
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from kernels import catalog
from system import cache, confinement, host

from . import checking, lab_check, labs, sources
from .sources import Builder, Refusal
from .steps import STEPS

LAB_POINTS = 5
DEEPEST = 3  # folders that an archive or a checkout may put around the work
IGNORED = re.compile(r"\..*|__MACOSX|build|course-saved-\d+")


@dataclass
class Result:
    key: str  # of the work and the checks, so that a later run can tell if it still holds
    points: dict[str, int] = field(default_factory=dict)
    feedback: list[str] = field(default_factory=list)

    def award(self, item: str, points: int, fault: str) -> None:
        self.points[item] = 0 if fault else points
        heading = f"== {item.capitalize()}: {self.points[item]} of {points} points"
        self.feedback.append(f"{heading}\n{fault}".rstrip())


def subfolders(folder: Path) -> list[Path]:
    children = sorted(folder.iterdir()) if os.access(folder, os.R_OK | os.X_OK) else []
    return [c for c in children if c.is_dir() and not IGNORED.fullmatch(c.name)]


def find_work(folder: Path, depth: int = 0) -> list[tuple[str, Path]]:
    """Each folder that has the course or a lab, with "course" or the lab's name."""
    if (folder / "scripts/make/course.mk").is_file():  # a whole checkout
        return find_work(folder / "scratch") if not (folder / "scratch").is_symlink() else []
    if depth and re.fullmatch(r"lab-\d+", folder.name):
        return [(folder.name.replace("-", " "), folder)]
    children = [c for c in subfolders(folder) if not c.is_symlink() and depth < DEEPEST]
    found = [work for child in children for work in find_work(child, depth + 1)]
    if any(os.path.lexists(folder / name) for name in ("Kbuild", "main.c")):
        return [("course", folder), *(work for work in found if work[0] != "course")]
    return found


def read_work(item: str, work: list[tuple[str, Path]], submission: Path) -> sources.Files | str:
    """Its files, or what is wrong."""
    folders = [folder for name, folder in work if name == item]
    if not folders:
        return "nothing was handed in for it: no folder has a Kbuild or a main.c"
    if folders[1:]:
        names = ", ".join(str(folder.relative_to(submission)) for folder in folders)
        return f"there must be one folder for it, and there are {len(folders)}: {names}"
    try:
        files = sources.read(folders[0])
    except Refusal as refusal:
        return str(refusal)
    return {name: content for name, content in files.items() if not name.startswith("lab-")}


def mark_course(result: Result, files: sources.Files | str, builder: Builder) -> None:
    if isinstance(files, str):
        for step in STEPS:
            result.award(f"step {step.number}", step.points, files)
        return
    marked = checking.Marking(files, builder, all_steps=True)
    marked.mark(STEPS[-1])
    if marked.warnings:
        result.feedback.append(f"The compiler warns:\n{marked.warnings}")
    previous = None
    for step in STEPS:
        verdict = marked.verdicts[step.number]
        fault = checking.describe(step.number, verdict) if verdict.fault else ""
        repeated = fault and verdict == previous
        result.award(f"step {step.number}", step.points, "As above." if repeated else fault)
        result.feedback += [f"Skipped: {skipped}" for skipped in verdict.skips]
        previous = verdict


def mark_lab(result: Result, lab: labs.Lab, files: sources.Files | str, builder: Builder) -> None:
    mark = lab_check.Mark(files) if isinstance(files, str) else lab_check.judge(lab, files, builder)
    fault = f"Not solved: {mark.fault}.\n{mark.report}" if mark.fault else ""
    result.award(f"lab {lab.number}", LAB_POINTS, fault)


def shown(name: str) -> str:
    """Text that a terminal or a file can take, whatever bytes it had."""
    text = os.fsencode(name).decode(errors="backslashreplace")
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


def grade(submission: Path, out: Path) -> Result:
    start = time.monotonic()
    work = find_work(submission)
    handed_in = [lab for lab in labs.LABS if f"lab {lab.number}" in dict(work)]
    items = ["course", *(f"lab {lab.number}" for lab in handed_in)]
    files = {item: read_work(item, work, submission) for item in items}
    rules = checking.version(), lab_check.version(), [step.points for step in STEPS], LAB_POINTS
    result = Result(cache.key(files, rules))

    record = out / "results" / submission.name
    if record.exists() and (known := Result(**json.loads(record.read_bytes()))).key == result.key:
        result, note = known, "as before"
    else:
        with cache.scratch() as sandbox:
            mark_course(result, files["course"], Builder(sandbox))
            for lab in handed_in:
                mark_lab(result, lab, files[f"lab {lab.number}"], Builder(sandbox))
        cache.write(record, json.dumps(dataclasses.asdict(result)).encode())
        note = f"in {time.monotonic() - start:.0f} s"
    total = sum(result.points.values())
    feedback = "\n\n".join([f"{submission.name}: {total} points", *result.feedback, ""])
    cache.write(out / "feedback" / f"{submission.name}.txt", shown(feedback).encode())
    print(f"{total:4} points  {shown(submission.name)} ({note})", flush=True)
    return result


def as_text(name: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula."""
    return f"'{name}" if re.match(r"[\s=+@-]", name) else name


def table(results: dict[str, Result]) -> bytes:
    items = [f"step {step.number}" for step in STEPS]
    seen = {item for result in results.values() for item in result.points}
    items += [item for item in (f"lab {lab.number}" for lab in labs.LABS) if item in seen]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", *items, "total"])
    for name, result in results.items():
        points = [result.points.get(item, 0) for item in items]
        writer.writerow([as_text(shown(name)), *points, sum(points)])
    return text.getvalue().encode()


def main() -> int:
    folder = Path(host.setting("DIR")).expanduser()
    if not host.setting("DIR") or not folder.is_dir():
        raise host.Error("DIR must be a folder, with a folder in it for each student")
    out = Path(host.setting("OUT") or host.ROOT / "build/grades").expanduser()
    submissions = [path for path in subfolders(folder) if path.resolve() != out.resolve()]
    for path in sorted(set(folder.glob("[!.]*")) - set(submissions) - {out}):
        host.say(f"Not marked, as it is not a student's folder: {shown(path.name)}")
    if not submissions:
        raise host.Error(f"{folder} has no folders in it. Unpack each archive into one of its own")
    confinement.require()
    catalog.get(STEPS[-1].kernel)
    for name in ("results", "feedback"):
        (out / name).mkdir(parents=True, exist_ok=True)
    (out / "grades.csv").unlink(missing_ok=True)  # so that an older one cannot pass for this run's

    results = host.parallel(partial(grade, submission, out) for submission in submissions)
    names = (submission.name for submission in submissions)
    cache.write(out / "grades.csv", table(dict(zip(names, results, strict=True))))
    print(f"The points are in {out}/grades.csv, and the feedback in {out}/feedback/")
    return 0


if __name__ == "__main__":
    host.main(main)
