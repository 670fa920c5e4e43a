# SPDX-License-Identifier: GPL-2.0
"""Rebuild the search tree from the events of one puzzle.

An event shows the board that the search leaves, not the one it arrives at. So
each board's fate is told by the next event: a guess means that it was open,
and a backtrack or a verdict with no solution before it, that it was dead.
"""

from dataclasses import dataclass, field
from typing import Literal

from system.host import Error

from .events import Event

Move = Literal["givens", "guess", "backtrack", "restart", "smaller"]


@dataclass
class Node:
    """A board, and the move that led to it."""

    move: Move
    parent: "Node | None"
    depth: int  # its frame in the search's stack
    cell: int = 0  # of a guess or a backtrack...
    digit: str = ""  # ...which places or strikes this
    state: Literal["open", "solved", "dead"] = "dead"
    board: str = ""  # after the deductions; the kernel does not show a dead one

    @property
    def label(self) -> str:
        if self.digit:
            sign = "=" if self.move == "guess" else "≠"
            return f"r{self.cell // 9 + 1}c{self.cell % 9 + 1}{sign}{self.digit}"
        return self.move

    @property
    def filled(self) -> int:
        return len(self.board.replace(".", ""))

    @property
    def outcome(self) -> str:
        if self.state == "open":
            return f"{self.filled} cells known" if self.board else "left open"
        return "solved" if self.state == "solved" else "contradiction"


@dataclass
class Search:
    puzzle: Event
    verdict: Event
    nodes: list[Node] = field(default_factory=list)  # in the order of their visits
    stack: list[Node] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return "{status}; guesses: {guesses}, frames: {frames}".format(**self.verdict.fields)

    def enter(self, node: Node) -> None:
        self.nodes.append(node)
        self.stack[node.depth :] = [node]

    def see(self, event: Event) -> Node:
        """The board of a guess or a solution."""
        if self.stack[-1].state == "solved":
            # No backtrack after a solution: the search for a smaller one has taken over.
            again = any(node.move == "smaller" for node in self.nodes)
            self.enter(Node("smaller", self.stack[0] if again else None, 0))
        node = self.stack[-1]
        if node.depth != event.depth:
            raise Error("events are missing from the trace")
        node.state = "open" if event.name == "guess" else "solved"
        node.board = event.fields["board"]
        return node

    def follow(self, event: Event) -> None:
        digit = event.fields.get("digit", "")
        if event.name == "guess":
            self.enter(Node("guess", self.see(event), event.depth + 1, event.cell, digit))
        elif event.name == "solution":
            self.see(event)
        elif event.depth >= len(self.stack):
            raise Error("events are missing from the trace")
        elif event.name == "backtrack":
            self.enter(Node("backtrack", self.stack[event.depth], event.depth, event.cell, digit))
        elif event.name == "restart":
            self.stack[-1].state = "open"
            self.enter(Node("restart", self.stack[event.depth], event.depth))


def build(events: list[Event]) -> Search:
    names = [event.name for event in events]
    if names.count("puzzle") > 1:
        raise Error(f"a trace shows one puzzle, and this text has {names.count('puzzle')}")
    if names[:1] != ["puzzle"] or names[-1] != "verdict":
        raise Error("events are missing from the trace")
    search = Search(events[0], events[-1])
    search.enter(Node("givens", None, 0))
    for event in events[1:-1]:
        search.follow(event)
    if names.count("guess") != int(search.verdict.fields["guesses"]):
        raise Error("events are missing from the trace")
    if search.verdict.fields["status"] == "gave-up" and search.stack[-1].state == "dead":
        search.stack[-1].state = "open"
    return search
