# SPDX-License-Identifier: GPL-2.0
"""The ways in which people save one grid, and a file of puzzles with their solutions."""

import csv
import io
import json

BORDER = "+-------+-------+-------+\n"


def rows(grid, pattern, blank="0"):
    """In the pattern, each {} is a cell and {n} is the row's number."""
    cells = [blank if cell == "0" else cell for cell in grid]
    count = pattern.count("{}")
    cells += [""] * (-len(cells) % count)  # a damaged grid may have too few or too many
    starts = enumerate(range(0, len(cells), count), 1)
    return [pattern.format(*cells[at : at + count], n=n) for n, at in starts]


def drawn(pattern, blank="0", head="", between="\n", tail=""):
    return lambda grid: head + between.join(rows(grid, pattern, blank)) + tail


def each(separator, cell="{}"):
    return separator.join([cell] * 9)


def boxed(blank, label=""):
    def draw(grid):
        made = rows(grid, label + "| {} {} {} " * 3 + "|\n", blank)
        bands = ("".join(made[top : top + 3]) for top in range(0, len(made), 3))
        return BORDER.join(["", *bands, ""])[:-1]

    return draw


LISTED = "[" + each(", ") + "]"

ON_ONE_LINE = {
    "digits": lambda grid: grid,
    "dots": lambda grid: grid.replace("0", "."),
    "dashes": lambda grid: grid.replace("0", "-"),
    "question marks": lambda grid: grid.replace("0", "?"),
    "spaces": " ".join,
    "dots between rows": drawn(each(""), between="."),
    "escaped newlines": drawn(each(""), ".", between="\\n"),
    "nested lists": drawn(LISTED, head="[", between=", ", tail="]"),
    "lists with None": drawn(LISTED, "None", "[", ", ", "]"),
}

GRIDS = ON_ONE_LINE | {
    "packed rows": drawn(each("")),
    "spaced rows": drawn(each(" "), "."),
    "rows of question marks": drawn(each(" "), "?"),
    "CSV": drawn(each(","), ""),
    "CSV of floats": lambda grid: drawn(each(",", "{}.0"))(grid).replace("0.0", ""),
    "CSV with NA": drawn(each(","), "NA"),
    "CSV with a header": drawn(each(","), head="1,2,3,4,5,6,7,8,9\n"),
    "CSV with row numbers": drawn("{n}," + each(","), "", ",1,2,3,4,5,6,7,8,9\n"),
    "boxed": boxed("."),
    "boxed with spaces": boxed(" "),
    "boxed with row numbers": boxed(".", "{n} "),
    "box drawing with spaces": lambda grid: boxed(" ")(grid).replace("|", "│").replace("-", "─"),
    "packed with spaces": drawn(each(""), " "),
    "labelled rows": drawn("Row {n}: " + each("")),
    "calls": drawn("row(" + each(", ") + "),"),
    "Python": drawn(LISTED, head="grid = [", between=",\n        ", tail="]"),
    "Python with -1": drawn(LISTED, "-1", "grid = [\n    ", ",\n    ", ",\n]"),
    "Prolog": drawn(LISTED, "_", "problem(one, [", ",\n    ", "])."),
    "NumPy": drawn("[" + each(" ", "{}.") + "]", head="array([", between="\n ", tail="])"),
    "Java": drawn('"' + each("") + '"', head="String grid = ", between=" +\n    ", tail=";"),
    "a cell a line": drawn("{}"),
    "a list over lines": drawn(each(", ") + ", " + each(", ") + ", " + each(", "), "0", "a = [",
                               ",\n", "]"),
    "full-width digits": lambda grid: drawn(each(""))(grid).translate(
        {ord("0") + digit: 0xFF10 + digit for digit in range(10)}
    ),
}  # fmt: skip


def nested(grid):
    return [[int(cell) for cell in grid[at : at + 9]] for at in range(0, len(grid), 9)]


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def table(header, row, separator=","):
    def write(pairs):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator)
        writer.writerows([header] if header else [])
        writer.writerows(row(number, *pair) for number, pair in enumerate(pairs))
        return text.getvalue()

    return write


