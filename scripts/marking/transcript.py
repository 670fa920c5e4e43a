# SPDX-License-Identifier: GPL-2.0
"""Turn what course/checks/run.c and the kernel wrote in a guest's log into verdicts."""

import re
from dataclasses import dataclass

from kernels import catalog, module
from machine import oops

LOADED_AT = re.compile(r"course: the module's text is at (0x\w+)")
LEAKED_FROM = re.compile(r"(?<=  )(?:\[<\w+>\] )?(0x[0-9a-f]{16})$", re.M)
PAGE_LEFT = re.compile(r"course: a page is left from (.*)")
LEAKS = "leaks.0"


@dataclass(frozen=True)
class Verdict:
    """On one check."""

    fault: str = ""  # empty for a pass
    skipped: str = ""  # why, if it could not be run here
    output: str = ""  # of a lab's script


@dataclass
class Reader:
    seed: int
    built: module.Module
    kernel: catalog.Kernel

    def events(self, log: str) -> list[tuple[str, str]]:
        return re.findall(rf"course {self.seed}: (\w+) (.*)\n", log)

    def with_names(self, log: str) -> str:
        """The module is gone when kmemleak reports, so the kernel cannot name its addresses."""
        bases = [int(base, 16) for base in LOADED_AT.findall(log)]
        ko = next(file for file in self.built.files if file.name == "sudoku.ko")
        functions = oops.functions(ko, self.built, self.kernel)

        def named(found: re.Match[str]) -> str:
            address = int(found[1], 16)
            offset = min((address - base for base in bases if base < address), default=0)
            for function in functions:
                if function.section == ".text" and 0 < offset - function.start <= function.size:
                    return (
                        f"{function.name}+{offset - function.start:#x}/{function.size:#x} [sudoku]"
                    )
            return found[0]

        return LEAKED_FROM.sub(named, log)

    def pages_left(self, log: str) -> str:
        if not (callers := "\n".join(PAGE_LEFT.findall(log))):
            return ""
        return f"a page was never freed. {oops.places(callers, self.built, self.kernel).rstrip()}"

    def report(self, log: str) -> str:
        raced = re.search(r"races: begun(?!(?s:.*)races: over)", oops.TROUBLE.split(log)[0])
        log = re.sub(r"(?m)^.*\bcourse \d+: .*\n", "", log)
        if oops.headline(log).startswith("unreferenced object"):
            heading, log = "this was never freed", self.with_names(log)
        else:
            heading = "the kernel reports a bug" + (" when tasks race" if raced else "")
        return f"{heading}:\n\n{oops.explain(log, self.built, self.kernel).rstrip()}"

    def verdicts(self, log: str, ending: str) -> dict[str, Verdict]:
        """For each check that began. `ending` is the fault of one that never ended."""
        verdicts: dict[str, Verdict] = {}
        name = doing = ""
        said = dict.fromkeys(("detail", "stack", "output"), "")
        # Whatever follows a kernel's report is only its wreckage.
        for event, text in self.events(oops.TROUBLE.split(log, maxsplit=1)[0]):
            if event == "check":
                name, doing, said = text, "", dict.fromkeys(said, "")
                verdicts[name] = Verdict(ending)
            elif event == "doing":
                doing = f"{text}\n"
            elif event in said:
                said[event] += f"{text}\n"
            elif event == "failed":
                fault = said["detail"] + oops.places(said["stack"], self.built, self.kernel)
                verdicts[name] = Verdict(fault.rstrip(), output=said["output"])
            elif event in ("passed", "skipped"):
                verdicts[name] = Verdict(skipped=said["detail"].rstrip())
        if name and oops.TROUBLE.search(log) and verdicts[name].fault in ("", ending):
            verdicts[name] = Verdict(doing + self.report(log))
        if fault := self.pages_left(log):
            verdicts[LEAKS] = Verdict(fault)
        return verdicts
