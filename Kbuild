# SPDX-License-Identifier: GPL-2.0

obj-m += sudoku.o
obj-$(CONFIG_SUDOKU_KUNIT_TEST) += tests/kunit/

sudoku-y := sudoku_main.o sudoku_stream.o sudoku_desk.o sudoku_ioctl.o
sudoku-y += sudoku_users.o sudoku_sheet.o sudoku_quota.o sudoku_stats.o
sudoku-y += sudoku_parse.o $(patsubst $(src)/%.c,%.o,$(sort $(wildcard $(src)/parse/*.c)))
sudoku-y += sudoku_grid.o sudoku_solver.o sudoku_blame.o sudoku_format.o
sudoku-y += engines/board.o engines/select.o engines/scalar.o

CFLAGS_sudoku_main.o += -DSUDOKU_VERSION='"$(shell cat $(src)/VERSION)"'
# define_trace.h has to find sudoku_trace.h.
CFLAGS_sudoku_stats.o += -I$(src)

# The kernel is built with vector instructions off and without the compiler's
# headers. Only these files get them, and engines/select.c tests each feature.
intrinsics := -ffreestanding -isystem $(shell $(CC) -print-file-name=include)

# A pass has more values than the CPU has registers. This order spills fewer.
ordered := $(call cc-option,-fschedule-insns -fsched-pressure)
CFLAGS_engines/scalar.o += $(ordered)

ifdef CONFIG_X86_64
sudoku-y += engines/avx2.o engines/avx512.o
# The last flag keeps <immintrin.h> from asking for <stdlib.h>.
avx2 := $(intrinsics) -msse -msse2 -mavx -mavx2 -mbmi -mbmi2 -mpopcnt -D_MM_MALLOC_H_INCLUDED
CFLAGS_engines/avx2.o += $(ordered) $(avx2)
CFLAGS_engines/avx512.o += $(ordered) $(avx2) -mavx512f -mavx512bw -mavx512vl
endif

ifeq ($(CONFIG_ARM64)$(CONFIG_KERNEL_MODE_NEON),yy)
sudoku-y += engines/neon.o
CFLAGS_engines/neon.o += $(intrinsics)
CFLAGS_REMOVE_engines/neon.o += -mgeneral-regs-only
endif

ifdef SUDOKU_STACK_USAGE
ccflags-y += -fstack-usage -fcallgraph-info=su
endif
