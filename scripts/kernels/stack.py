# SPDX-License-Identifier: GPL-2.0
"""Check from GCC's call graphs that nothing recurses and that write() needs little stack."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from system.host import Error

ENTRY = "sudoku_write"
LIMIT = 2048
INDIRECT = "__indirect_call"

NODE = re.compile(r'^node: \{ title: "([^"]+)" label: "[^"]*\\n(\d+) bytes \(([\w,]+)\)', re.M)
EDGE = re.compile(r'^edge: \{ sourcename: "([^"]+)" targetname: "([^"]+)"', re.M)


@dataclass
class Function:
    name: str
    frame: int  # bytes
    in_engine: bool
    calls: set[str] = field(default_factory=set)


def read(files: Iterable[Path]) -> dict[str, Function]:
    """Our functions, by GCC's title for them. The kernel's have no frame, and drop out."""
    functions = {}
    for file in files:
        text = file.read_text()
        in_engine = file.parent.name == "engines" and file.stem != "select"
        for title, size, kind in NODE.findall(text):
            name = title.rpartition(":")[2]
            if kind == "dynamic":
                raise Error(f"{name}() has a frame of unbounded size")
            functions[title] = Function(name, int(size), in_engine)
        for caller, callee in EDGE.findall(text):
            functions[caller].calls.add(callee)

    # GCC cannot tell where a pointer leads. Ours lead to engines, so assume the worst of those.
    engines = {title for title, function in functions.items() if function.in_engine}
    for function in functions.values():
        if INDIRECT in function.calls:
            function.calls |= engines
        function.calls &= functions.keys()
    return functions


def depth(chain: list[Function]) -> int:
    return sum(function.frame for function in chain)


def deepest_chains(functions: dict[str, Function]) -> dict[str, list[Function]]:
    """The chain of calls from each function that takes the most stack."""
    chains: dict[str, list[Function]] = {}

    def visit(title: str, callers: list[str]) -> list[Function]:
        if title in callers:
            cycle = [*callers[callers.index(title) :], title]
            raise Error("recursion: " + " > ".join(functions[t].name for t in cycle))
        if title not in chains:
            below = [visit(callee, [*callers, title]) for callee in sorted(functions[title].calls)]
            chains[title] = [functions[title], *max(below, key=depth, default=[])]
        return chains[title]

    for title in functions:
        visit(title, [])
    return chains


def check(graphs: Iterable[Path], limit: int = LIMIT, entry: str = "") -> str:
    """Describe the deepest chain of calls, or the deepest from an entry, or raise an error."""
    chains = [c for c in deepest_chains(read(graphs)).values() if entry in ("", c[0].name)]
    if not chains:
        raise Error(f"{entry}() is in no call graph")
    chain = max(chains, key=depth)
    frames = "".join(f"\n{function.frame:6}  {function.name}" for function in chain)
    text = f"{depth(chain)} bytes of stack, of {limit} allowed, for these calls:{frames}"
    if depth(chain) > limit:
        raise Error(text)
    return text


def under_write(directory: Path) -> str:
    graphs = (file for file in directory.rglob("*.ci") if file.with_suffix(".c").exists())
    return check(graphs, entry=ENTRY)
