# SPDX-License-Identifier: GPL-2.0
# The one list of the module's sources. The Makefile and the packages read it too.

sudoku-device-y := sudoku_main.o device/stream.o device/write.o device/splitter.o
sudoku-device-y += device/ioctl.o device/answer.o device/solve.o device/fastest.o
sudoku-device-y += device/user.o device/job.o device/sheet.o device/quota.o device/stats.o

sudoku-text-y := text/line.o text/fault.o text/directive.o text/reader.o text/format.o

sudoku-solver-y := sudoku_solver.o solver/grid.o solver/dead_ends.o solver/weights.o solver/memo.o
sudoku-solver-y += solver/engines/board.o solver/engines/select.o solver/engines/scalar.o
sudoku-solver-$(CONFIG_X86_64) += solver/engines/avx2.o solver/engines/avx512.o
ifdef CONFIG_ARM64
sudoku-solver-$(CONFIG_KERNEL_MODE_NEON) += solver/engines/neon.o
endif

sudoku-y := $(sudoku-device-y) $(sudoku-text-y) $(sudoku-solver-y)

# Outside the kernel's tree nothing reads our Kconfig.
ifdef KBUILD_EXTMOD
CONFIG_SUDOKU := m
ifneq ($(filter 2.% 3.% 4.% 5.% 6.0,$(VERSION).$(PATCHLEVEL)),)
$(error /dev/sudoku needs Linux 6.1 or later, and this is $(VERSION).$(PATCHLEVEL))
endif
endif

obj-$(CONFIG_SUDOKU) += sudoku.o
obj-$(CONFIG_SUDOKU_KUNIT_TEST) += tests/kunit/

# Inside a kernel before 6.10, $(src) is a path from the top of its source.
sudoku-src := $(if $(wildcard $(src)/VERSION),$(src),$(srctree)/$(src))

# A header is named by its path from here.
subdir-ccflags-y += -I$(sudoku-src)
CFLAGS_sudoku_main.o += -DSUDOKU_VERSION='"$(shell cat $(sudoku-src)/VERSION)"'

# A pass has more values than the CPU has registers. This order spills fewer.
ordered = $(call cc-option,-fschedule-insns -fsched-pressure)
CFLAGS_solver/engines/scalar.o += $(ordered)

# The kernel is built with vector instructions off and without the compiler's
# headers. Only these files get them, and solver/engines/select.c tests each feature.
intrinsics = -ffreestanding -isystem $(shell $(CC) -print-file-name=include)
# GCC would build each constant anew at each call, which takes three instructions.
constants_in_memory = $(call cc-option,-mtune-ctrl=^inter_unit_moves_to_vec)
# The last flag keeps <immintrin.h> from asking for <stdlib.h>.
avx2 = $(intrinsics) -msse -msse2 -mavx -mavx2 -mbmi -mbmi2 -mpopcnt -D_MM_MALLOC_H_INCLUDED
CFLAGS_solver/engines/avx2.o += $(ordered) $(avx2) $(constants_in_memory)
CFLAGS_solver/engines/avx512.o += $(ordered) $(avx2) -mavx512f -mavx512bw -mavx512vl
CFLAGS_solver/engines/neon.o += $(intrinsics)
CFLAGS_REMOVE_solver/engines/neon.o += -mgeneral-regs-only

ifdef SUDOKU_STACK_USAGE
ccflags-y += -fstack-usage -fcallgraph-info=su
endif
