# SPDX-License-Identifier: GPL-2.0
# sudokuctl. It shares the module's text reader.

tool_sources := $(wildcard tools/*.c) $(TEXT_SOURCES) solver/grid.c
tool_headers := $(wildcard tools/*.h) $(CORE_HEADERS)
tool_flags := $(CORE_CFLAGS) -O2 -Wall -Wextra -Wno-unused-parameter -Wno-sign-compare \
	-Wno-missing-field-initializers -pthread -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DSUDOKU_VERSION='"$(file <VERSION)"'

.PHONY: tools
tools: build/sudokuctl ## Build build/sudokuctl, the command-line client

build/sudokuctl: $(tool_sources) $(tool_headers) VERSION scripts/make/tools.mk
	@mkdir -p $(@D)
	@echo '  CC      $@' >&2
	@$(CC) $(tool_flags) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@.$$$$ $(tool_sources) && \
		mv -f $@.$$$$ $@
