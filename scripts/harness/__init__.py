# SPDX-License-Identifier: GPL-2.0
"""Builds the module for a kernel, boots that kernel in a VM and tests it there.

Each file uses only those listed before it:

    host       messages, errors and commands
    cache      locks and all-or-nothing cache entries
    packages   what the host must have installed
    debian     Debian packages, unpacked without being installed
    kernels    the kernels we know, downloaded or built
    module     sudoku.ko for one of them
    programs   C programs for the guest
    initramfs  the guest's files
    machine    command lines for QEMU and User Mode Linux
    vm         one boot, from script to result

The rest are the commands behind the Makefile's targets.
"""
