# SPDX-License-Identifier: GPL-2.0
"""Cut a kernel's report down to what a student should read, and find its lines in the source."""

import itertools
import re

from harness import host, kernels, module, vm

MAX_LINES = 150
MAX_PLACES = 10

# The next report, or the panic that follows this one.
END = re.compile(r"^(Kernel panic|---\[ end|BUG: |unreferenced object|reboot: )")
# Registers, and the addresses that the unwinder found on the stack but does not trust.
NOISE = re.compile(r"^( *\? |Code: |(R..|CR.|FS|CS|DR.): (?!.*\+0x)|x\d+ ?: |Hardware name: )")
PLACE = re.compile(r"(RIP: \w+:|pc : )?([\w.]+)\+(0x\w+)/(0x\w+) \[sudoku\]")


def excerpt(log: str) -> str:
    """The first report in a log, or nothing."""
    if not (found := vm.TROUBLE.search(log)):
        return ""
    first, *rest = re.sub(r"(?m)^\[ *\d+\.\d+\] ", "", log[found.start() :]).splitlines()
    if "KASAN" not in first and " </TASK>" in rest:  # only KASAN goes on after the trace
        rest = rest[: rest.index(" </TASK>") + 1]
    body = itertools.takewhile(lambda line: not END.match(line), rest)
    lines = [first]
    for line, group in itertools.groupby(line for line in body if not NOISE.match(line)):
        count = len(list(group))
        lines += [line] * min(count, 3)
        if count > 3:
            lines.append(f" (and {count - 3} more of the same)")
    return "\n".join(lines[:MAX_LINES]) + "\n"


def places(text: str, built: module.Module, kernel: kernels.Kernel) -> str:
    """What the kernel's scripts/faddr2line makes of the module's addresses in a report."""
    shown = {}
    for is_fault, name, offset, size in PLACE.findall(text):
        # A trace holds return addresses. The call itself ends one byte earlier.
        exact = int(offset, 16) - (0 if is_fault else 1)
        shown[f"{name}+{exact:#x}/{size}"] = f"{name}+{offset}/{size}"
    if not shown:
        return ""
    tool = kernels.source() / "scripts/faddr2line"
    addresses = list(shown)[:MAX_PLACES]
    found = host.run(["env", *kernel.variables, "bash", tool, built.files[0], *addresses])
    found = re.sub(r"(?m)^\S+(?=:$)", lambda head: shown.get(head[0], head[0]), found)
    found = re.sub(rf"{re.escape(str(built.directory))}/| \(discriminator \d+\)", "", found)
    found = re.sub(r"(?<= at )/\S*?/(?=(arch|include)/)", "", found)
    return f"Where that is in the source:\n\n{found}"
