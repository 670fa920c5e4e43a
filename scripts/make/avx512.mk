# SPDX-License-Identifier: GPL-2.0

.PHONY: test-avx512
test-avx512: ## Test the AVX-512 engine on an emulated CPU
	@$(PYTEST) -n0 tests/avx512
