# SPDX-License-Identifier: GPL-2.0
# mypy: allow-subclassing-any
"""The `sudoku` command. gdb runs this file; the layout it reads is in solver/engines/board.h."""

from collections.abc import Iterator

import gdb

ROW_STRIDE = 10
RULE = "+-------+-------+-------+"

# The optimiser drops a variable once it is done with it, so there are several ways in.
WAYS_TO_SEARCH = {
    "search": "search",
    "solve": "&solve->search",
    "stream": "&stream->scratch->solve.search",
    "iocb": "&((struct sudoku_stream *)iocb->ki_filp->private_data)->scratch->solve.search",
}


def search_in(frame: gdb.Frame) -> int:
    """The address of the search that a frame knows of, or 0."""
    frame.select()
    for variable, expression in WAYS_TO_SEARCH.items():
        try:
            frame.read_var(variable)
            return int(gdb.parse_and_eval(expression))
        except (ValueError, gdb.error):
            continue
    return 0


def find_search() -> gdb.Value:
    selected = gdb.selected_frame()
    frame: gdb.Frame | None = selected
    address = 0
    try:
        while frame and not (address := search_in(frame)):
            frame = frame.older()
    finally:
        selected.select()
    if not address:
        raise gdb.GdbError("No search is running here. Try `break guess` and `continue`.")
    return gdb.parse_and_eval(f"(struct sudoku_search *){address}")


def cells(board: gdb.Value) -> list[str]:
    """Each cell's digit, or a dot if it has several left."""
    places = [[int(board["places"][digit][band]) for band in range(3)] for digit in range(9)]
    found = []
    for cell in range(81):
        band, bit = cell // 27, cell // 9 % 3 * ROW_STRIDE + cell % 9
        digits = [digit + 1 for digit in range(9) if places[digit][band] >> bit & 1]
        found.append(str(digits[0]) if len(digits) == 1 else ".")
    return found


def grid(digits: list[str]) -> Iterator[str]:
    for row in range(9):
        if row % 3 == 0:
            yield RULE
        boxes = (" ".join(digits[at : at + 3]) for at in range(row * 9, row * 9 + 9, 3))
        yield f"| {' | '.join(boxes)} |"
    yield RULE


def describe(frame: gdb.Value) -> str:
    guess = frame["guess"]
    row, column = divmod(int(guess["bit"]), ROW_STRIDE)
    row += 3 * int(guess["band"])
    known = 81 - cells(frame["board"]).count(".")
    return f"{known} cells known, guess r{row + 1}c{column + 1}={int(guess['digits']).bit_length()}"


def show(search: gdb.Value) -> Iterator[str]:
    if not search["started"]:
        givens = search["query"]["puzzle"]["cell"]
        yield from grid([str(int(givens[cell]) or ".") for cell in range(81)])
        yield "the givens; the search has not started"
        return
    stack, depth = search["stack"], int(search["depth"])
    state = str(search["state"]).removeprefix("SUDOKU_BOARD_").lower()
    # An engine need not store a dead board, so show the one that it came from.
    shown = max(depth - 1, 0) if state == "dead" else depth
    yield from grid(cells(stack[shown]["board"]))
    for n in range(depth + 1):
        what = describe(stack[n]) if n < depth or state == "open" else state
        yield f"stack[{n}]  {what}{'  (shown)' if n == shown else ''}"
    result = search["result"]
    yield f"so far: guesses {int(result['guesses'])}, solutions {int(result['count'])}"


class Sudoku(gdb.Command):
    """Print the board and the search stack.

    Usage: sudoku [SEARCH]
    SEARCH points to a struct sudoku_search. Without it, the call stack is searched for one.
    """

    def invoke(self, argument: str, from_tty: bool) -> None:
        search = gdb.parse_and_eval(argument) if argument else find_search()
        gdb.write("".join(f"{line}\n" for line in show(search)))


Sudoku("sudoku", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
