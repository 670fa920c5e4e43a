# SPDX-License-Identifier: GPL-2.0
"""One guest, from its start to its result. Start with vm.py."""
