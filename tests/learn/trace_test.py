# SPDX-License-Identifier: GPL-2.0
"""make trace, on traces from a real kernel."""

import contextlib
import functools
import io
import os
import pty
import re
import unittest
from unittest import mock
from xml.etree import ElementTree

from system import host
from tracing import events, record, replay, svg, tree
from workbench import puzzle

EMPTY = "." * 81
TEXTS = {
    "unique": puzzle.DEFAULT,
    "smallest": EMPTY[:27] + puzzle.DEFAULT[27:],
    "count": f"@count=20 {EMPTY}",
    "gave-up": f"@count {EMPTY}",
    "unsolvable": "@any 12345678.........9" + EMPTY[18:],
}


@functools.cache
def recorded():
    """The events and the answer for each of TEXTS, from one boot."""
    text, answers = events.record("\n".join(TEXTS.values()).encode())
    found = events.parse(text)
    starts = [n for n, event in enumerate(found) if event.name == "puzzle"]
    groups = [found[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    return dict(zip(TEXTS, zip(groups, answers.splitlines(), strict=True), strict=True))


def search_for(name):
    return tree.build(recorded()[name][0])


def solutions(search):
    return [node.board for node in search.nodes if node.state == "solved"]


class Tree(unittest.TestCase):
    def test_its_solutions_are_the_devices_answers(self):
        self.assertEqual(solutions(search_for("unique")), [recorded()["unique"][1]])
        self.assertEqual(min(solutions(search_for("smallest"))), recorded()["smallest"][1])
        self.assertEqual(len(set(solutions(search_for("count")))), 20)
        self.assertEqual(solutions(search_for("unsolvable")), [])
        self.assertIn("gave-up", search_for("gave-up").summary)

    def test_each_board_follows_from_its_parent_and_its_move(self):
        for name in TEXTS:
            for node in search_for(name).nodes:
                if node.parent and node.board:
                    self.assertRegex(node.board, node.parent.board)  # a dot matches any digit
                    if node.digit:
                        placed = node.board[node.cell] == node.digit
                        self.assertEqual(placed, node.move == "guess")

    def test_only_open_boards_have_children(self):
        for name in TEXTS:
            parents = {node.parent.state for node in search_for(name).nodes if node.parent}
            self.assertLessEqual(parents, {"open"})

    def test_the_default_puzzle_has_something_to_show(self):
        self.assertIn("dead", [node.state for node in search_for("unique").nodes])

    def test_a_restart_goes_back_to_its_frame(self):
        first, guess = recorded()["unique"][0][:2]
        verdict = events.Event("verdict", {"status": "gave-up", "guesses": "2"})
        restart = events.Event("restart", {"depth": "0"})
        nodes = tree.build([first, guess, restart, guess, verdict]).nodes
        self.assertEqual([node.move for node in nodes], ["givens", "guess", "restart", "guess"])
        self.assertEqual([node.state for node in nodes], ["open"] * 4)
        self.assertIs(nodes[2].parent, nodes[0])

    def test_a_lost_event_is_an_error(self):
        found = recorded()["unique"][0]
        for lost in (0, 1, len(found) - 1):
            with self.assertRaisesRegex(host.Error, "missing"):
                tree.build(found[:lost] + found[lost + 1 :])

    def test_two_puzzles_are_an_error(self):
        with self.assertRaisesRegex(host.Error, "this text has 2"):
            tree.build(recorded()["unique"][0] * 2)


class Pictures(unittest.TestCase):
    def test_the_svg_gives_each_board_its_own_place(self):
        for name in TEXTS:
            search = search_for(name)
            root = ElementTree.fromstring(svg.draw(search))
            discs = root.findall(".//{*}circle")[:-3]  # the last are the legend
            self.assertEqual([d.get("class") for d in discs], [n.state for n in search.nodes])
            places = {(int(disc.get("cx")), int(disc.get("cy"))) for disc in discs}
            self.assertEqual(len(places), len(discs))
            self.assertLess(max(x for x, _ in places), int(root.get("width")))
            self.assertLess(max(y for _, y in places), int(root.get("height")))

    def test_the_film_shows_each_board(self):
        search = search_for("smallest")
        for step, node in enumerate(search.nodes):
            lines = [re.sub("\033.*?m", "", line) for line in replay.picture(search, step)]
            self.assertEqual(len(lines), replay.HEIGHT)
            cells = re.sub(r"[^\d.]", "", "".join(line[:25] for line in lines))
            if node.board:
                self.assertEqual(cells, node.board)

    def test_a_terminal_gets_the_film_and_a_pipe_plain_text(self):
        search = search_for("unique")
        with contextlib.redirect_stdout(io.StringIO()) as pipe:
            replay.show(search)
        self.assertNotIn("\033", pipe.getvalue())
        self.assertEqual(pipe.getvalue().count("\n"), replay.HEIGHT + len(search.nodes) + 1)

        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with (
            open(theirs, "w") as terminal,
            contextlib.redirect_stdout(terminal),
            mock.patch.dict(os.environ, TERM="xterm", LINES="24"),
            mock.patch.object(host, "pause", side_effect=lambda _: os.read(ours, 65536)) as pause,
        ):
            replay.show(search)
        self.assertEqual(pause.call_count, len(search.nodes) - 1)


class Command(unittest.TestCase):
    def test_text_that_is_no_puzzle_gets_the_devices_reason(self):
        with (
            mock.patch.dict(os.environ, PUZZLE=puzzle.DEFAULT[1:]),
            self.assertRaisesRegex(host.Error, "invalid: line 1: 80 cells"),
        ):
            record.main()
