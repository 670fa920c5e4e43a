# SPDX-License-Identifier: GPL-2.0
"""make test-learn"""

import sys
import unittest
from pathlib import Path

tests = unittest.defaultTestLoader.discover(str(Path(__file__).parent), "*_test.py")
result = unittest.TextTestRunner(verbosity=2).run(tests)
failed, skipped = len(result.failures + result.errors), len(result.skipped)
print(f"{result.testsRun - failed - skipped} passed, {failed} failed, {skipped} skipped")
sys.exit(not result.wasSuccessful())
