# SPDX-License-Identifier: GPL-2.0
"""make fuzz: run each target from fresh seeds."""

import re
from pathlib import Path

import pytest

from system import host

BUILD = Path("build/fuzz")
# The longest input, and the inputs of the quick pass.
TARGETS = {"text": (6000, 20000), "solver": (83, 20000), "input": (6000, 20000)}


@pytest.mark.parametrize("name", TARGETS)
def test_fuzz(name, tmp_path):
    seconds = host.setting("FUZZ_SECONDS")
    if seconds and not re.fullmatch(r"[1-9]\d{0,7}", seconds):
        pytest.fail(f"FUZZ_SECONDS must be a whole number above 0, not '{seconds}'", pytrace=False)
    for target in TARGETS:
        (tmp_path / target).mkdir()
    host.run([BUILD / "seeds", tmp_path])
    longest, runs = TARGETS[name]
    command = [BUILD / name, tmp_path / name, f"-max_len={longest}", "-timeout=120"]
    command += [f"-artifact_prefix={BUILD}/{name}-"]
    command += [f"-max_total_time={seconds}"] if seconds else ["-seed=1", f"-runs={runs}"]
    done = re.search(r"^#(\d+)\s+DONE", host.run(command, f"Fuzzing {name}"), re.M)
    assert done
    host.say(f"{name}: {done[1]} inputs")
