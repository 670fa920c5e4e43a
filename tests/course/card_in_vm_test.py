# SPDX-License-Identifier: GPL-2.0
"""The card in a VM: for a student at the workbench, and for a teacher who marks six weeks."""

import os
import shutil
from pathlib import Path

import play
import pytest
from card_model_test import PUZZLE, SOLUTION
from person import CTRL_C, LEAVE, Terminal, descendants
from play import Graded, expect, make

from machine import card, vm
from marking import answers, edits, sources
from marking.exercises import STEPS
from system import cache, confinement, host

ASK = f"echo {PUZZLE} >/dev/sudoku; cat /dev/sudoku"

pytestmark = pytest.mark.xdist_group("workbench")


@pytest.fixture
def driver():
    """Always at the same path, or each run would leave another build in the cache."""
    with cache.locked(f"course/card-{cache.key(host.ROOT)}") as folder:
        shutil.rmtree(folder, ignore_errors=True)
        play.write_answer(16, folder)
        yield folder


@pytest.mark.parametrize(
    "words",
    [
        pytest.param(["QEMU=-m 3G"], id="memory above 4 GiB"),
        *(
            pytest.param([f"KERNEL={kernel}"], id=kernel, marks=pytest.mark.everything)
            for kernel in ("6.1", "7.3", "i386", "arm64")
        ),
    ],
)
def test_it_solves_and_recovers(driver, words):
    script = f"{ASK}; card hang; {ASK}; {ASK}"
    said = make(host.ROOT, "run", f"MODULE={driver}", "CARD=1", f"CMD={script}", *words)
    assert said.count(SOLUTION) == 2 and "timed out" in said
    expect(r"SOLVED.*hang 1.*jobs dropped: 1.*SOLVED", (host.ROOT / "build/card.log").read_text())


def test_a_complaint_shows_and_fails_a_command(driver):
    wrong = edits.read(play.wrong_answer("15-virtual-address"))
    sources.write(edits.apply(answers.files(16), wrong), driver)
    words = ("run", f"MODULE={driver}", f"CMD={ASK}; true")
    complaint = r"card complains: descriptor 0: address \w+ is not mapped"
    make(host.ROOT, *words, "CARD=1", fails=True, says=f"The {complaint}.*{complaint}.*card.log")
    make(host.ROOT, *words[:2], "CMD=card hang", fails=True, says="has no card: give CARD=1")
    make(host.ROOT, *words, "CARD=1", "KERNEL=uml", fails=True, says="the card needs a kernel")


def test_gdb_stops_in_the_handler(driver):
    gdb = Terminal("debug", f"MODULE={driver}", "CARD=1", f"CMD={ASK}")
    gdb.expect("(gdb) ")
    gdb.send("break card_irq_thread\ncontinue\n")
    gdb.expect("Breakpoint 2, card_irq_thread")
    gdb.expect("(gdb) ")
    gdb.send("delete 2\ncontinue\n")
    gdb.expect(SOLUTION)
    gdb.send(CTRL_C)
    gdb.expect("(gdb) ")
    assert gdb.status("quit\n") == 0


def test_the_shell_can_reload_its_driver(driver):
    shell = Terminal("run", f"MODULE={driver}", "CARD=1")
    shell.expect("vm$ ")
    assert shell.type(f"reload >/dev/null; card fail; {ASK}").endswith("Input/output error")
    assert shell.type(ASK) == SOLUTION
    assert shell.status(LEAVE) == 0


def test_a_confined_model_sees_none_of_our_files():
    confinement.require()
    with vm.start(vm.Guest(confined=True, card=True), "sleep 99"):
        processes = (Path(f"/proc/{pid}") for pid in descendants(os.getpid()))
        (model,) = (each for each in processes if (each / "exe").readlink() == card.program())
        assert not Path(f"{model}/root{__file__}").exists()
        assert (model / "ns/net").readlink() != Path("/proc/self/ns/net").readlink()


@pytest.mark.slow
def test_six_weeks_are_marked(tmp_path):
    play.write_answer(1, tmp_path / "class/no card")
    play.write_answer(16, tmp_path / "class/card/any name")
    graded = Graded(tmp_path, "STEP=16")
    assert graded.points("card") == [*["0"] * 12, *(str(step.points) for step in STEPS[12:])]
    expect("model answer of step 16", graded.rows["card"]["similar to"])
    assert graded.points("no card")[12:] == ["0"] * 4 and graded.rows["no card"]["total"] == "5"
    expect("Step 13: 0 of 10.*sudoku_card.h", graded.feedback("no card"))