def json_lines(record):
    return lambda pairs: lines(json.dumps(record(*pair)) for pair in pairs)


def document(build, **style):
    return lambda pairs: json.dumps(build(*map(list, zip(*pairs, strict=True))), **style)


def text(pattern, draw=str):
    return lambda pairs: lines(pattern.format(*map(draw, two), n=n) for n, two in enumerate(pairs))


def records(puzzles, solutions):
    return [{"puzzle": p, "solution": s} for p, s in zip(puzzles, solutions, strict=True)]


def chat(puzzle, solution):
    turns = (("system", "Solve it."), ("user", f"Here:\n{boxed('.')(puzzle)}"), ("bot", solution))
    return {"messages": [{"role": role, "content": content} for role, content in turns]}


# Each takes a list of pairs of a puzzle and its stored solution.
DATA_SETS = {
    "CSV": table(("id", "puzzle", "solution"), lambda n, p, s: (n, p, s)),
    "CSV, solution first": table(("answer", "quiz"), lambda n, p, s: (s, p), ";"),
    "CSV, other names": table(("q", "a", "note"), lambda n, p, s: (p, s, "a b")),
    "CSV, no header": table(None, lambda n, p, s: (n, p, s), "\t"),
    "CSV, wide": table(
        ("puzzle", "solution", *(f"f{n}" for n in range(90))), lambda n, p, s: (p, s, *[1.5] * 90)
    ),
    "CSV, R's row names": table(("puzzle", "solution"), lambda n, p, s: (n, p, s)),
    "CSV, grids in fields": table(
        ("puzzle", "solution"), lambda n, p, s: (drawn(each(" "))(p), nested(s))
    ),
    "JSON Lines": json_lines(lambda p, s: {"r": float("nan"), "puzzle": p, "solution": s}),
    "JSON Lines, nested": json_lines(lambda p, s: {"q": nested(p), "meta": {"solution": s}}),
    "JSON Lines, pairs": json_lines(lambda p, s: [p, s]),
    "JSON Lines, chat": json_lines(chat),
    "JSON records": document(records),
    "JSON records, pretty": document(lambda p, s: {"n": 1, "data": records(p, s)}, indent=1),
    "JSON with a comma too many": lambda pairs: document(records, indent=1)(pairs)[:-2] + ",\n]",
    "JSON, parallel lists": document(lambda p, s: {"puzzles": p, "solutions": s}),
    "JSON, solutions first": document(
        lambda p, s: {"solved": [*map(nested, s)], "boards": [*map(nested, p)]}
    ),
    "JSON, pairs": document(lambda p, s: [*zip(p, s, strict=True)]),
    "pandas, columns": document(
        lambda p, s: {"puzzle": dict(enumerate(p)), "solution": dict(enumerate(s))}
    ),
    "pandas, index": document(lambda p, s: dict(enumerate(records(p, s)))),
    "pandas, split": document(
        lambda p, s: {"index": [*range(10, 10 + len(p))], "data": [*zip(p, s, strict=True)]}
    ),
    "Python's repr": lambda pairs: lines({"puzzle": nested(p), "solution": s} for p, s in pairs),
    "aligned ids": text("{n:<5} {} {}"),
    "labelled lines": text("Puzzle: {}\nSolution: {}"),
    "YAML": text("- id: {n}\n  puzzle: '{}'\n  solution: '{}'"),
    "YAML, parallel lists": lambda pairs: lines(
        ["puzzles:", *(f"- {p}" for p, _ in pairs), "solutions:", *(f"- {s}" for _, s in pairs)]
    ),
}  # fmt: skip

# Here the device would answer a wrong solution as one more puzzle, and so does solve.
FOR_VERIFY = {
    "rows under titles": text("Puzzle {n}\n{}\nSolution\n{}\n", drawn(each(" "))),
    "rows that abut": text("{}\n{}", drawn(each(""))),
    "lines in turn": text("{}\n{}"),
}
