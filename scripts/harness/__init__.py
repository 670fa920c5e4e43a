# SPDX-License-Identifier: GPL-2.0
"""Builds the module for a kernel, boots that kernel in a VM and tests it there.

Each file uses only those listed before it:

    host       messages, errors and commands
    cache      locks and all-or-nothing cache entries
    packages   what the host must have installed
    debian     Debian packages, unpacked without being installed
    kernels    the kernels we know, downloaded or built
    mirror     a copy of a module's sources, for Kbuild
    module     a module built for one of those kernels
    programs   C programs for the guest
    initramfs  the guest's files
    loading    which modules it needs, in what order
    share      a folder of the host for it
    machine    command lines for QEMU and User Mode Linux
    vm         one boot, from script to result
    oops       the kernel's reports, with file and line
    terminal   a shell in a running guest
    workbench  a guest that a person works in

The rest are the commands behind the Makefile's targets.
"""
