# SPDX-License-Identifier: GPL-2.0
"""The cache under interruption, under concurrent use and over a bundle."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from sandbox import Sandbox

from system import cache, host


class Cache(Sandbox):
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

    def test_each_job_gets_an_entry_of_its_own_and_the_first_is_used_again(self):
        with cache.first_free("entry") as first, cache.first_free("entry") as second:
            self.assertNotEqual(first, second)
        with cache.first_free("entry") as later:
            self.assertEqual(later, first)

    def test_a_path_that_kbuild_cannot_take(self):
        for character in " [*?\\;&|<>()=`":
            os.environ["XDG_CACHE_HOME"] = f"{self.root}/a{character}b"
            self.assertRaisesRegex(host.Error, "set XDG_CACHE_HOME", cache.path, "entry")

    def test_a_cache_that_cannot_be_written(self):
        os.environ["XDG_CACHE_HOME"] = str(self.write("file"))
        self.assertRaisesRegex(host.Error, "cannot write in", cache.path, "entry")


class Bundle(Sandbox):
    def bundle(self, name, arch=host.ARCH):
        self.write(f"{name}/ARCH", arch)
        self.write(f"{name}/entry/file", "theirs")
        os.environ["SUDOKU_BUNDLE"] = str(self.root / name)
        return self.root / name

    def test_its_entries_are_used_in_place(self):
        bundle = self.bundle("bundle")
        self.assertEqual(cache.once("entry", self.fail), bundle / "entry")

    def test_what_it_lacks_goes_to_our_own_cache(self):
        bundle = self.bundle("bundle")
        entry = cache.once("other", lambda directory: (directory / "file").touch())
        self.assertEqual(entry, self.root / "cache/sudoku/other")
        self.assertEqual(sorted(os.listdir(bundle)), ["ARCH", "entry"])

    def test_it_is_copied_from_a_path_that_kbuild_cannot_take(self):
        self.bundle("Shared [2]")
        entry = cache.once("entry", self.fail)
        self.assertTrue(entry.is_relative_to(self.root / "cache"))
        self.assertEqual((entry / "file").read_text(), "theirs")

    def test_a_folder_that_is_no_bundle(self):
        os.environ["SUDOKU_BUNDLE"] = str(self.root)
        self.assertRaisesRegex(host.Error, "make bundle", cache.once, "entry", self.fail)

    def test_a_bundle_for_other_hosts(self):
        self.bundle("bundle", "riscv64")
        self.assertRaisesRegex(host.Error, "for riscv64 hosts", cache.once, "entry", self.fail)
