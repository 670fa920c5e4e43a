# SPDX-License-Identifier: GPL-2.0
# The commands; `make help` lists them. How the module is compiled is in Kbuild.

KDIR ?= /lib/modules/$(shell uname -r)/build

PYTHON := scripts/python
PYTEST := scripts/pytest
workbench = -m $(if $(N),marking.lab_run $1,workbench.$1)
REQUIRE := $(PYTHON) -m system.packages

MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:

# The scripts read these from the environment, where no character needs quoting.
export KDIR KERNEL ONLY JUNIT PUZZLES V MODULE CMD SHARE LOAD PARAMS DISK QEMU CARD
# A dollar sign in these is for the guest.
override CMD := $(value CMD)
override PARAMS := $(value PARAMS)

.PHONY: modules run test kunit test-all lint compile_commands.json clean help compiler

modules: ## Build sudoku.ko for this machine's kernel, or for KDIR=
	+@MAKE='$(MAKE)' scripts/build-module.sh

run: ## A shell in a VM (MODULE=dir, N=lab, CMD=, KERNEL=, PUZZLES=file; see docs/workbench.md)
	@$(PYTHON) $(call workbench,run)

test: build/sudokuctl ## Run the tests in VMs (ONLY=name, KERNEL=name or tree, JUNIT=file, V=1)
	@$(PYTEST) tests/guests $(if $(KERNEL),,tests/sudokuctl tests/harness)

kunit: ## Run the KUnit tests alone (ONLY=name or suite.case, KERNEL=, MODULE=dir, JUNIT=)
	@$(PYTEST) -n0 --kunit tests/guests/kunit_test.py

test-all: build/sudokuctl ## Run every test on every supported kernel
	@$(PYTEST) --all $(if $(KERNEL),tests/guests,tests $(addprefix --ignore=tests/,lint container coverage))

lint: ## Run the linters and type checkers (ONLY=name)
	@$(PYTEST) tests/lint

compile_commands.json: ## Tell an editor how each file is compiled
	@$(PYTHON) -m lint.compdb

include $(addprefix scripts/make/,core.mk avx512.mk bench.mk course.mk fuzz.mk in-tree.mk)
include $(addprefix scripts/make/,install.mk learn.mk tools.mk)

compiler:
	@echo '#include <stdio.h>' | $(CC) -E - >/dev/null 2>&1 || $(REQUIRE) gcc libc6-dev

clean: ## Remove what was built here; the cache of kernels stays
	@rm -rf build compile_commands.json Module.symvers modules.order
	@find . \( -name .git -o -name scratch \) -prune -o -type f \( -name '*.o' -o \
		-name '*.ko' -o -name '*.mod' -o -name '*.mod.c' -o -name '.*.cmd' -o \
		-name '.*.d' -o -name '*.su' -o -name '*.ci' \) -exec rm -f {} +

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z][^ ]*:.*## / { printf "  %-22s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
