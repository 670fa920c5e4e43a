# SPDX-License-Identifier: GPL-2.0
"""make fuzz: run each target from fresh seeds, one after the other."""

import re
import subprocess
import time
from pathlib import Path

from harness import cache, host, tally
from harness.tally import Tally

BUILD = Path("build/fuzz")
# The longest input, and the inputs of the quick pass.
TARGETS = {"text": (6000, 20000), "solver": (83, 20000), "input": (6000, 20000)}


def fuzz(name: str, corpus: Path, seconds: str) -> Tally:
    longest, runs = TARGETS[name]
    command = [str(BUILD / name), str(corpus), f"-max_len={longest}", "-timeout=120"]
    command += [f"-artifact_prefix={BUILD}/{name}-"]
    command += [f"-max_total_time={seconds}"] if seconds else ["-seed=1", f"-runs={runs}"]
    start = time.monotonic()
    with corpus.with_suffix(".log").open("w+", errors="replace") as log:
        with host.spawn(command, stdout=log, stderr=subprocess.STDOUT) as process:
            while not host.finished(process, 60):
                host.say(f"Still fuzzing {name}")
        log.seek(0)
        output = log.read()

    done = re.search(r"^#(\d+)\s+DONE", output, re.M)
    if process.returncode or not done:
        return tally.report(name, Tally(failures=["it found a fault"]), host.tail(output, 60))
    title = f"{name}, {done[1]} inputs"
    return tally.report(title, Tally(passed=1), seconds=time.monotonic() - start)


def main() -> int:
    seconds = host.setting("FUZZ_SECONDS")
    if seconds and not re.fullmatch(r"[1-9]\d{0,7}", seconds):
        raise host.Error(f"FUZZ_SECONDS must be a whole number above 0, not '{seconds}'")
    with cache.scratch() as directory:
        for name in TARGETS:
            (directory / name).mkdir()
        host.run([BUILD / "seeds", directory])
        return tally.conclude([fuzz(name, directory / name, seconds) for name in TARGETS])


if __name__ == "__main__":
    host.main(main)
