# SPDX-License-Identifier: GPL-2.0
"""Load the KUnit module in a guest, and have the kernel's kunit.py read its log."""

import re
import subprocess
import sys
import time

from . import host, kernels, module, tally, vm
from .tally import Tally

# insmod sleeps through each case, which has KUnit's own time limit.
PATIENT = "sysctl.kernel.hung_task_timeout_secs=0"


def parse(log: str) -> tuple[Tally, str]:
    script = kernels.source() / "tools/testing/kunit/kunit.py"
    command = [sys.executable, str(script), "parse"]
    parsed = subprocess.run(command, input=log, capture_output=True, text=True)
    output = re.sub(r"^\[[\d:]+\] ", "", parsed.stdout + parsed.stderr, flags=re.M)
    summary = "".join(re.findall(r"^Testing complete\..*", output, re.M))
    counts = {word: int(number) for word, number in re.findall(r"(\w+): (\d+)", summary)}
    result = Tally(counts.get("passed", 0), counts.get("skipped", 0))
    result.failures = re.findall(r"^\[(?:FAILED|CRASHED|ERROR)\] (.*)", output, re.M)
    if not result.failures and not result.passed and not result.skipped:
        result.failures.append("no test ran")
    elif not result.failures and parsed.returncode and result.passed:
        result.failures.append("kunit.py failed")
    return result, output


def run(name: str, only: str = "", verbose: bool = False) -> Tally:
    kernel = kernels.get(name)
    if not kernel.has("KUNIT"):
        raise host.Error(f"the {name} kernel has no CONFIG_KUNIT")
    if not re.fullmatch(r"[\w.*?-]*", only):
        raise host.Error(f"ONLY must be SUITE or SUITE.CASE, with * for any text, not '{only}'")
    module.build(kernel, variables=[module.KUNIT], strict=True)
    guest = vm.Guest(
        kernel=name,
        variables=[module.KUNIT],
        append=f"{PATIENT} kunit.filter_glob={only}" if only else PATIENT,
        timeout=3600,
    )
    start = time.monotonic()
    result = vm.run(guest, "insmod sudoku_kunit.ko && rmmod sudoku_kunit && /harness/finish")
    counted, output = parse(result.log)
    if result.trouble:
        counted.failures.append(result.trouble)
        output += result.report()
    elif result.status:
        counted.failures.append("the modules did not load and unload cleanly")
        output += (result.stdout + result.stderr).decode(errors="replace")
    if verbose:
        print(output, end="")
    return tally.report(
        f"{name} kunit", counted, "" if verbose else output, time.monotonic() - start
    )
