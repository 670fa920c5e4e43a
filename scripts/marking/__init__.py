# SPDX-License-Identifier: GPL-2.0
"""The course and the labs: handing them out, checking them and marking them."""
