# SPDX-License-Identifier: GPL-2.0
"""The card's model, with no VM: we play the driver, and the model runs under the sanitizers."""

import functools
import mmap
import os
import random
import re
import select
import socket
import struct
import time
from contextlib import ExitStack

import pytest

from machine import card, programs
from system import host

PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SHEET = (host.ROOT / "course/card/README.md").read_text()
MIB = 1 << 20
RAM_START, LOW_BYTES, RAM_BYTES, HIGH = 1 << 30, 2 * MIB, 3 * MIB, 1 << 32
SQ, CQ, GRIDS = RAM_START + 0x1000, RAM_START + 0x2000, RAM_START + 0x3000


def numbers_in_sheet():
    """The tests take each number from the data sheet, so the model must agree with it."""
    found = {}
    for numbers, names in re.findall(r"^\| (`0x.*?|\d) \| (`[A-Z].*?) \|", SHEET, re.M):
        values = (int(number, 0) for number in re.findall(r"\w+", numbers))
        found |= zip(re.findall(r"\w+", names), values, strict=True)
    return found


N = numbers_in_sheet()


def cells(digits):
    return bytes(map(int, digits))


@functools.cache
def sanitized():
    flags = [*card.FLAGS, "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    return programs.compiled(card.sources(), host.ARCH, flags)


class Driver:
    def __init__(self, stack, folder):
        self.ram = os.memfd_create("ram")
        stack.callback(os.close, self.ram)
        os.ftruncate(self.ram, RAM_BYTES)
        ours, theirs = map(stack.enter_context, socket.socketpair())
        ours.settimeout(60)
        self.port, self.log = ours.makefile("rwb", buffering=0), folder / "log"
        ram, log = (
            card.Ram(self.ram, RAM_START, LOW_BYTES),
            stack.enter_context(self.log.open("ab")),
        )
        self.wires = stack.enter_context(card.model([sanitized()], ram, theirs.fileno(), log))
        theirs.close()
        self.registers = mmap.mmap(self.wires.registers, card.REGISTER_BYTES)
        self.say("calm")

    def say(self, line):
        self.port.write(f"{line}\n".encode("latin-1"))
        reply = self.port.readline()
        assert reply, f"the model has ended:\n{host.tail(self.log.read_text())}"
        return reply.decode().rstrip("\n")

    def __getitem__(self, name):
        return struct.unpack_from("<I", self.registers, N[name])[0]

    def __setitem__(self, name, value):
        struct.pack_into("<I", self.registers, N[name], value)

    def ring(self, command):
        os.eventfd_write(self.wires.doorbells[N[command]], 1)
        self.say("status")  # its reply comes after the doorbell's work

    def wait(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.001)

    def reset(self):
        self["READY"] = 0
        self.ring("RESET")
        self.wait(lambda: self["READY"])

    def offset(self, address):
        return address - HIGH + LOW_BYTES if address >= HIGH else address - RAM_START

    def poke(self, address, data):
        os.pwrite(self.ram, data, self.offset(address))

    def peek(self, address, size):
        return os.pread(self.ram, size, self.offset(address))

    def set_rings(self, sq=SQ, cq=CQ):
        for ring, address in (("SQ", sq), ("CQ", cq)):
            self[f"{ring}_HIGH"], self[f"{ring}_LOW"] = divmod(address, 1 << 32)

    def solve(self, grid):
        self.registers[N["WINDOW"] : N["WINDOW"] + 81] = grid
        self.ring("SOLVE")

    def submit(self, address, tag=0, reserved=0):
        self.poke(SQ + self["SQ_TAIL"] % 8 * 16, struct.pack("<QII", address, tag, reserved))
        self["SQ_TAIL"] += 1
        self.ring("FETCH")

    def completion(self, index):
        self.wait(lambda: any(self.peek(CQ + index % 8 * 8 + 4, 4)))
        return struct.unpack("<II", self.peek(CQ + index % 8 * 8, 8))

    def interrupts(self):
        vector = self.wires.vectors[0]
        return bool(select.select([vector], [], [], 0)[0] and os.read(vector, 8))


@pytest.fixture
def driver(tmp_path):
    with ExitStack() as stack:
        ready = Driver(stack, tmp_path)
        ready.reset()
        ready.set_rings()
        yield ready


def test_the_header_has_the_numbers_of_the_data_sheet():
    header = (host.ROOT / "course/13-pci/start/sudoku_card.h").read_text()
    defined = {k: int(v, 0) for k, v in re.findall(r"CARD_(\w+)[\t =]+(\d\w*)", header)}
    assert len(N) == 20 and N.items() <= defined.items()


@pytest.mark.parametrize(
    "grid, status, after",
    [
        (cells(PUZZLE), "SOLVED", cells(SOLUTION)),
        (cells("55" + PUZZLE[2:]), "UNSOLVABLE", None),
        (cells("531" + PUZZLE[3:]), "UNSOLVABLE", None),
        (PUZZLE.encode(), "BAD_GRID", None),
    ],
    ids=["solved", "clash", "no solution", "characters"],
)
def test_a_job_in_the_window(driver, grid, status, after):
    driver["IRQ_ENABLE"] = 1
    driver.solve(grid)
    driver.wait(driver.interrupts)
    assert driver["STATUS"] == N[status]
    assert driver.registers[N["WINDOW"] : N["WINDOW"] + 81] == (after or grid)
    assert bool(driver.say("complaint")) == (status == "BAD_GRID")


@pytest.mark.parametrize("address", [RAM_START, RAM_START + LOW_BYTES - 81, HIGH, HIGH + MIB - 81])
def test_a_grid_at_an_edge_of_the_memory(driver, address):
    driver.poke(address, cells(PUZZLE))
    driver.submit(address, tag=77)
    assert driver.completion(0) == (77, N["SOLVED"])
    assert driver.peek(address, 81) == cells(SOLUTION)
    assert not driver.interrupts(), "they are not enabled"


@pytest.mark.parametrize(
    "address",
    [0, 0x1000, RAM_START - 1, RAM_START + LOW_BYTES - 80, HIGH - 1, HIGH + MIB - 80, 2**64 - 40],
    ids=hex,
)
def test_a_grid_outside_the_memory(driver, address):
    driver.submit(address)
    assert driver.completion(0) == (0, N["BAD_DESCRIPTOR"])
    shown = hex(address) if address else "0"
    assert card.complaints(driver.log.read_text()) == [
        f"descriptor 0: address {shown} is not mapped"
    ]


def reuse_a_completion(driver):
    driver.poke(CQ + 4, b"\1")
    driver.submit(GRIDS)
    driver.say("finish")


def change_the_window(driver):
    driver.ring("SOLVE")
    driver.registers[N["WINDOW"]] = 1
    driver.say("finish")


MISTAKES = {
    "it was never reset": lambda d: (d.say("power"), d.ring("SOLVE")),
    "reset has not ended": lambda d: (d.say("stuck"), d.ring("RESET"), d.ring("FETCH")),
    "READY is not 0": lambda d: d.ring("RESET"),
    "STATUS is not 0": lambda d: (d.__setitem__("STATUS", 1), d.ring("SOLVE")),
    "last job has not ended": lambda d: (d.ring("SOLVE"), d.ring("SOLVE")),
    "wrote to it during a job": change_the_window,
    "read-only": lambda d: (d.__setitem__("ID", 1), d.ring("SOLVE")),
    "completion ring: address 0 is not mapped": lambda d: (d.set_rings(cq=0), d.ring("FETCH")),
    "no multiple of 16": lambda d: (d.set_rings(SQ + 8), d.ring("FETCH")),
    "address has changed": lambda d: (d.ring("FETCH"), d.set_rings(SQ + 16), d.ring("FETCH")),
    "reserved field": lambda d: d.submit(GRIDS, reserved=1),
    "tag 0 belongs to a job": lambda d: (d.submit(GRIDS), d.submit(GRIDS)),
    "from 8 to 9, and the card has room for 0": lambda d: [d.submit(GRIDS, n) for n in range(9)],
    "status is still 1": reuse_a_completion,
}


@pytest.mark.parametrize("complaint", MISTAKES)
def test_what_a_driver_must_never_do(driver, complaint):
    driver.say("hold")
    MISTAKES[complaint](driver)
    assert complaint in card.complaints(driver.log.read_text())[-1]


def test_a_model_that_dies_is_our_error(tmp_path):
    with (
        pytest.raises(host.Error, match="ended with status 1"),
        (tmp_path / "log").open("wb") as log,
        card.model(["false"], card.Ram(0, 0, 0), 0, log),
    ):
        time.sleep(1)


def test_a_seed_repeats_the_faults(driver):
    def statuses(seed):
        found = []
        driver.say(f"seed {seed}")
        for _ in range(30):
            for line in ("calm", "hold", "flaky 100"):
                driver.say(line)
            driver["STATUS"] = 0
            driver.solve(cells(PUZZLE))
            driver.say("finish")
            found.append(driver["STATUS"])
        return found

    assert statuses(1) == statuses(1) != statuses(2)


def test_every_command_of_the_data_sheet_is_taken(driver):
    driver.say("hold")
    for tag in range(3):
        driver.submit(GRIDS, tag)
    commands = re.findall(r"`card (.*?)`", SHEET[SHEET.index("| Command | Effect") :])
    assert len(commands) > 15
    for command in commands:
        assert not driver.say(command.replace("GRID", SOLUTION)).startswith("error"), command
    for command in ("", "hangs", "slow -1", "slow 1 2", "finish 0", "finish 9", "prefer 123"):
        assert driver.say(command).startswith("error: "), command


@pytest.mark.parametrize("seed", range(3))
def test_no_input_hurts_it_or_reaches_past_the_memory(driver, seed):
    dice = random.Random(seed)
    edges = [0, RAM_START, RAM_START + LOW_BYTES, HIGH, HIGH + MIB, 2**63, 2**64]
    words = [
        "finish",
        "hold",
        "hang",
        "fail",
        "lose",
        "flaky",
        "shuffle",
        "calm",
        "memory",
        "prefer",
        "seed",
        "complaint",
    ]

    def address():
        return (dice.choice(edges) + dice.choice([16, 1]) * dice.randrange(-99, 99)) % 2**64

    def grid():
        return bytes(dice.choices(range(11), [300, *[5] * 9, 0.1], k=81))

    moves = [
        lambda: driver.submit(address(), dice.randrange(9), dice.random() < 0.1),
        lambda: driver.solve(grid()),
        lambda: driver.poke(dice.choice([SQ, CQ, RAM_START, HIGH]), grid()),
        lambda: driver.say(f"{dice.choice(words)} {dice.choice([0, 1, 2, 9, 2**32, '%n'])}"),
        lambda: driver.say(dice.randbytes(dice.randrange(400)).decode("latin-1").replace("\n", "")),
    ]
    rarely = [
        lambda: (driver.reset(), driver.set_rings()),
        lambda: (driver.reset(), driver.set_rings(address(), address())),
        lambda: driver.__setitem__("SQ_TAIL", dice.getrandbits(31)),
    ]
    for _ in range(3000):
        dice.choice(rarely if dice.random() < 0.05 else moves)()

    assert os.fstat(driver.ram).st_size == RAM_BYTES
    driver.say("calm")
    driver.reset()
    driver.solve(cells(PUZZLE))
    driver.wait(lambda: driver["STATUS"] == N["SOLVED"])
