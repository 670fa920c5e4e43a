# SPDX-License-Identifier: GPL-2.0
# Watching, stepping through and breaking the driver; see docs/debugging.md and labs/.

export N PUZZLE

.PHONY: join trace debug textbook lab test-labs test-learn test-workbench

join: ## Open one more shell in the VM of make run or make debug
	@$(PYTHON) -m harness.terminal

trace: ## Replay the search for PUZZLE= from a kernel trace, and draw it in build/trace.svg
	@$(PYTHON) -m learn.trace

debug: ## Stop a VM in the module, under gdb (MODULE=dir, N=lab, CMD=, KERNEL=, PUZZLE=)
	@$(PYTHON) -m learn.debug

textbook: build/sudokuctl ## Measure textbook recursive backtracking beside our search
	@$(PYTHON) -m learn.textbook

lab: ## Start lab N=, or check your fix; without N, list the labs
	@$(PYTHON) -m learn.lab

test-labs: ## Show that each lab fails as its page says, and passes once fixed (N=)
	@$(PYTHON) tests/learn/labs.py

test-learn: build/sudokuctl ## Test make trace, debug and textbook, and the check of the docs
	@$(PYTHON) -m harness.unit tests/learn

test-workbench: build/sudokuctl ## Test make run, join and debug as a person uses them (ONLY=name)
	@$(PYTHON) -m harness.unit tests/workbench $$ONLY
