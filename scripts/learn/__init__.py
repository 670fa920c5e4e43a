# SPDX-License-Identifier: GPL-2.0
"""The commands for learning from the driver, on top of the harness.

trace     make trace: `events` records, `tree` rebuilds, `replay` and `svg` show
debug     make debug, with `gdb_commands` inside gdb
textbook  make textbook
lab       make lab: `labs` lists them, `bugs` plants, `marking` checks a fix
lint      what the docs and labs say about the code still holds
"""
