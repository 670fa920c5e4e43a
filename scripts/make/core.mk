# SPDX-License-Identifier: GPL-2.0
# The text reader and the solver, built for user space from the lists and flags in Kbuild.
# The headers in compat/user/ stand in for the kernel's.
#
# Compile each of $(CORE_SOURCES) with $(CORE_CFLAGS) $(call core_flags,FILE).

core_config_x86_64 := CONFIG_X86_64
core_config_aarch64 := CONFIG_ARM64 CONFIG_KERNEL_MODE_NEON
core_config := $(core_config_$(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null))))
$(foreach option,$(core_config),$(eval $(option) := y))
cc-option = $(shell $(CC) -Werror $(1) -E -xc /dev/null >/dev/null 2>&1 && echo $(1))

include Kbuild

CORE_SOURCES := $(patsubst %.o,%.c,device/splitter.o $(sudoku-text-y) $(sudoku-solver-y))
CORE_HEADERS := $(wildcard $(addsuffix *.h,$(sort $(dir $(CORE_SOURCES))) compat/ compat/user/*/ \
	include/uapi/linux/))
CORE_CFLAGS := -std=gnu11 -fno-strict-aliasing -I. -Icompat/user $(addprefix -D,$(core_config))
core_flags = $(filter -m% -fsched%,$(CFLAGS_$(1:.c=.o)))
