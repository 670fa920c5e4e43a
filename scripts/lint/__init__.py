# SPDX-License-Identifier: GPL-2.0
"""What make lint runs, and what an editor needs to know."""
