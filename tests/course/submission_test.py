# SPDX-License-Identifier: GPL-2.0
"""Finding the work in what was handed in, and who copied it. `stock`: no kernel is needed."""

import io
import random
import re
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from person import descendants

from kernels import catalog
from machine import vm
from marking import answers, copies, roster, similarity, sources, submission
from marking.exercises import CARD, FIRST, LABS, STEPS
from marking.result import Work
from system import confinement

DRIVER = answers.files(4)


def placed(folder, files=DRIVER):
    return {f"{folder}/{name}".removeprefix("/"): content for name, content in files.items()}


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(files):
        shutil.rmtree(tmp_path / "student", ignore_errors=True)
        sources.write(files, tmp_path / "student")
        return Work().read({".": tmp_path / "student"}, STEPS)

    return read


OLDER = answers.files(3)
LAYOUTS = {
    "at the top": placed(""),
    "far down": placed("a/b/c/d/e/f"),
    "a zip": {"Work.ZIP": zipped(placed("course") | placed("__MACOSX/course", OLDER))},
    "a zip from Windows": {"a.zip": zipped({f"course\\{n}": c for n, c in DRIVER.items()})},
    "a tar in a zip": {"a.zip": zipped({"b.tar.gz": tarred(placed("./course"))})},
    "paths that lead out": {"a.tgz": tarred(placed("../../../tmp/course"))},
    "beside an old one": placed("course") | placed("course old", OLDER),
    "beside its own zip": placed("course") | {"course.zip": zipped(placed("course"))},
    "with a zip inside": placed("course") | {"course/backup.zip": zipped(placed("", OLDER))},
    "a whole checkout": placed("x/scratch/course")
    | placed("x/course", OLDER)
    | {"x/scripts/make/course.mk": b"", "x/Kbuild": b""},
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_stock_the_work_is_found(read, files):
    assert read(files) == Work({FIRST: DRIVER}, {FIRST: {}})


def test_stock_labs_and_earlier_versions_are_found(read):
    lab = copies.without_bug(LABS[1])
    files = placed("") | placed(".passed/3", OLDER) | placed("lab-2", lab)
    assert read({"a.zip": zipped(files)}) == Work(
        {FIRST: DRIVER}, {FIRST: {3: OLDER}}, {LABS[1]: lab}
    )


def test_stock_the_two_drivers_are_told_apart(read):
    second = answers.files(13)
    files = placed("b") | placed("a", second) | placed("card-saved-1", answers.files(14))
    assert read(files).drivers == {FIRST: DRIVER, CARD: second}


PROBLEMS = {
    "not clear which folder to mark: a, b": placed("a") | placed("b", OLDER),
    "no folder has a Kbuild": {"essay.pdf": b""},
    "a.rar is not a zip or tar": {"a.rar": b"Rar!"},
    "a.zip cannot be read": {"a.zip": zipped(DRIVER)[:500]},
    "over 20 folders": {f"{n}/main.c": b"" for n in range(21)},
    "over 100 deep": placed("a/" * 101),
    "over 500 source files": placed("") | {f"{n}.c": b"" for n in range(500)},
    "unpacks to over 1 MB": {"a.tgz": tarred({"junk": bytes(2 << 20)})},
    "it unpacks to over": {"a.zip": zipped({"main.c": bytes(2 << 20)})},
}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_stock_what_cannot_be_marked_says_why(read, problem, monkeypatch):
    monkeypatch.setattr(submission, "MOST_BYTES", 1 << 20)
    work = read(PROBLEMS[problem])
    assert not work.drivers and problem in work.problems[0]


@pytest.mark.parametrize("name, pack", [("a.zip", zipped), ("a.tgz", tarred)])
def test_stock_a_damaged_archive_is_never_other_work(read, name, pack):
    dice, whole = random.Random(1), pack(placed("course"))
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[dice.randrange(len(whole))] ^= 1 << dice.randrange(8)
        work = read({name: bytes(damaged)})
        assert work.problems or work.drivers == {FIRST: DRIVER}


def test_stock_the_roster(tmp_path):
    names = ("Ann Lee_12_assignsubmission_file_/a.zip", "bo_LATE_34_9_main.c", "bo_34_8_Kbuild")
    sources.write(dict.fromkeys((*names, "cy.tar.gz", "notes.txt", ".DS_Store"), b""), tmp_path)
    found = {s.name: (s.id, sorted(s.parts)) for s in roster.students(tmp_path, Path("out"))}
    assert found == {
        "Ann Lee_12_assignsubmission_file_": ("12", ["."]),
        "bo_34": ("34", ["Kbuild", "main.c"]),
        "cy": ("", ["cy.tar.gz"]),
        "notes.txt": ("", ["notes.txt"]),
    }


def test_stock_a_disguised_copy_is_reported_and_other_work_is_not():
    def disguised(text):
        text = re.sub(rb"\b(job|client|line|answer|solver)", rb"my_\1", text).replace(b"\t", b"  ")
        return b"/* mine */\n" + b"\n\n".join(reversed(text.split(b"\n}\n\n")))

    model = answers.files(9)
    drivers = {
        "copy": {name: disguised(text) for name, text in model.items()},
        "model": model,
        "other": copies.project_files(),
        "beginner": answers.files(1),
    }
    remarks = [(name, what.partition(" (")[0]) for name, what in similarity.remarks(drivers)]
    assert sorted(remarks) == [
        ("copy", "model"),
        ("copy", "the model answer of step 9"),
        ("model", "copy"),
        ("model", "the model answer of step 9"),
    ]


def test_stock_a_confined_emulator_sees_none_of_our_files():
    confinement.require()
    with vm.start(vm.Guest(kernel=catalog.STOCK, confined=True), "sleep 99") as running:
        emulator = Path(f"/proc/{descendants(running.process.pid)[-1]}")
        assert (emulator / "comm").read_text().startswith("qemu")
        assert (emulator / "root/usr/bin").exists()
        assert not Path(f"{emulator}/root{__file__}").exists()
        assert (emulator / "ns/net").readlink() != Path("/proc/self/ns/net").readlink()
