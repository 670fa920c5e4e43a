# SPDX-License-Identifier: GPL-2.0
"""Kernels, and modules built for them. Start with catalog.py."""
