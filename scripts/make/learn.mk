# SPDX-License-Identifier: GPL-2.0
# Watching, stepping through and breaking the driver; see docs/debugging.md and labs/.

export N PUZZLE

.PHONY: join trace debug textbook lab test-labs test-learn test-workbench

join: ## Open one more shell in the VM of make run or make debug
	@$(PYTHON) -m workbench.terminal

trace: ## Replay the search for PUZZLE= from a kernel trace, and draw it in build/trace.svg
	@$(PYTHON) -m tracing.record

debug: ## Stop a VM in the module, under gdb (MODULE=dir, N=lab, CMD=, KERNEL=, PUZZLE=)
	@$(PYTHON) $(call workbench,debug)

textbook: build/sudokuctl ## Measure textbook recursive backtracking beside our search
	@$(PYTHON) -m tracing.textbook

lab: ## Start lab N=, or check your fix; without N, list the labs
	@$(PYTHON) -m marking.practice

test-labs: ## Show that each lab fails as its page says, and passes once fixed (N=)
	@$(PYTEST) tests/labs

test-learn: build/sudokuctl ## Test make trace, debug and textbook, and the check of the docs
	@$(PYTEST) tests/learn

test-workbench: build/sudokuctl ## Test make run, join and debug as a person uses them (ONLY=name)
	@$(PYTEST) -n0 tests/workbench
