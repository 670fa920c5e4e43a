# SPDX-License-Identifier: GPL-2.0
"""The report that JUNIT= asks for has every case, and is XML whatever a test printed."""

import contextlib
import io
import os
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from harness import external, host, junit, tally

TAP = "ok 1 - a\nnot ok 2 - b\n# got 7\nok 3 - c # SKIP no AIO\n1..3\n"
CHILD = f"""
from harness import tally
exit(tally.conclude([tally.report("inner", tally.from_tap({TAP!r}), "got 7")]))
"""
UNITTEST = """
import unittest
class A(unittest.TestCase):
    def test_good(self): print("Building something", flush=True)
    def test_bad(self): self.fail()
    def test_not_here(self): self.skipTest("no gdb")
unittest.main(verbosity=2, exit=False)
print("1 passed, 1 failed, 1 skipped")
"""


class Report(unittest.TestCase):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "new folder/a.xml")
        stack.enter_context(mock.patch.dict(os.environ, JUNIT=str(self.file)))
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))

    def conclude(self, *tallies):
        tally.conclude(list(tallies))
        return ElementTree.parse(self.file).getroot()

    def listing(self, *tallies):
        return {
            (case.get("classname"), case.get("name"), *(child.tag for child in case))
            for case in self.conclude(*tallies).iter("testcase")
        }

    def test_every_case_is_there(self):
        results = tally.report("t", tally.from_tap(TAP), TAP, 2), tally.report("u", tally.Tally(1))
        expected = {("t", "a"), ("t", "b", "failure"), ("t", "c", "skipped"), ("u", "u")}
        self.assertEqual(self.listing(*results), expected)
        root = self.conclude(*results)
        totals = {"tests": "4", "failures": "1", "skipped": "1", "time": "2.0"}
        self.assertEqual(root.attrib, totals)
        self.assertIn("got 7", root.find(".//failure").text)
        self.assertEqual(root.find(".//skipped").get("message"), "no AIO")

    def test_any_bytes(self):
        text = bytes(range(256)).decode(errors="surrogateescape") + "]]><&\uffff"
        root = self.conclude(tally.report(text, tally.failure(text), text + "x" * 10**6 + "end"))
        self.assertRegex(root.find(".//failure").text, r"(?s)^\\x00\\x01.*]]><&.*end$")
        self.assertLess(self.file.stat().st_size, 10**5)

    def test_a_run_of_nothing_or_that_stops_has_failed(self):
        self.assertEqual(self.listing(), {("run", "no test ran", "failure")})
        self.conclude(tally.report("old", tally.Tally(1)))
        junit.begin()
        self.assertEqual(junit.totals(junit.read(self.file))["failures"], "1")

    def test_a_bad_path_is_found_at_the_start(self):
        self.file.mkdir(parents=True)
        self.assertRaisesRegex(host.Error, "cannot write JUNIT=.*directory", junit.begin)

    def test_the_cases_of_another_target_are_merged(self):
        result = external.run("x", [sys.executable, "-c", CHILD])
        self.assertEqual(result, tally.Tally(1, 1, ["x: inner: b"]))
        self.assertIn(("x: inner", "b", "failure"), self.listing(result))

    def test_the_cases_of_unittest_have_names(self):
        found = self.listing(external.run("x", [sys.executable, "-c", UNITTEST]))
        self.assertEqual(
            {(name.rpartition(".")[2], *outcome) for _, name, *outcome in found},
            {("test_good",), ("test_bad", "failure"), ("test_not_here", "skipped")},
        )

    def test_the_closing_line_and_the_status_decide(self):
        listing = "ok     installs\nFAILED loads\n"
        self.assertEqual(external.judge(f"{listing}1 passed, 1 failed", 1, []).failures, ["loads"])
        self.assertEqual(len(external.judge(f"{listing}1 passed, 2 failed", 1, []).failures), 2)
        self.assertTrue(external.judge("1 passed, 0 failed", 1, []).failures)
        self.assertTrue(external.judge("ok     installs\n", 0, []).failures)
