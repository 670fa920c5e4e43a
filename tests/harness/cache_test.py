# SPDX-License-Identifier: GPL-2.0
"""The cache under interruption and under concurrent use."""

import os
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from harness import cache, host


class Cache(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        patch = mock.patch.dict(os.environ, XDG_CACHE_HOME=directory.name)
        patch.start()
        self.addCleanup(patch.stop)

    def test_an_interrupted_entry_starts_afresh(self):
        def interrupted(directory):
            (directory / "half").touch()
            raise KeyboardInterrupt

        self.assertRaises(KeyboardInterrupt, cache.once, "entry", interrupted)
        entry = cache.once("entry", lambda directory: (directory / "whole").touch())
        self.assertEqual(os.listdir(entry), ["whole"])

    def test_many_users_fill_it_once(self):
        fills = []

        def fill(directory):
            fills.append(directory)
            time.sleep(0.2)
            (directory / "whole").touch()

        with ThreadPoolExecutor(4) as pool:
            seen = list(pool.map(lambda _: os.listdir(cache.once("entry", fill)), range(4)))
        self.assertEqual((len(fills), seen), (1, [["whole"]] * 4))

    def test_a_path_that_kbuild_cannot_take(self):
        os.environ["XDG_CACHE_HOME"] += "/a b"
        self.assertRaisesRegex(host.Error, "set XDG_CACHE_HOME", cache.path, "entry")
