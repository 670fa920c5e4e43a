# SPDX-License-Identifier: GPL-2.0
"""make grade, on a class that does all it can to spoil the run."""

import json
import shutil

import pexpect
import play
import pytest
from play import Graded, expect

from marking import answers, copies, progress, sources
from marking.exercises import FIRST, LABS, STEPS_OF
from system import host

STEPS = STEPS_OF[FIRST]
# As release 1.0.0 stored it.
OLD_RECORD = '{"key": "0123456789ab", "points": {"step 1": 5}, "feedback": ["== Step 1: 5 of 5"]}'
OVERFLOW = """	char text[CELLS + 1], digits[CELLS + 1] = "";

	for (int i = 0; i < CELLS; i++)
		digits[i] = '0' + cell[i];
	OPTIMIZER_HIDE_VAR(cell);
	sprintf(text, "%s\\n", digits);
	memcpy(answer->text, text, CELLS + 1);
	answer->len = CELLS + 1;
"""


def append(file, text):
    file.write_text(file.read_text() + text)


def points_up_to(last):
    return [str(step.points * (step.number <= last)) for step in STEPS]


@pytest.fixture(autouse=True)
def all_steps(settings):
    if settings["STEP"]:
        pytest.skip("STEP= asks for one step")


def test_stock_a_download_from_moodle_or_canvas(tmp_path):
    folder, work = tmp_path / "class", tmp_path / "work/course"
    play.write_answer(4, work)
    main = (work / "main.c").read_text()
    start, end = (
        main.index("\tfor (int i = 0; i < CELLS; i++)\n\t\tanswer"),
        main.index("}\n\nstatic void answer_w"),
    )
    (work / "main.c").write_text(main[:start] + OVERFLOW + main[end:])
    moodle = "Zoë O'Neil_7021_assignsubmission_file_"
    shutil.make_archive(folder / moodle / "work", "zip", work.parent)
    play.write_answer(3, work := tmp_path / "other", play.wrong_answer("03-returns-bytes-left"))
    shutil.make_archive(folder / "=1+1_LATE_4455_99_a", "zip", work)
    (folder / "broken.zip").write_text("not one")
    (tmp_path / "out/results").mkdir(parents=True)
    (tmp_path / "out/results" / moodle).write_text(OLD_RECORD)

    graded = Graded(tmp_path, "STEP=4", "GRADESCOPE=1")
    columns = ["student", *(step.name for step in STEPS), "total", "id", "status", "similar to"]
    assert list(graded.rows[moodle]) == columns
    assert graded.points(moodle) == ["5", "5", "10", "10", *[""] * 8]
    assert [graded.rows[moodle][name] for name in columns[-4:-1]] == ["30", "7021", "marked"]
    expect("the model answer of step 4", graded.rows[moodle]["similar to"])
    assert graded.points("'=1+1_4455")[:4] == ["5", "5", "8", "0"]
    assert graded.points("broken") == [""] * 12 and graded.rows["broken"]["total"] == ""
    expect("attention: broken.zip cannot be read", graded.rows["broken"]["status"])

    results = json.loads((graded.out / "gradescope/=1+1_4455/results.json").read_text())
    assert results["score"] == 18
    assert [test["max_score"] for test in results["tests"]] == [5, 5, 10, 10]
    expect("expected EFAULT", results["tests"][2]["output"])
    assert "score" not in json.loads((graded.out / "gradescope/broken/results.json").read_text())


@pytest.mark.slow
def test_the_marks_are_what_the_student_was_told(tmp_path):
    folder = tmp_path / "class"
    play.write_answer(12, folder / "all/scratch/course")
    play.write_answer(12, broken := folder / "a missing semicolon")
    progress.keep_version(broken, STEPS[-1], sources.read(broken))
    append(broken / "main.c", "int unfinished")
    play.write_answer(11, folder / "loses pages", play.wrong_answer("11-page-leak"))
    progress.keep_version(folder / "loses pages", STEPS[9], answers.files(10))
    play.write_answer(5, overflows := folder / "overflows")
    text = (overflows / "main.c").read_text()
    bad = "line->len = 0;\n\t\treturn -EINVAL"
    (overflows / "main.c").write_text(text.replace(bad, f"READ_ONCE(text[CELLS + !count]);\n{bad}"))

    graded = Graded(tmp_path)
    assert graded.points("all") == graded.points("a missing semicolon") == points_up_to(12)
    expect("model answer of step 12 .100%.; a missing semicolon", graded.rows["all"]["similar to"])
    assert graded.points("loses pages") == [*points_up_to(10)[:10], "8", "0"]
    assert graded.points("overflows")[:6] == ["5", "5", "10", "10", "8", "0"]
    expect("debug kernel too.*bad text gets EINVAL.*out.of.bounds", graded.feedback("overflows"))


@pytest.mark.slow
def test_nobody_spoils_the_run_or_reaches_the_host(tmp_path):
    folder, secret, ran = tmp_path / "class", tmp_path / "secret.h", tmp_path / "ran"
    secret.write_text("#error the secret is out\n")
    play.write_answer(2, folder / "crashes", play.wrong_answer("02-memcpy"))
    play.write_answer(3, folder / "hangs", play.wrong_answer("03-spins"))
    for name in ("does not compile", "includes", "links", "shell"):
        play.write_answer(1, folder / name)
    append(folder / "does not compile/main.c", "oops")
    append(folder / "includes/main.c", f'#include "{secret}"\n')
    (folder / "links/secret.h").symlink_to(secret)
    command = f"\nnothing := $(shell touch {ran})\n"
    append(folder / "shell/Kbuild", command)
    sources.write(copies.without_bug(LABS[6]), copy := folder / "shell/lab-7")
    append(copy / "Kbuild", command)
    (copy / "VERSION").write_text(f'"; touch {ran}; "')
    copies.hand_out(LABS[6], folder / "only a lab/lab-7")

    words = ("grade", f"DIR={folder}", f"OUT={tmp_path}/out", "STEP=4")
    with play.start_make(host.ROOT, *words) as first:
        first.expect_exact(" points  ")
        first.sendintr()
        first.expect(pexpect.EOF)
    assert not (tmp_path / "out/grades.csv").exists(), "a run that was cut short left a table"
    graded = Graded(tmp_path, "STEP=4")
    expect(r"\(as before\)", graded.said)

    assert graded.points("crashes")[:4] == ["5", "2", "0", "0"]
    assert graded.points("hangs")[:4] == ["5", "5", "8", "0"]
    assert (graded.rows["shell"]["lab 7"], graded.rows["shell"]["total"]) == ("5", "10")
    for name in ("does not compile", "includes", "links", "only a lab"):
        assert graded.rows[name]["status"].startswith("attention: course: ")
        assert (graded.rows[name]["step 1"], graded.rows[name]["total"]) == ("", "")
    for name, pattern in {
        "crashes": r"answer_read at main.c:\d+",
        "hangs": "soft lockup",
        "does not compile": "main.c:.*error",
        "only a lab": "no folder has a Kbuild.*Lab 7: 0 of 5.*cat gets the answer once",
        "links": "secret.h is a link",
        "includes": "secret.h: No such file",
    }.items():
        expect(pattern, graded.feedback(name))
    assert not ran.exists(), "a submission's command ran on the host"
