# SPDX-License-Identifier: GPL-2.0
"""Putting the project elsewhere: on a system, in a kernel's tree, or in a bundle."""
