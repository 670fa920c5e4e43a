# SPDX-License-Identifier: GPL-2.0
"""The measurements beside the race."""

import shlex
import subprocess

from kernels import catalog
from system import cache, host, packages

from . import guest, peers, sets
from .table import figure, show


def worst() -> None:
    cases = sets.worst_cases()
    script = "".join(
        f"use {engine}; stopwatch slowest <{shlex.quote(name)}\n"
        for engine in guest.engines()
        for name in cases
    )
    times = iter(guest.run(script, cases).stdout.split())
    rows = {e: [figure(float(next(times)) * 1e3) for _ in cases] for e in guest.engines()}
    show(f"Milliseconds for the slowest puzzle in {sets.SHUFFLES} shuffles", list(cases), rows)


def climb() -> None:
    """From the known finds and from random grids, for a minute."""
    found = sets.pipe([sets.PROGRAMS / "climb", "60"], sets.worst_cases()["traps"]).splitlines()
    puzzle, guesses, ms = max(map(bytes.split, found), key=lambda words: float(words[2]))
    print(f"\nThe slowest new find takes {float(ms)} ms and {int(guesses):,} guesses:")
    print(puzzle.decode())


def slices() -> None:
    output = sets.pipe([sets.PROGRAMS / "slices"], sets.worst_cases()["traps"]).decode()
    rows = {name: cells for name, *cells in map(str.split, output.splitlines())}
    show("Microseconds in the longest slice", ["@count, empty grid", "traps"], rows)


def memory() -> None:
    print("\nMemory\n")
    print(guest.run("memory", extra=[host.ROOT / "bench/memory.c"]).stdout.decode(), end="")


def scaling() -> None:
    files = {"easy": sets.generated("easy").read_bytes()}
    script = "stopwatch stream @any 10 1 <easy; stopwatch stream @any 100 1 <easy"
    short, long = map(float, guest.run(script, files).stdout.split())
    print(f"\nTen times the input takes {long / short:.1f} times as long.")

    passes = 50 if guest.kvm() else 2
    script = f"for n in 1 2; do stopwatch stream @any {passes} $n <easy; done"
    one, two = map(float, guest.run(script, files, cpus=2).stdout.split())
    kind = "virtual" if guest.kvm() else "emulated"
    print(f"Two channels on two {kind} CPUs do {2 * one / two:.2f} times the work of one.")


def generate() -> None:
    packages.require("qqwing")
    ours, theirs = 20000, 200
    script = f"TIMEFORMAT=%R; time sudokuctl generate -n {ours} --seed 1 >/out/puzzles"
    result = guest.run(script, extra=[host.ROOT / "build/sudokuctl"])
    if len(set(sets.PUZZLE.findall(result.files["puzzles"]))) != ours:
        raise host.Error(f"sudokuctl did not generate {ours} puzzles")
    rate = ours / float(result.stderr)
    peer_rate = theirs / peers.run(f"qqwing --generate {theirs} --one-line", b"")[0]
    print(
        f"\n`sudokuctl generate` makes {rate:,.0f} puzzles a second, "
        f"{rate / peer_rate:.0f} times as many as `qqwing --generate`."
    )


def count_instructions(command: host.Command, text: bytes) -> int:
    """QEMU logs a line for each block that it runs, and each block is one instruction."""
    flags = host.run(["qemu-aarch64", "-h"])
    single = "-one-insn-per-tb" if "-one-insn-per-tb" in flags else "-singlestep"
    qemu = shlex.join(["qemu-aarch64", single, "-d", "exec,nochain", *map(str, command)])
    counter = f"{qemu} 2>&1 >/dev/null | grep -c ^Trace"
    return int(subprocess.check_output(["bash", "-o", "pipefail", "-c", counter], input=text))


def neon() -> None:
    """For a host that cannot time it."""
    packages.require("qemu-user")
    directory = cache.path(f"bench/arm64-{cache.key(host.ROOT)}")
    program, count = directory / "filter", 20
    variables = [f"CC={catalog.cross_prefix('arm64')}gcc", f"BENCH_DIR={directory}"]
    host.run(["make", "-C", host.ROOT, *variables, "LDFLAGS=-static", program], "Cross-compiling")
    samples = {name: sets.shuffled(puzzles, count) for name, puzzles in sets.read().items()}
    rows = {}
    for engine in ("neon", "scalar"):
        idle = count_instructions([program, engine], b"@any\n")
        totals = [count_instructions([program, engine], b"@any\n" + s) for s in samples.values()]
        rows[engine] = [figure((total - idle) / count) for total in totals]
    show(f"arm64 instructions a puzzle, @any, mean of {count}", list(samples), rows)
