# SPDX-License-Identifier: GPL-2.0
#
# The parser, solver and formatter, built for user space. The headers in this
# directory stand in for the kernel's.
#
# Compile each of $(CORE_SOURCES) with $(CORE_CFLAGS) $(call core_flags,FILE).

CORE_SOURCES := sudoku_grid.c sudoku_parse.c $(wildcard parse/*.c) sudoku_solver.c \
	sudoku_blame.c sudoku_format.c engines/board.c engines/select.c engines/scalar.c
CORE_CFLAGS := -std=gnu11 -fno-strict-aliasing -I. -Itests/shim
core_flags = $(core_flags_$(basename $(notdir $(1))))

core_machine := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))
ifeq ($(core_machine),x86_64)
CORE_SOURCES += engines/avx2.c engines/avx512.c
CORE_CFLAGS += -DCONFIG_X86_64
core_ordered := $(shell $(CC) -Werror -fschedule-insns -fsched-pressure -E -xc /dev/null \
	>/dev/null 2>&1 && echo -fschedule-insns -fsched-pressure)
core_flags_scalar := $(core_ordered)
core_flags_avx2 := $(core_ordered) -mavx2 -mbmi -mbmi2 -mpopcnt
core_flags_avx512 := $(core_flags_avx2) -mavx512f -mavx512bw -mavx512vl
else ifeq ($(core_machine),aarch64)
CORE_SOURCES += engines/neon.c
CORE_CFLAGS += -DCONFIG_ARM64 -DCONFIG_KERNEL_MODE_NEON
endif
