# SPDX-License-Identifier: GPL-2.0
"""A guest that a person works in: make run, make debug, make join and scripts/vm."""
