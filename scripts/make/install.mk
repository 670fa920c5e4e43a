# SPDX-License-Identifier: GPL-2.0
# Installing and packaging: see docs/install.md and docs/classroom.md.

PREFIX ?= /usr/local

# The scripts read these from the environment, where a space does no harm.
export DESTDIR PREFIX

.PHONY: install install-tools uninstall load unload deb test-install
.PHONY: bundle test-classroom test-container

install: modules tools ## Install the module and sudokuctl (DESTDIR=, PREFIX=)
	@scripts/install/files.sh install module tools

install-tools: tools ## Install only sudokuctl, the header and the manual pages
	@scripts/install/files.sh install tools

uninstall: ## Remove what install installed
	@scripts/install/files.sh uninstall module tools

load: modules ## Load the module into THIS machine's kernel
	@scripts/install/load.sh load

unload: ## Unload it from this machine's kernel
	@scripts/install/load.sh unload

deb: ## Build the Debian packages in build/deb/
	@$(REQUIRE) build-essential debhelper dh-dkms libcsv-dev libyajl-dev
	@scripts/install/deb.sh

test-install: ## Install, use and remove it all in a throwaway Debian VM
	@$(PYTEST) -n0 tests/install

bundle: ## Pack the kernels and guest programs for a class with no root and no network
	@$(PYTHON) -m install.bundle

test-classroom: ## Test the bundle, an installed kernel, old keys and odd paths (ONLY=name)
	@$(PYTEST) -n0 tests/classroom

test-container: ## Build the Containerfile with buildah, as root, and work in it
	@$(PYTEST) -n0 tests/container
