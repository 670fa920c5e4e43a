# SPDX-License-Identifier: GPL-2.0
"""make test-classroom: tests of other people's machines that need Debian's real packages."""

import tempfile
import time
from functools import partial
from pathlib import Path

import hosts
import offline

from harness import host, tally
from harness.tally import Tally


def run(name: str, test: tally.Task) -> Tally:
    start = time.monotonic()
    return tally.report(name, test(), seconds=time.monotonic() - start)


def main() -> int:
    # Not in the cache, which the bundle's user must not see.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as directory:
        tests = hosts.TESTS | offline.tests(Path(directory))
        names = [name for name in tests if host.setting("ONLY") in name]
        return tally.conclude([tally.guarded(n, partial(run, n, tests[n]))() for n in names])


if __name__ == "__main__":
    host.main(main)
