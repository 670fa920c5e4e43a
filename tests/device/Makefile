# SPDX-License-Identifier: GPL-2.0
# These tests as a kselftest collection. This works only in a kernel's tree, where
# `make in-tree` puts it; see docs/in-tree.md.

LONG := $(shell grep -l test-long: *_test.*)
PROGRAMS := $(basename $(filter-out $(LONG),$(wildcard *_test.c)))
SCRIPTS := $(filter-out $(LONG),$(wildcard *_test.sh))

# Each test needs a freshly loaded module, so kselftest runs NAME, which runs NAME_test.
TEST_GEN_PROGS := $(PROGRAMS:_test=) $(SCRIPTS:_test.sh=)
TEST_GEN_PROGS_EXTENDED := $(PROGRAMS) $(basename $(notdir $(wildcard examples/*.c)))
TEST_FILES := $(SCRIPTS) lib

include ../../../lib.mk

CFLAGS += -O2 -Wall -pthread -I$(selfdir) -I$(top_srcdir)/drivers/misc/sudoku/include/uapi
LDLIBS += -lm

$(TEST_GEN_PROGS): lib/selftest.sh
	install $< $@

$(addprefix $(OUTPUT)/,$(PROGRAMS)): $(OUTPUT)/%: %.c $(wildcard lib/*.[ch])
	$(LINK.c) $(filter %.c,$^) $(LDLIBS) -o $@

$(OUTPUT)/%: examples/%.c
	$(LINK.c) $< $(LDLIBS) -o $@
