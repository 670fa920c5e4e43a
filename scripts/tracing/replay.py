# SPDX-License-Identifier: GPL-2.0
"""Show a search in the terminal: as a film if there is one to watch, else as a list."""

import os
import shutil
import sys
from collections.abc import Iterator

from system import host

from .tree import Node, Search

RULE = "+-------+-------+-------+"
HEIGHT = 13
GIVEN, NEW, GUESSED, WRONG = "1", "32", "30;43", "37;41"
LONGEST_STEP, LONGEST_FILM = 0.7, 30  # seconds


def paint(text: str, style: str) -> str:
    if not style or os.environ.get("NO_COLOR"):
        return text
    return f"\033[{style}m{text}\033[m"


def grid(cells: list[str]) -> Iterator[str]:
    for row in range(9):
        if row % 3 == 0:
            yield RULE
        boxes = (" ".join(cells[at : at + 3]) for at in range(row * 9, row * 9 + 9, 3))
        yield f"| {' | '.join(boxes)} |"
    yield RULE


def guesses_under(node: Node) -> list[Node]:
    """The guesses that this board rests on, from the bottom of the stack."""
    guesses = []
    while node.parent:
        if node.move == "guess":
            guesses.append(node)
        node = node.parent
    return guesses[::-1]


def cells_of(node: Node, givens: str) -> list[str]:
    before = node.parent.board if node.parent else givens
    digits = list(node.board or before)
    styles = [
        GIVEN if given != "." else NEW if old != new else ""
        for given, old, new in zip(givens, before, digits, strict=True)
    ]
    for guess in guesses_under(node):
        digits[guess.cell], styles[guess.cell] = guess.digit, GUESSED
    if node.state == "dead" and node.digit:
        styles[node.cell] = WRONG
    return [paint(digit, style) for digit, style in zip(digits, styles, strict=True)]


def picture(search: Search, step: int) -> list[str]:
    node = search.nodes[step]
    stack = [f"stack[{n}]  {guess.label}" for n, guess in enumerate(guesses_under(node))]
    notes = [f"step {step + 1} of {len(search.nodes)}", f"{node.label}: {node.outcome}", ""]
    notes += stack[len(notes) - HEIGHT :]
    notes += [""] * (HEIGHT - len(notes))
    lines = grid(cells_of(node, search.puzzle.fields["givens"]))
    return [f"{line}   {note}" for line, note in zip(lines, notes, strict=True)]


def film(search: Search) -> None:
    for step in range(len(search.nodes)):
        if step:
            host.pause(min(LONGEST_STEP, LONGEST_FILM / len(search.nodes)))
            print(f"\033[{HEIGHT}A", end="")
        print("".join(f"{line}\033[K\n" for line in picture(search, step)), end="", flush=True)


def listing(search: Search) -> None:
    print(*grid(list(search.puzzle.fields["givens"])), sep="\n")
    for node in search.nodes:
        print(f"{'  ' * node.depth}{node.label}: {node.outcome}")


def show(search: Search) -> None:
    roomy = shutil.get_terminal_size().lines > HEIGHT
    if sys.stdout.isatty() and roomy and os.environ.get("TERM") != "dumb":
        film(search)
    else:
        listing(search)
    print(search.summary)
