# SPDX-License-Identifier: GPL-2.0
"""Cut a kernel's report down to what a student should read, and find its lines in the source."""

import itertools
import re
import time
from pathlib import Path
from typing import NamedTuple

from kernels import catalog, module
from system import host

from . import loading

TROUBLE = re.compile(
    r"^.*(\b(WARNING|BUG|UBSAN|Oops|Call [Tt]race):|INFO: (?:task|trying)|Kernel panic|kernel BUG"
    r"|detected stall|suspected memory leak|unreferenced object).*",
    re.M,
)
MAX_LINES = 150
MAX_PLACES = 10
REASON_BYTES = 3000
MAX_REPORTS = 3  # at a time, since a warning in a loop would bury the shell
QUIET_SECONDS = 0.3
PATIENCE_SECONDS = 3

# The next report, or the panic that follows this one.
END = re.compile(r"^(Kernel panic|---\[ end|BUG: |unreferenced object|reboot: )")
# Registers, and the addresses that the unwinder found on the stack but does not trust.
NOISE = re.compile(r"^( *\? |Code: |(R..|CR.|FS|CS|DR.): (?!.*\+0x)|x\d+ ?: |Hardware name: )")
STAMP = re.compile(r"(?m)^\[ *\d+\.\d+\] ")
# dump_stack() prints no heading. Its caller's reason is just before it, in lines that start alike.
BARE_TRACE = re.compile(r"^(\S+) .*\n(?:\1 .*\n)*CPU: \d+ .*\n(?:(?!CPU: ).*\n){0,4}\Z", re.M)
PLACE = re.compile(r"([\w.]+)\+(0x\w+)/(0x\w+) \[(\w+)")
FAULT = re.compile(r"(?:[RE]IP: (?:\w+:)?|pc : )(\S+)")
# A line of `objdump --syms` for a function: its address, section, size and name.
FUNCTION = re.compile(r"^(\w+) .{6}F (\S+)\s+(\w+) (\S+)$", re.M)
LAST_LINE = re.compile(r"^.*(?:---\[ end trace|={60}).*\n", re.M)


def read_log(directory: Path) -> str:
    """What a guest's kernel, and then its emulator, has said so far."""
    log = b"".join((directory / name).read_bytes() for name in ("console", "emulator"))
    return log.decode(errors="replace").replace("\r", "")


def from_reason(log: str) -> str:
    """The log from the start of its first report, without times. Empty if it has none."""
    if not (found := TROUBLE.search(log := STAMP.sub("", log))):
        return ""
    bare = found[1].startswith("Call") and BARE_TRACE.search(log[: found.start()][-REASON_BYTES:])
    return (bare[0] if bare else "") + log[found.start() :]


def headline(log: str) -> str:
    return from_reason(log).partition("\n")[0].strip()


def excerpt(log: str) -> str:
    """The first report in a log, or nothing."""
    if not (report := from_reason(log)):
        return ""
    before = STAMP.sub("", log).removesuffix(report)
    first, *rest = report.splitlines()
    if "KASAN" not in first and " </TASK>" in rest:  # only KASAN goes on after the trace
        rest = rest[: rest.index(" </TASK>") + 1]
    body = itertools.takewhile(lambda line: not END.match(line), rest)
    # A warning's own message comes before the line that makes it one.
    message = re.search(r"cut here \]-+\n((?:.*\n){1,3})\Z", before[-1000:])
    lines = [*(message[1].splitlines() if message else []), first]
    if "Kernel mode" in first:  # User Mode Linux tells where it was before it panics
        lines += re.findall(r"(?m)^RIP: .*", before)[-1:]
    for line, group in itertools.groupby(line for line in body if not NOISE.match(line)):
        count = len(list(group))
        lines += [line] * min(count, 3)
        if count > 3:
            lines.append(f" (and {count - 3} more of the same)")
    return "\n".join(lines[:MAX_LINES]) + "\n"


class Function(NamedTuple):
    name: str
    section: str
    start: int
    size: int


def binutil(name: str, built: module.Module, kernel: catalog.Kernel) -> list[str]:
    return [*built.confined, catalog.cross_prefix(kernel.arch) + name]


def functions(ko: Path, built: module.Module, kernel: catalog.Kernel) -> list[Function]:
    rows = FUNCTION.findall(host.run([*binutil("objdump", built, kernel), "--syms", ko]))
    return [Function(name, part, int(at, 16), int(size, 16)) for at, part, size, name in rows]


def shorten_paths(lines: str, built: module.Module) -> str:
    lines = re.sub(rf"(/\S+/)?{built.directory.name}/(\./)?| \(discriminator \d+\)", "", lines)
    return re.sub(r"(?<= at )/\S*?/(?=(arch|include)/)", "", lines)


def places(text: str, built: module.Module, kernel: catalog.Kernel) -> str:
    """The file and line of each address in a report that is in one of our modules.

    It is what the kernel's scripts/faddr2line does, which Debian's headers do not include.
    """
    files = {loading.name_of(file): file for file in built.files}
    ours = [place for place in dict.fromkeys(PLACE.findall(text)) if place[3] in files]
    found = ""
    for name, offset, size, ko in ours[:MAX_PLACES]:
        place = f"{name}+{offset}/{size}"
        # A trace holds return addresses. The call itself ends one byte earlier.
        exact = int(offset, 16) - (0 if place in FAULT.findall(text) else 1)
        # Two files may each have a static function of this name. The kernel's size has padding.
        named = (each for each in functions(files[ko], built, kernel) if each.name == name)
        if fitting := [each for each in named if exact < each.size <= int(size, 16)]:
            function = max(fitting, key=lambda each: each.size)
            where = ["-e", str(files[ko]), "-j", function.section, hex(function.start + exact)]
            found += (
                f"\n{place}:\n{host.run([*binutil('addr2line', built, kernel), '-fpi', *where])}"
            )
    return f"Where that is in the source:\n{shorten_paths(found, built)}" if found else ""


def explain(log: str, built: module.Module, kernel: catalog.Kernel) -> str:
    """The first report in a log and its places in the source, or nothing."""
    text = excerpt(log).replace(f"{built.directory}/", "")
    return f"{text}\n{places(text, built, kernel)}" if text else ""


class Watcher:
    """Finds the reports in a console's file as it grows."""

    def __init__(self, console: Path) -> None:
        self.console = console
        self.offset = 0  # of the first byte not yet dealt with
        self.size = 0
        self.grew = self.first_seen = 0.0

    def take(self, at_once: bool = False) -> list[str]:
        """The new reports, once the kernel seems to have finished printing them."""
        with self.console.open("rb") as stream:
            stream.seek(self.offset)
            data = stream.read()
        now = time.monotonic()
        if self.offset + len(data) > self.size:
            self.size, self.grew = self.offset + len(data), now
        data = data[: data.rfind(b"\n") + 1]
        text = data.decode(errors="replace").replace("\r", "")
        if TROUBLE.search(text) and not at_once:
            self.first_seen = self.first_seen or now
            if now - self.grew < QUIET_SECONDS and now - self.first_seen < PATIENCE_SECONDS:
                return []
        # A report's reason can come before the line that shows it to be one, so keep the end.
        kept = 0 if TROUBLE.search(text) else REASON_BYTES
        self.offset += data.rfind(b"\n", 0, max(0, len(data) - kept)) + 1
        self.first_seen = 0
        return [part for part in LAST_LINE.split(text) if TROUBLE.search(part)][:MAX_REPORTS]
