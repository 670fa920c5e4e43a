# SPDX-License-Identifier: GPL-2.0
# Fuzzing and coverage; see docs/fuzzing.md.

export FUZZ_SECONDS

FUZZ_CFLAGS := -O2 -g -Wall -Werror -D_GNU_SOURCE -Wno-pointer-sign -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_HEADERS := $(CORE_HEADERS) $(wildcard tests/fuzz/*.h tests/kunit/*.h tools/*.h tools/input/*.h)
FUZZ_CORE := $(CORE_SOURCES:%.c=build/fuzz/objects/%.o)
FUZZ_INPUT := $(patsubst %.c,build/fuzz/objects/%.o, \
	$(filter-out %/operands.c,$(wildcard tools/input/*.c)))

.PHONY: fuzz fuzz-packages coverage

fuzz test-all: $(addprefix build/fuzz/,text solver input seeds)

fuzz: ## Fuzz briefly, or for FUZZ_SECONDS= a target
	@$(PYTEST) tests/fuzz

coverage: build/sudokuctl ## Report the lines and branches that the tests reach in a VM
	@$(PYTEST) -n0 tests/coverage

fuzz-packages:
	@$(REQUIRE) clang libclang-rt-dev libcsv-dev libyajl-dev

# Kbuild's cc-option must ask the compiler that is used here.
$(FUZZ_CORE): override CC := clang

# Only the project's own code guides the fuzzer. Tracing each comparison would slow it far
# more than it helps, as the seeds hold the words to find.
$(FUZZ_CORE) $(FUZZ_INPUT): build/fuzz/objects/%.o: %.c $(FUZZ_HEADERS) | fuzz-packages
	@mkdir -p $(@D)
	@clang $(CORE_CFLAGS) $(call core_flags,$<) $(FUZZ_CFLAGS) \
		-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -c $< -o $@

build/fuzz/objects/tests/%.o: tests/%.c $(FUZZ_HEADERS) | fuzz-packages
	@mkdir -p $(@D)
	@clang $(CORE_CFLAGS) $(FUZZ_CFLAGS) -c $< -o $@

build/fuzz/input: $(FUZZ_INPUT)
build/fuzz/text build/fuzz/solver build/fuzz/input: build/fuzz/%: build/fuzz/objects/tests/fuzz/%.o \
		build/fuzz/objects/tests/kunit/reference.o $(FUZZ_CORE)
	@clang $(FUZZ_CFLAGS) -fsanitize=fuzzer $^ -lcsv -lyajl -o $@

build/fuzz/seeds: $(addprefix build/fuzz/objects/tests/,fuzz/seeds.o kunit/layout.o \
		kunit/sample.o kunit/reference.o)
	@clang $(FUZZ_CFLAGS) $^ -o $@
