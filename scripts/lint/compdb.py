# SPDX-License-Identifier: GPL-2.0
"""make compile_commands.json

The kernel's own script reads what Kbuild ran. This leads the result back from
the cache to our tree, and adds the files that the stock kernel does not build.
"""

import json
import os
import re
import shlex
import sys
from pathlib import Path

from kernels import catalog, module
from system import cache, host

from . import linters

# clangd stops at an option that only GCC knows, and needs no more than these.
KEPT = re.compile(
    r"-([DUIO]|include|isystem|std=|nostdinc|m(64|avx|bmi|popcnt|lzcnt|sse)"
    r"|f(short-wchar|unsigned-char|ms-extensions))|[^-]"
)
USER_SPACE = ["cc", "-std=gnu11", "-D_GNU_SOURCE", "-I.", "-Iinclude/uapi", "-Icompat/user"]


def from_kbuild(kernel: catalog.Kernel) -> dict[str, list[str]]:
    copy = module.build(kernel).directory
    script = catalog.source() / "scripts/clang-tools/gen_compile_commands.py"
    with cache.scratch() as directory:
        output = directory / "commands.json"
        host.run([sys.executable, script, "-d", kernel.build, "-o", output, copy])
        entries = json.loads(output.read_text())
    commands = {}
    for entry in entries:
        words = shlex.split(entry["command"].partition(" -c ")[0])
        kept = [word.replace(str(copy), str(host.ROOT)) for word in words if KEPT.match(word)]
        commands[os.path.relpath(entry["file"], copy)] = kept
    return commands


def main() -> int:
    os.chdir(host.ROOT)
    kernel = catalog.get(host.setting("KERNEL") or catalog.STOCK)
    commands = from_kbuild(kernel)
    entries = []
    for name in linters.files((".c",)):
        if linters.USER_SPACE.match(name):
            directory, flags = host.ROOT, USER_SPACE
        else:
            directory, flags = kernel.build, commands.get(name, commands["sudoku_main.c"])
        file = str(host.ROOT / name)
        entries.append(
            {"directory": str(directory), "file": file, "arguments": [*flags, "-c", file]}
        )
    Path("compile_commands.json").write_text(json.dumps(entries, indent=1) + "\n")
    return 0


if __name__ == "__main__":
    host.main(main)
