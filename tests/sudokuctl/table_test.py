# SPDX-License-Identifier: GPL-2.0
"""Tables and JSON, and verify"""

import csv
import io
import json
import random
import re
import subprocess

from client import (
    PROGRAM,
    PUZZLE,
    SEVERAL,
    SOLUTION,
    UNSOLVABLE,
    Case,
    changed,
    generated,
    lines,
    objects,
    run,
)

DAMAGE = ("", "NULL", "4.3E+78", "4,3E+78", "#N/A", "missing", PUZZLE[1:], "@all")
ROWS = [PUZZLE[at : at + 9] for at in range(0, 81, 9)]


def answers(text, *words):
    out = run("solve", "--local", *words, text=text)[1]
    return [line.split(":")[0] for line in out.splitlines()]


def filled(text):
    """P is the puzzle, S its solution, W a wrong one, and Z one with a blank left."""
    grids = {"P": PUZZLE, "S": SOLUTION, "W": SOLUTION[::-1], "Z": changed(SOLUTION, 0, 0)}
    return re.sub(r"\b[PSWZ]\b", lambda found: grids[found[0]], text)


def records(dice, count):
    """Each as its id, its puzzle, its solution and the answer that it must get."""
    for number, each in enumerate(dice.choices(generated(200), k=count)):
        damaged = dice.random() < 0.3
        puzzle = dice.choice(DAMAGE) if damaged else each["puzzle"]
        name = dice.choice(("#{}", "{}", 'a "b"; {}, é', "@{}", "two\nlines {}")).format(number)
        yield name, puzzle, each["solution"], "invalid" if damaged else each["solution"]


