# SPDX-License-Identifier: GPL-2.0
# mypy: allow-subclassing-any
"""Give gdb the symbols of each module in $module_folder as the kernel loads it. gdb runs this.

In a .ko every section starts at 0. Even after lx-symbols, gdb lays the lines of
one section over those of another, and then names the wrong function. So it gets
a copy with each section at its address in the VM.
"""

import itertools
import subprocess
import time
from pathlib import Path

import gdb


def setting(name: str) -> str:
    return str(gdb.convenience_variable(name).string())


def sections(module: gdb.Value) -> dict[str, int]:
    """What /sys/module/NAME/sections shows."""
    table, addresses = module["sect_attrs"], {}
    for n in itertools.count():
        if not int(file := table["grp"]["bin_attrs"][n]):
            break
        address = int(file["private"]) or int(table["attrs"][n]["address"])  # before Linux 6.14
        addresses[file["attr"]["name"].string()] = address
    return addresses


class ModuleLoads(gdb.Breakpoint):
    """Stops for the first of our modules only, before its init function runs."""

    def __init__(self) -> None:
        super().__init__("do_init_module", internal=True)
        self.silent = True
        self.symbols: dict[str, Path] = {}
        self.init = 0

    def stop(self) -> bool:
        module, folder = gdb.parse_and_eval("mod"), Path(setting("module_folder"))
        name = module["name"].string()
        ko = next((ko for ko in folder.glob("*.ko") if ko.stem.replace("-", "_") == name), None)
        if not ko:
            return False
        first = not self.symbols
        if name in self.symbols:
            gdb.execute(f'remove-symbol-file "{self.symbols[name]}"', to_string=True)
            # Setting this, even to what it was, makes gdb read the edited sources again.
            gdb.execute(f"set directories {gdb.parameter('directories')}")
        self.symbols[name] = folder.with_name(f"{name}-{time.time_ns()}.ko")
        moves = [f"--change-section-address={s}={at:#x}" for s, at in sections(module).items()]
        objcopy = [setting("objcopy"), "--no-change-warnings"]  # .symtab is listed, and cannot move
        subprocess.run([*objcopy, *moves, ko, self.symbols[name]], check=True)
        gdb.execute(f'add-symbol-file "{self.symbols[name]}"', to_string=True)
        self.init = int(module["init"])
        return first


def run_to_init() -> None:
    if loads.init:
        block = gdb.block_for_pc(loads.init)
        while not block.superblock.is_static:  # out of whatever was inlined there
            block = block.superblock
        gdb.execute(f"break {block.function.name}")
        gdb.execute("continue")


loads = ModuleLoads()
