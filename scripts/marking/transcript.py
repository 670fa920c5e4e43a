# SPDX-License-Identifier: GPL-2.0
"""Turn what course/checks/run.c and the kernel wrote in the log into verdicts."""

import re
from dataclasses import dataclass, field

from kernels import catalog, module
from machine import oops
from system import host

LOADED_AT = re.compile(r"course: the module's text is at (0x\w+)")
LEAKED_FROM = re.compile(r"^ +(?:\[<\w+>\] )?(0x[0-9a-f]{16})$", re.M)


@dataclass
class Verdict:
    check: str = ""  # the latest to start
    fault: str = ""  # empty for a pass
    skips: list[str] = field(default_factory=list)
    stopped: bool = False  # it crashed or hung, so the VM was of no more use


@dataclass
class Reader:
    seed: int
    built: module.Module
    kernel: catalog.Kernel

    def events(self, log: str) -> list[tuple[str, str]]:
        return re.findall(rf"course {self.seed}: (\w+) (.*)\n", log)

    def leak_lines(self, log: str, report: str) -> str:
        """The module is gone when kmemleak reports, so its addresses have no names."""
        ko = next(file for file in self.built.files if file.name == "sudoku.ko")
        bases = [int(base, 16) for base in LOADED_AT.findall(log)]
        addr2line = [f"{catalog.cross_prefix(self.kernel.arch)}addr2line", "-fpi", "-j", ".text"]
        lines = ""
        for address in (int(found, 16) for found in LEAKED_FROM.findall(report)):
            if offsets := [address - base for base in bases if base < address]:
                lines += host.run([*addr2line, "-e", ko, hex(min(offsets) - 1)])
        return oops.shorten_paths(re.sub(r"(?m)^\?\?.*\n", "", lines), self.built)

    def report(self, log: str) -> str:
        log = re.sub(r"(?m)^.*\bcourse \d+: .*\n", "", log)
        text = oops.explain(log, self.built, self.kernel).rstrip()
        if not text.startswith("unreferenced object"):
            return f"the kernel reports a bug:\n\n{text}"
        lines = self.leak_lines(log, text)
        return f"this was never freed:\n\n{text}" + (f"\n\nIt came from:\n{lines}" if lines else "")

    def verdicts(self, log: str, silent_seconds: float = 0) -> dict[int, Verdict]:
        """For each step that began. Whatever follows a kernel's report is only its wreckage."""
        trouble = oops.TROUBLE.search(log)
        verdicts: dict[int, Verdict] = {}
        verdict, details, stack, ended = Verdict(), "", "", True
        for event, text in self.events(log[: trouble.start()] if trouble else log):
            if event == "step":
                verdict = verdicts[int(text)] = Verdict()
                details, stack, ended = "", "", False
            elif event == "check":
                verdict.check = text
            elif event == "skip":
                verdict.skips.append(f"{verdict.check}: {text}")
            elif event == "detail":
                details += f"{text}\n"
            elif event == "stack":
                stack += f"{text}\n"
            else:
                ended = True
                if event == "failed":
                    verdict.fault = details + oops.places(stack, self.built, self.kernel)
        if trouble and not verdict.fault:
            verdict.fault, verdict.stopped = self.report(log), True
        elif not ended:
            hung = f"the whole VM hung, and said nothing for {silent_seconds:.0f} s"
            verdict.fault, verdict.stopped = hung if silent_seconds else "the VM died", True
        verdict.stopped |= bool(re.search(r"^waited \d+ s", verdict.fault, re.M))
        return verdicts
