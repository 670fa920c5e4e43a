# SPDX-License-Identifier: GPL-2.0
# The benchmark, and the solver's sources as programs: see docs/performance.md.

export SETS PEER COUNTER

BENCH_DIR ?= build/bench
bench_programs := $(addprefix $(BENCH_DIR)/,climb filter puzzles slices)
bench_objects := $(patsubst %.c,$(BENCH_DIR)/%.o,$(CORE_SOURCES) tests/kunit/reference.c)
bench_headers := $(CORE_HEADERS) $(wildcard bench/*.h)
bench_flags := $(CORE_CFLAGS) -O2 -g -Wall -fno-tree-vectorize

.PHONY: bench native
bench: native build/sudokuctl ## Measure the device (SETS=dir, PEER='command', ONLY=part)
	@$(PYTHON) -m bench

native: $(bench_programs) ## Build the solver as programs in build/bench, for perf

$(bench_programs): $(BENCH_DIR)/%: $(BENCH_DIR)/bench/%.o $(bench_objects)
	@$(CC) $(LDFLAGS) -o $@ $^

$(BENCH_DIR)/%.o: %.c $(bench_headers) | compiler
	@mkdir -p $(@D)
	@echo '  CC      $@' >&2
	@$(CC) $(bench_flags) $(call core_flags,$<) $(CFLAGS) -c -o $@ $<
