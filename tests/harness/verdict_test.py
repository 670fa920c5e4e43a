# SPDX-License-Identifier: GPL-2.0
"""How the output of tests and of the manual's examples is judged."""

import unittest

import kunit_test
import manual

from kernels import catalog
from machine import kunit, tap
from system import host


def counts(cases):
    outcomes = [case.outcome for case in cases]
    return outcomes.count("passed"), outcomes.count("skipped"), tap.failures(cases)


def ktap(second):
    suite = ["KTAP version 1", "# Subtest: suite", "1..2", "ok 1 first", *second]
    return "\n".join(["KTAP version 1", "1..1", *(f"    {line}" for line in suite), "ok 1 suite"])


class Tap(unittest.TestCase):
    def test_counts(self):
        text = "ok 1 - a\nnot ok 2 - b\n# note\nok 3 - c # SKIP why\n1..3\n"
        self.assertEqual(counts(tap.parse(text)), (1, 1, ["b"]))

    def test_a_test_that_stops_early_fails(self):
        for text in ("", "ok 1\n", "1..2\nok 1\n", "1..0\n"):
            self.assertTrue(tap.failures(tap.parse(text)), text)

    def test_a_failure_that_is_to_do_is_a_skip(self):
        text = "not ok 1 - a # TODO soon\nok 2 - b # todo\nok 3 # XFAIL c\n1..3\n"
        self.assertEqual(counts(tap.parse(text)), (1, 2, []))

    def test_nothing_else_excuses_a_failure(self):
        for name in ("a # SKIP", "a \\# TODO", "a TODO", "a # TODOS", "a # XFAIL"):
            self.assertTrue(tap.failures(tap.parse(f"not ok 1 - {name}\n1..1\n")), name)

    def test_bailing_out_fails_and_ends_the_count(self):
        failures = ["it bailed out: why"]
        for text in ("1..1\nok 1\nBail out! why\n", "ok 1\nBail out! why\nok 2\n1..2"):
            self.assertEqual(counts(tap.parse(text)), (1, 0, failures))


class KUnit(unittest.TestCase):
    def test_counts(self):
        self.assertEqual(counts(kunit.parse(ktap(["ok 2 second"]))[0]), (2, 0, []))
        self.assertEqual(counts(kunit.parse(ktap(["ok 2 second # SKIP"]))[0]), (1, 1, []))

    def test_a_failed_or_missing_case_fails(self):
        for log in (ktap(["not ok 2 second"]), ktap([]), "", "KTAP version 1\n1..0\n"):
            self.assertTrue(tap.failures(kunit.parse(log)[0]), log)

    def test_a_failure_names_its_suite(self):
        self.assertEqual(tap.failures(kunit.parse(ktap(["not ok 2 second"]))[0]), ["suite.second"])
        rows = [
            "    KTAP version 1",
            "    # Subtest: second",
            "    not ok 1 row",
            "not ok 2 second",
        ]
        self.assertEqual(tap.failures(kunit.parse(ktap(rows))[0]), ["suite.second [row]"])

    def test_a_log_that_is_cut_short_fails(self):
        self.assertTrue(
            tap.failures(kunit.parse(ktap(["ok 2 second"]).removesuffix("ok 1 suite"))[0])
        )


class Only(unittest.TestCase):
    def test_globs_and_whole_cases_are_left_alone(self):
        for only, glob in (("", ""), ("*solver", "*solver"), ("a?.b", "a?.b"), ("a.b", "*a.b")):
            self.assertEqual(kunit_test.glob(only), glob)
        self.assertRaisesRegex(host.Error, "ONLY must be", kunit_test.glob, "a init=b")

    def test_a_part_of_a_name_is_enough(self):
        cases = kunit_test.run(catalog.KUNIT, "forma")[0]
        self.assertEqual({case.name.split(".")[0] for case in cases}, {"sudoku_format"})
        self.assertFalse(tap.failures(cases))


class Manual(unittest.TestCase):
    PAGE = "```sh\n$ not run\n```\n\n```console\n$ one \\\n> two\nthree\n$ four\n```\n"

    def test_commands_are_found(self):
        expected = [manual.Example(6, "one \\\ntwo", "three\n"), manual.Example(9, "four")]
        self.assertEqual(manual.examples(self.PAGE), expected)

    def test_stale_output_fails(self):
        session = manual.examples(self.PAGE)
        for outputs, failures in ((["three\n", ""], 0), (["3\n", ""], 1), (["three\n"], 1)):
            transcript = manual.PROMPT.join(["", *outputs, "exit\n"])
            self.assertEqual(len(tap.failures(manual.judge(session, transcript)[0])), failures)

    def test_an_ellipsis(self):
        self.assertTrue(manual.matches("a ... z\n...\nend\n", "a to z\n1\n2\nend\n"))
        self.assertFalse(manual.matches("a ... z\n", "a to z\nmore\n"))

    def test_blank_cells_are_no_ellipsis(self):
        self.assertFalse(manual.matches("53...7..1\n", "534687..1\n"))
        self.assertTrue(manual.matches("puzzle 530070000...\n", "puzzle 530070000600195\n"))
