# SPDX-License-Identifier: GPL-2.0
"""Text that only sudokuctl reads, what it refuses by name, and its limits."""

import json
import re
import subprocess

from client import PROGRAM, PUZZLE, SOLUTION, Case, lines, objects, run
from layouts import GRIDS, drawn, each

CSV = drawn(each(","), "")
EMPTY_ROW = ",,,,,,,,"
GIVENS = [(cell // 9 + 1, cell % 9 + 1, digit) for cell, digit in enumerate(PUZZLE) if digit != "0"]


def read(text):
    """Each puzzle that was read, or the reason why there is none."""
    return [e.get("puzzle") or e["reason"] for e in objects("solve", "--local", "-q", text=text)]


def peak_kib(command, text):
    with subprocess.Popen(
        [PROGRAM, command, "--local", "-q"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as tool:
        tool.stdin.write(text.encode())
        tool.stdin.flush()
        with open(f"/proc/{tool.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))


class Shapes(Case):
    def test_what_is_read(self):
        cells = list(PUZZLE)
        for text, count in (
            (lines("Monday" + EMPTY_ROW, EMPTY_ROW, CSV(PUZZLE)), 1),
            (lines(CSV(PUZZLE), EMPTY_ROW) * 9, 9),
            (lines("1,2,3,4,5,6,7,8,9", CSV(PUZZLE), EMPTY_ROW) * 500, 500),
            (drawn(each(",") + ",", "")(PUZZLE), 1),
            (drawn(each(", ") + ", ", "")(PUZZLE), 1),
            (re.sub(r"\d", r"\g<0>.0", CSV(PUZZLE)).replace("6", "\uff16"), 1),
            (drawn(",," + each(","), "")(PUZZLE), 1),
            (drawn(each(","), "#N/A")(PUZZLE), 1),
            (drawn("|" + each("|", "**{}**") + "|")(PUZZLE), 1),
            (drawn("- " + each(""), head="puzzle:\n")(PUZZLE), 1),
            (lines("2", *cells, *cells), 2),
            (lines(*(cell.replace("0", "") for cell in cells)), 1),
            (lines(*cells, "", *cells), 2),
            ("{1: [" + ",\n".join(cells) + "],\n 2: [" + ",\n".join(cells) + "]}", 2),
            ("".join(f"+{cell}" if cell == "6" else cell for cell in PUZZLE), 1),
            (f"https://example.org/play?grid={PUZZLE}&hints=0", 1),
            (" ".join([PUZZLE] * 70), 70),
            (f"Try `{PUZZLE}` today", 1),
            (lines("digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]", GRIDS["packed rows"](PUZZLE)), 1),
            (lines("Puzzle 202405170", "Seed 987654321", GRIDS["packed rows"](PUZZLE)), 1),
        ):
            with self.subTest(text=text[:100]):
                self.assertEqual(read(text), [PUZZLE] * count)

    def test_what_is_refused_by_name(self):
        from_zero = [int(cell) - 1 if cell != "0" else None for cell in PUZZLE]
        no_edges = "".join("0" if n % 9 in (0, 8) or n > 71 else c for n, c in enumerate(PUZZLE))
        for text, cause in (
            (lines(*(f"{r} {c} {digit}" for r, c, digit in GIVENS)), "coordinates"),
            (lines(*(f"r{r}c{c}={digit}" for r, c, digit in GIVENS)), "coordinates"),
            (lines(*["12 3 456 7 89 1 2 3 4"] * 9), "pencil marks"),
            ("1.3...7.." * 81, "pencil marks"),
            (lines("1004", "0200", "0030", "4001"), "4x4"),
            (json.dumps({"puzzle": [[1, 0, 0, 12] * 4] * 16}), "16x16"),
            (json.dumps(from_zero), "0 to 8"),
            (lines(*(str(from_zero[at : at + 9]) for at in range(0, 81, 9))), "0 to 8"),
            (PUZZLE.replace("6", "?", 1), "stray character at column 2"),
            ("4.30021E+78", "spreadsheet"),
            (drawn(each(",") + ",", "")(no_edges), "ambiguous.* or in columns"),
            (lines(EMPTY_ROW, CSV(no_edges)), "ambiguous.* row 1 or 2"),
            (lines(EMPTY_ROW, "#DIV/0!" + CSV(PUZZLE)), "spreadsheet's error"),
            (PUZZLE.encode("utf-16-le"), "UTF-16"),
        ):
            (reason,) = read(text)
            self.assertRegex(reason, cause)

    def test_a_bad_row_among_empty_rows_costs_its_grid(self):
        for bad in range(9):
            rows = CSV(PUZZLE).split("\n")
            rows[bad] = "1,2,3,4,5,6,7"
            reason, *others = read(lines(EMPTY_ROW, *rows, *[EMPTY_ROW, CSV(PUZZLE)] * 2))
            self.assertIn(f"row {bad + 1} (line {bad + 2})", reason)
            self.assertEqual(others, [PUZZLE] * 2)

    def test_no_clash_chooses_a_reading(self):
        clashing = "66" + PUZZLE[2:]
        for name, draw in GRIDS.items():
            self.assertEqual(read(draw(clashing) + "\n"), [clashing], name)

    def test_a_lost_row_costs_a_run_of_any_length(self):
        rows = lines(GRIDS["packed rows"](PUZZLE)) * 1000
        self.assertEqual(read(rows), [PUZZLE] * 1000)
        self.assertEqual(read(rows[10:]), ["8999 rows up to line 8999, a puzzle has 9"])

    def test_nine_rows_and_a_pause_are_a_question(self):
        command = ["timeout", "60", PROGRAM, "solve", "--local"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tool:
            tool.stdin.write(lines(GRIDS["packed rows"](PUZZLE)).encode())
            tool.stdin.flush()
            self.assertEqual(tool.stdout.readline().decode().strip(), SOLUTION[:9])


class Limits(Case):
    def test_a_long_line_costs_only_itself(self):
        got = read(lines(PUZZLE, "a" * 3000000, "#" + "b" * 3000000, PUZZLE))
        self.assertEqual(got, [PUZZLE, "the line is over 1 MiB long", PUZZLE])

    def test_nan_at_any_place_of_a_long_json_line(self):
        records = [{"id": "is NaN", "n": "x" * (n % 97), "r": float("nan")} for n in range(20000)]
        text = json.dumps([record | {"puzzle": PUZZLE} for record in records])
        self.assertEqual(read(text), [PUZZLE] * 20000)
        self.assertEqual(objects("verify", text=text[:200] + "}]")[0]["id"], "is NaN")

    def test_utf16_that_breaks_off_is_reported(self):
        data = lines(PUZZLE).encode("utf-16") + b"\x00\xd8A\x00"
        status, out, err = run("solve", "--local", text=data)
        self.assertEqual((status, out), (4, lines(SOLUTION)))
        self.assertIn("multibyte", err)

    def test_memory_does_not_grow_with_the_input(self):
        for head, record in (
            ("", lines(PUZZLE)),
            ("", lines(GRIDS["packed rows"](PUZZLE))),
            ("id,puzzle,solution\n", f"1,{PUZZLE},{SOLUTION}\n"),
            ("", lines(json.dumps({"puzzle": PUZZLE, "solution": SOLUTION}))),
            ('{"data": [', json.dumps({"id": 1, "puzzle": PUZZLE}) + ","),
            ("[", f'"{PUZZLE}",'),
        ):
            small, large = (peak_kib("solve", head + record * n) for n in (30000, 130000))
            self.assertLess(large - small, 3000, record)