class Tables(Case):
    def test_each_row_gets_one_answer_however_the_table_was_saved(self):
        for seed in range(150):
            dice, text = random.Random(seed), io.StringIO()
            end = dice.choice(("\n", "\r\n"))
            quoting = dice.choice((csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
            writer = csv.writer(
                text, delimiter=dice.choice(",;\t|"), lineterminator=end, quoting=quoting
            )
            order = dice.sample(range(3), 3)
            puzzle = dice.choice(("puzzle", "Quizzes", "QUESTION", " Puzzle "))
            writer.writerows(
                dice.choice(([], [["Sudoku, export of 2026"], []], [["Puzzles", "", ""]]))
            )
            writer.writerow([("id", puzzle, "Solution")[column] for column in order])
            made = list(records(dice, dice.choice((1, 20, 1500))))
            for record in made:
                writer.writerow([record[column] for column in order])
                writer.writerows(dice.choices(([], ["", "", ""]), k=dice.random() < 0.1))
            data = text.getvalue().removesuffix(end * (seed % 2))
            encoding = dice.choice(("utf-8", "utf-8-sig", "utf-16", "cp1252"))
            self.assertEqual(answers(data.encode(encoding)), [each[3] for each in made], seed)

    def test_each_json_record_gets_one_answer(self):
        for seed in range(100):
            dice = random.Random(seed)
            made = [("", PUZZLE, SOLUTION, SOLUTION), *records(dice, dice.choice((3, 1500)))]
            dice.shuffle(made)
            key, items = dice.choice(("puzzle", "Quiz", "puzzle_text")), []
            for name, puzzle, solution, answer in made:
                cells = [int(c) for c in puzzle] if answer != "invalid" else None
                nested = cells and [cells[at : at + 9] for at in range(0, 81, 9)]
                item = {"id": name, "about": {"tags": [1, {}]}, "solution": solution}
                item |= dice.choice(
                    ({key: puzzle}, {key: cells}, {key: nested}) + ({},) * (not cells)
                )
                items.append(item)
            text = dice.choice((json.dumps(items), json.dumps({"meta": {"a": {}}, "data": items})))
            text = dice.choice((text, lines(*map(json.dumps, items))))
            self.assertEqual(
                answers(text.encode(dice.choice(("utf-8", "utf-16")))), [e[3] for e in made], seed
            )

    def test_causes_and_lines(self):
        rows = ("Title", "id,puzzle,solution", f'"a\nb",,{SOLUTION}', "2,4.3E+78,", "# a comment")
        rows += (f"{PUZZLE},{SOLUTION}", "id,puzzle,solution", f"3,{UNSOLVABLE},", '4,"open', "5")
        wanted = lines(
            "invalid: line 4: the puzzle is empty",
            "invalid: line 5: a spreadsheet has made the number 4.3E+78 of the puzzle: "
            "format the column as text",
            SOLUTION,
            "unsolvable: line 9",
            "invalid: line 10: the puzzle is 'open?5?', which is no grid",
            "invalid: line 10: a quote is not closed",
        )
        for end in ("\n", "\r\n", "\r"):
            self.assertEqual(
                run("solve", "--local", text=lines(*rows).replace("\n", end))[1], wanted
            )

    def test_limits(self):
        good = f"puzzle,note\n{PUZZLE},\n" + "," * 200000 + "\n"
        self.assertIn("5000 cells", run("rate", text=f"{good}{'1' * 5000},\n")[1])
        self.assertIn("over 1 MiB", run("rate", text=f'{good}"{"1" * 1200000}')[1])
        good = lines(json.dumps({"puzzle": PUZZLE})) * 2000
        self.assertIn("over 1 MiB", run("rate", text=f'{good}{{"a": "{"1" * 1200000}')[1])
        self.assertIn("nested too deeply", run("rate", text=good + '{"a":' + "[" * 100)[1])

    def test_a_bad_line_of_json_costs_only_itself(self):
        good = json.dumps({"puzzle": PUZZLE})
        for bad in (good[:40], good[:-1] + ",", "oops", "null", "{}"):
            text = lines(good, bad, good)
            self.assertEqual(answers(text), [SOLUTION, "invalid", SOLUTION], bad)
            self.assertIn("invalid: line 2", run("rate", text=text)[1])
        cut = json.dumps([{"puzzle": PUZZLE}] * 100)[:-50]
        self.assertEqual(answers(cut), [SOLUTION] * 99 + ["invalid"])

    def test_other_shapes(self):
        for text, wanted in (
            (json.dumps({"puzzles": [PUZZLE] * 99 + ["NULL"]}), [SOLUTION] * 99 + ["invalid"]),
            (lines("puzzle", PUZZLE, "NULL", "#N/A"), [SOLUTION, "invalid", "invalid"]),
            (lines("```csv", "puzzle,grid", f"1,{PUZZLE}", "```"), [SOLUTION]),
            (lines("```json", json.dumps([{"puzzle": PUZZLE}] * 99), "```"), [SOLUTION] * 99),
            (
                lines("id,puzzle", f'1,"{lines(*ROWS)}"'),
                [SOLUTION[at : at + 9] for at in range(0, 81, 9)],
            ),
        ):
            self.assertEqual(answers(text), wanted, text)

    def test_text_that_only_looks_like_a_table_is_read_as_the_device_reads_it(self):
        for text in (
            lines("Puzzle", *ROWS),
            lines("Puzzle, easy", *ROWS),
            lines("Puzzle,,,,,,,,", *map(",".join, ROWS)),
            lines("Puzzle", PUZZLE, "Solution", SOLUTION),
            lines("puzzle,cells", f"7,{PUZZLE}"),
            lines("@count", "puzzle,solution", f"{PUZZLE},{SOLUTION}"),
            lines(PUZZLE, "puzzle,solution"),
            f"{{'puzzle': '{PUZZLE}'}}",
            f'[\n{{"puzzle": "{PUZZLE}"}},\n]',
        ):
            (found,) = objects("solve", "--local", text=text)
            self.assertEqual((found["puzzle"], found["status"]), (PUZZLE, "solved"), text)

    def test_no_record_is_lost_doubled_or_answered_from_another_field(self):
        grid = [[int(cell) for cell in row] for row in ROWS]
        for text, wanted in (
            ('puzzle,note\nP,"Killer" style\nP,x\n,"y"\n', "SS-"),
            ('puzzle,note\nP,"open\nP,x\nP,"y"\nP,z\n', "SSSS"),
            ("id,unsolved_puzzle,solution\n1,P,S\n2,,S\n", "S-"),
            ("id,Puzzle String,Solution\n1,NULL,S\n2,,S\n", "--"),
            ('"puzzle"\t"solution"\n"1"\t"P"\t"S"\n"2"\tNA\t"S"\n', "S-"),
            ("| id | puzzle |\n|---|---|\n| 1 | P |\n", "S"),
            (" id | puzzle\n----+-----\n  1 | P\n(1 row)\n", "S"),
            ("id,puzzle,solution\n#1,P\n# 2,,S\n#3,NULL\n", "S--"),
            ("\ufeffpuzzle,id\nP,1\n\ufeffpuzzle,id\nP,2\n", "SS"),
            ('id,"Puzzle\n(81 cells)",solution\n1,P,S\n', "S"),
            ("puzzle,note\nP,\nP," + "x" * 1200000 + "\nP,\n", "S-S"),
            ("# puzzles\nP\n#hard\nP\nP,S\n7,P\n", "SSSS"),
            ("Puzzles\nP\n-----\nP\n\nHard\nP\n", "SSS"),
            ('{"easy_puzzles": [\n"P"\n],\n"hard_puzzles": [\n"P"\n]}', "SS"),
            ('{"puzzle": {"0": "P", "1": null}, "solution": {"0": "S", "1": "S"}}', "S-"),
            (json.dumps({"puzzles": [grid] * 30}), "S" * 30),
            ('{"puzzles": [null, "", "P"]}', "--S"),
            ('[{"puzzle": {"grid": "P"}, "solution": {"grid": "S"}}]', "S"),
            ('[{"meta": {"puzzle": 12}, "puzzle": "P"}, ["x"], [], 1, {"puzzle": 3}]', "S----"),
            ('{"P": {"rating": 1}, "x": ["P"]}', "SS"),
            (json.dumps({"hard": dict(zip("ABCDEFGHI", grid, strict=True))}), "S"),
            (json.dumps([{"row": row} for row in ROWS]), "S"),
            ('{"puzzle": "Daily 5", "data": {"puzzle": "P"}}', "S"),
            ('{"rows": [{"row": {"id": 1}}, {"row": {"puzzle": "P"}}, {"row": {}}]}', "-S-"),
            ('{"puzzle": "P"} ,\n{"puzzle": "P"},\nP\n{"puzzle": null}', "SSS-"),
            ('{"puzzle": "P", "r": NaN}\n{"puzzle": NaN}\n', "S-"),
        ):
            got = "".join({SOLUTION: "S", "invalid": "-"}.get(a, a) for a in answers(filled(text)))
            self.assertEqual(got, wanted, text[:100])

    def test_a_field_can_be_named(self):
        for text in (
            f"puzzle,Mine\n{SEVERAL},{PUZZLE}",
            json.dumps({"puzzle": SEVERAL, "Mine": PUZZLE}),
        ):
            self.assertEqual(answers(text, "--field=mine"), [SOLUTION])
            self.refuses("no column or key is named 'yours'", "rate", "--field=yours", text=text)
            status, _, err = run("verify", "--solution-field=yours", text=text)
            self.assertEqual(status, 4)
            self.assertIn("no column or key is named 'yours'", err)

    def test_a_writer_that_waits_gets_each_answer(self):
        for first, row in (("id,puzzle\n", f"#1,{PUZZLE}\n"), ("", f'{{"puzzle": "{PUZZLE}"}}\n')):
            command = ["timeout", "60", PROGRAM, "solve", "--local"]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tool:
                for text in (first + row, row):
                    tool.stdin.write(text.encode())
                    tool.stdin.flush()
                    self.assertEqual(tool.stdout.readline().decode().strip(), SOLUTION)


class Verify(Case):
    def test_it_finds_every_planted_fault(self):
        dice, rows, wanted = random.Random(1), [], []
        for number, each in enumerate(generated(5000)):
            puzzle, solution = each["puzzle"], each["solution"]
            given = next(cell for cell in range(81) if puzzle[cell] != "0")
            good = [
                row for row, status in zip(rows[:9], wanted, strict=False) if status == "solved"
            ]
            faults = [
                ("invalid", dice.choice(DAMAGE), solution),
                ("multiple", changed(puzzle, given, 0), solution),
                ("unsolvable", UNSOLVABLE, solution),
                ("wrong-solution", puzzle, dice.choice((*DAMAGE, SOLUTION[::-1], puzzle))),
                *(("duplicate", *row[1:]) for row in good[:1]),
            ]
            status, *row = (
                dice.choice(faults) if dice.random() < 0.1 else ("solved", puzzle, solution)
            )
            rows.append((f"#{number}", *row))
            wanted.append(status)
        keys = ("id", "puzzle", "solution")
        table = lines(*map(";".join, [keys, *rows]))
        as_json = lines("", *(json.dumps(dict(zip(keys, row, strict=True))) for row in rows))
        for text in (table, as_json):
            got = [(e["line"], e["id"], e["status"]) for e in objects("verify", "-j2", text=text)]
            self.assertEqual(got, [(n + 2, f"#{n}", status) for n, status in enumerate(wanted)])
            status, out, _ = run("verify", text=text)
            bad = len(wanted) - wanted.count("solved")
            self.assertEqual((status, len(out.splitlines())), (4, bad + 1))
            self.assertIn(f"5000 records: {5000 - bad} good, {bad} bad", out)

    def test_no_wrong_solution_passes_for_want_of_a_name_or_a_good_example(self):
        for text in (
            "puzzle,solution\nP,9.64E+80",
            "puzzle,solution\nP,",
            f"puzzle,solution_string\nP,{SOLUTION[1:]}",
            "# a set\nP,W",
            "a,b\nP,W",
            "P W",
            "P:W",
            '{"value": "P", "s": "W"}',
            "W,P",
            "P,Z",
            "Puzzle: P\nSolution: Z",
            '["P", "Z"]',
            '{"puzzle": {"grid": "P"}, "solution": {"grid": "Z"}}',
            '{"P": "W"}',
            '{"puzzle": "P", "solution": {"A1": 3}}',
            '{"puzzle": "P", "solution": 1234}',
        ):
            found = objects("verify", text=filled(text))
            self.assertEqual([each["status"] for each in found], ["wrong-solution"], text)
        self.assertEqual(run("verify", text=filled("puzzle,solutions\nP,1"))[0], 0)

    def test_a_solution_with_no_puzzle_is_no_good_puzzle(self):
        for text in ("S", "x,y\nP,S\n,W", '{"role": "user", "text": "P"}\n{"text": "W"}'):
            self.assertEqual(objects("verify", text=filled(text))[-1]["status"], "invalid", text)

    def test_what_only_looks_like_a_fault_passes(self):
        other = generated(2)[1]["puzzle"]
        for text in (
            f"P\n# solution is unique\nSolved in 3 ms\n{other}",
            f"puzzle,dots,solution\nP,{PUZZLE.replace('0', '.')},S",
            '{"question": "Solve P", "metadata": {"puzzle": "P", "solution": "S"}}',
            json.dumps({"puzzle": "P", "mask": [int(cell != "0") for cell in PUZZLE]}),
            json.dumps({"puzzle": "P", "sha512": "a1b2345" * 18, "at": "2024-05-17T10:30:45.1234"}),
        ):
            self.assertEqual(run("verify", text=filled(text))[0], 0, text)

    def test_the_report(self):
        text = lines(
            "id,puzzle,solution", f'"a\n\x1b[2J",{PUZZLE},1{SOLUTION[1:]}', f"b,{PUZZLE},{SOLUTION}"
        )
        wanted = lines(
            r"(standard input):3: id a\x0a\x1b[2J: wrong-solution: "
            "the stored solution has 1 in r1c1, where 9 belongs",
            "(standard input):4: id b: duplicate: the same puzzle as line 3",
            "2 records: 0 good, 2 bad (1 wrong-solution, 1 duplicate); 2 stored solutions checked",
        )
        self.assertEqual(run("verify", text=text), (4, wanted, ""))

    def test_a_set_needs_no_header_no_id_and_no_solutions(self):
        wanted = "1 record: 1 good, 0 bad; 0 stored solutions checked\n"
        self.assertEqual(run("verify", text=PUZZLE), (0, wanted, ""))
        (found,) = objects("verify", text=f"{PUZZLE},{SOLUTION[::-1]}")
        self.assertEqual((found["id"], found["status"]), (None, "wrong-solution"))
        self.assertEqual(
            objects("verify", text=json.dumps({"ID": 7, "puzzle": PUZZLE}))[0]["id"], 7
        )
