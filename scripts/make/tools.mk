# SPDX-License-Identifier: GPL-2.0
# sudokuctl. It shares the module's text reader and solver.

tool_objects := $(patsubst %.c,build/tools/%.o,$(wildcard tools/*.c tools/*/*.c) $(CORE_SOURCES))
tool_headers := $(wildcard tools/*.h tools/*/*.h) $(CORE_HEADERS)
tool_flags := $(CORE_CFLAGS) -O2 -Wall -Wextra -Wno-unused-parameter -Wno-sign-compare -Wno-psabi \
	-Wno-missing-field-initializers -pthread -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DSUDOKU_VERSION='"$(file <VERSION)"'

.PHONY: tools
tools: build/sudokuctl ## Build build/sudokuctl, the command-line client

# The flags for libcsv and yajl: the system's own, or else a copy in the cache.
# They are looked for once, and only if something is to be built.
find_libraries = $(CC) $(CPPFLAGS) -include csv.h -include yajl/yajl_gen.h -E -xc /dev/null \
	>/dev/null 2>&1 && echo -lcsv -lyajl || $(PYTHON) -m system.libraries
tool_libraries = $(eval tool_libraries := $$(or $$(shell $$(find_libraries)), \
	$$(error libcsv and yajl are missing)))$(tool_libraries)

build/tools/%.o: %.c $(tool_headers) VERSION scripts/make/tools.mk | compiler
	@mkdir -p $(@D)
	@$(CC) $(tool_flags) $(call core_flags,$<) $(tool_libraries) $(CPPFLAGS) $(CFLAGS) \
		-c -o $@.$$$$ $< && mv -f $@.$$$$ $@

build/sudokuctl: $(tool_objects)
	@echo '  CC      $@' >&2
	@$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@.$$$$ $^ $(tool_libraries) && mv -f $@.$$$$ $@

# Rating is worth unrolled loops.
build/tools/tools/human/%.o: tool_flags += -O3
