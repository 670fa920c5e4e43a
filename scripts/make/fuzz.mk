# SPDX-License-Identifier: GPL-2.0
# Fuzzing and coverage; see docs/fuzzing.md.

export FUZZ_SECONDS

FUZZ_CFLAGS := -O2 -g -Wall -Werror -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_HEADERS := $(CORE_HEADERS) $(wildcard tests/fuzz/*.h tests/kunit/*.h)
FUZZ_CORE := $(CORE_SOURCES:%.c=build/fuzz/objects/%.o)

.PHONY: fuzz fuzz-packages coverage

fuzz: build/fuzz/text build/fuzz/solver build/fuzz/seeds ## Fuzz briefly, or for FUZZ_SECONDS= a target
	@$(PYTHON) tests/fuzz/run.py

coverage: build/sudokuctl ## Report the lines and branches that the tests reach in a VM
	@$(PYTHON) tests/fuzz/coverage.py

fuzz-packages:
	@$(REQUIRE) clang libclang-rt-dev

# Only the module's own code guides the fuzzer. Tracing each comparison would slow it far
# more than it helps, as the seeds hold the words to find.
$(FUZZ_CORE): build/fuzz/objects/%.o: %.c $(FUZZ_HEADERS) | fuzz-packages
	@mkdir -p $(@D)
	@clang $(CORE_CFLAGS) $(filter -m%,$(call core_flags,$<)) $(FUZZ_CFLAGS) \
		-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -c $< -o $@

build/fuzz/objects/tests/%.o: tests/%.c $(FUZZ_HEADERS) | fuzz-packages
	@mkdir -p $(@D)
	@clang $(CORE_CFLAGS) $(FUZZ_CFLAGS) -c $< -o $@

build/fuzz/text build/fuzz/solver: build/fuzz/%: build/fuzz/objects/tests/fuzz/%.o \
		build/fuzz/objects/tests/kunit/reference.o $(FUZZ_CORE)
	@clang $(FUZZ_CFLAGS) -fsanitize=fuzzer $^ -o $@

build/fuzz/seeds: $(addprefix build/fuzz/objects/tests/,fuzz/seeds.o kunit/layout.o \
		kunit/sample.o kunit/reference.o)
	@clang $(FUZZ_CFLAGS) $^ -o $@
