# SPDX-License-Identifier: GPL-2.0
"""make trace and make textbook: a search, as the kernel's tracepoints show it."""
