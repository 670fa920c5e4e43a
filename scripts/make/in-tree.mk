# SPDX-License-Identifier: GPL-2.0
# The driver inside a kernel's tree; see docs/in-tree.md.

.PHONY: in-tree test-in-tree

in-tree: ## Put the driver and its tests into the kernel source at KERNEL=
	@$(PYTHON) -m install.in_tree

test-in-tree: ## Build it in a kernel's tree as =y and =m, and run kunit.py and kselftest there
	@$(PYTEST) -n0 tests/in-tree
