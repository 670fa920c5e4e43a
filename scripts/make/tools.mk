# SPDX-License-Identifier: GPL-2.0
# sudokuctl. It shares the module's parser, which tests/shim lets it compile.

tool_sources := $(wildcard tools/*.c sudoku_parse.c parse/*.c) sudoku_grid.c sudoku_format.c
tool_headers := $(wildcard tools/*.h sudoku_*.h parse/*.h include/uapi/linux/*.h tests/shim/*/*.h)
tool_flags := -std=gnu11 -O2 -Wall -Wextra -Wno-unused-parameter -Wno-sign-compare -pthread \
	-D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DSUDOKU_VERSION='"$(file <VERSION)"' -I. -Itests/shim

.PHONY: tools
tools: build/sudokuctl ## Build build/sudokuctl, the command-line client

build/sudokuctl: $(tool_sources) $(tool_headers) VERSION scripts/make/tools.mk
	@mkdir -p $(@D)
	@echo '  CC      $@' >&2
	@$(CC) $(tool_flags) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@.$$$$ $(tool_sources) && \
		mv -f $@.$$$$ $@
