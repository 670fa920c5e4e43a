# SPDX-License-Identifier: GPL-2.0
"""Each engine and mode, through the device, and sudokuctl, against the peers."""

import itertools
import math
import shlex
from collections import defaultdict

from system import host

from . import guest, peers, sets
from .client import PROGRAM
from .table import figure, show

MODES = ("@any", "@unique", "@smallest")
CLIENTS = ("sudokuctl solve --local", "sudokuctl solve --local --json")
ROUNDS = 3
STOPWATCH_RUNS = 3
COUNTER = "$(</sys/kernel/debug/sudoku/guesses)"

Entry = tuple[str, str]  # a contestant and a set


class Race:
    def __init__(self) -> None:
        self.sets = sets.batches()
        self.peers = peers.commands()
        self.ours = [f"{engine} {mode}" for engine in guest.engines() for mode in MODES]
        self.micros: dict[Entry, float] = defaultdict(lambda: math.inf)
        self.guesses: dict[Entry, float] = {}
        self.answers: dict[Entry, list[bytes]] = {}  # by mode, as all engines must agree
        self.unchecked: dict[str, set[str]] = defaultdict(set)  # the sets, by peer

    def size(self, name: str) -> int:
        return self.sets[name].count(b"\n")

    def record(self, entry: Entry, seconds: float) -> None:
        self.micros[entry] = min(self.micros[entry], seconds * 1e6 / self.size(entry[1]))

    def time_device(self) -> None:
        entries = list(itertools.product(self.ours, self.sets))
        script = ""
        for n, (contestant, name) in enumerate(entries):
            engine, mode = contestant.split()
            script += f"use {engine}; stopwatch stream {mode} 1 1 /out/{n} <{shlex.quote(name)}\n"
            script += f"echo {COUNTER}\n"
        result = guest.run(script, self.sets)
        words = result.stdout.split()
        for n, entry in enumerate(entries):
            self.record(entry, float(words[2 * n]))
            self.guesses[entry] = int(words[2 * n + 1]) / STOPWATCH_RUNS / self.size(entry[1])
            answers = result.files[str(n)].splitlines()
            if self.answers.setdefault((entry[0].split()[1], entry[1]), answers) != answers:
                raise host.Error(f"{entry[0]} differs from another engine or run on {entry[1]}")

    def time_clients(self) -> None:
        for client, name in itertools.product(CLIENTS, self.sets):
            command = client.replace("sudokuctl", PROGRAM) + " 2>/dev/null"
            seconds, solutions = peers.race(command, self.sets[name])
            self.record((client, name), seconds)
            if solutions != set(self.answers["@smallest", name]):
                raise host.Error(f"{client} differs from the device on {name}")

    def time_peers(self) -> None:
        for command, name in itertools.product(self.peers, self.sets):
            seconds, solutions = peers.race(command, self.sets[name])
            self.record((command, name), seconds)
            self.check(command, name, solutions)

    def check(self, command: str, name: str, theirs: set[bytes]) -> None:
        """The stopwatch has checked that each of our solutions solves its puzzle."""
        if not theirs:
            self.unchecked[command].add(name)
            return
        verdicts = self.answers["@unique", name]
        unique = set(filter(peers.SOLUTION.fullmatch, verdicts))
        if unique - theirs:
            raise host.Error(f"`{command}` lacks {len(unique - theirs)} of our solutions to {name}")
        if len(theirs) > sum(not verdict.startswith(b"unsolvable") for verdict in verdicts):
            raise host.Error(f"`{command}` solves a puzzle of {name} that we call unsolvable")

    def report(self) -> None:
        names = list(self.sets)
        times = {
            contestant: [figure(self.micros[contestant, name]) for name in names]
            for contestant in (*self.ours, *CLIENTS, *self.peers)
        }
        show("Microseconds a puzzle", names, times)
        guesses = {
            contestant.split()[1]: [figure(self.guesses[contestant, name]) for name in names]
            for contestant in self.ours
        }
        show("Guesses a puzzle, on every engine", names, guesses)
        fastest = {name: min(self.micros[peer, name] for peer in self.peers) for name in names}
        first = {name: self.micros[self.peers[0], name] for name in names}
        for title, theirs in ((f"`{self.peers[0]}`", first), ("the fastest peer", fastest)):
            ratios = {
                ours: [figure(theirs[name] / self.micros[ours, name]) for name in names]
                for ours in (*self.ours, *CLIENTS)
            }
            show(f"Times as fast as {title}", names, ratios)
        for peer in self.peers:
            if silent := ", ".join(sorted(self.unchecked[peer])):
                host.say(f"`{peer}` printed no solutions to {silent}, so none is compared")


def speed() -> None:
    race = Race()
    if not race.sets:
        return
    for n in range(ROUNDS):
        host.say(f"Round {n + 1} of {ROUNDS}")
        race.time_device()
        race.time_clients()
        race.time_peers()
    race.report()
