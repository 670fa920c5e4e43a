# SPDX-License-Identifier: GPL-2.0
"""Run a folder's *_test.py, and end with the usual line: python -m harness.unit FOLDER"""

import sys
import unittest

from . import host


def main() -> int:
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in sys.argv[2:]] or None
    result = unittest.TextTestRunner(verbosity=2).run(loader.discover(sys.argv[1], "*_test.py"))
    failed, skipped = len(result.failures + result.errors), len(result.skipped)
    print(
        f"{max(0, result.testsRun - failed - skipped)} passed, {failed} failed, {skipped} skipped"
    )
    return 0 if result.wasSuccessful() and result.testsRun else 1


if __name__ == "__main__":
    host.main(main)
