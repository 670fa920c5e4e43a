# SPDX-License-Identifier: GPL-2.0
"""What User Mode Linux meets on a CPU with AMX, on any x86-64: it has too few registers to set."""

import ctypes
import errno
import os
import subprocess
import unittest
from pathlib import Path

from machine import programs
from system import host

ATTACH, GETREGSET, SETREGSET = 16, 0x4204, 0x4205
XSTATE = 0x202
PART = 576  # the SSE registers and the header, without AVX
XMM0, IN_USE = slice(160, 176), slice(512, 520)
ONLY_SSE = (2).to_bytes(8, "little")


def has_avx():
    return host.ARCH == "amd64" and "avx" in Path("/proc/cpuinfo").read_text().split()


def ptrace(library, request, pid, registers=None):
    """Returns errno, or 0."""
    vector = registers and (ctypes.c_size_t * 2)(ctypes.addressof(registers), len(registers))
    result = library.ptrace(request, pid, ctypes.c_void_p(XSTATE if vector else 0), vector)
    return ctypes.get_errno() if result else 0


@unittest.skipUnless(has_avx(), "it needs an x86-64 host with AVX")
class PartOfTheRegisters(unittest.TestCase):
    def setUp(self):
        self.libc = ctypes.CDLL(None, use_errno=True)
        self.preload = ctypes.CDLL(str(programs.uml_preload()), use_errno=True)
        child = subprocess.Popen(["sleep", "60"])
        self.addCleanup(child.wait)
        self.addCleanup(child.kill)
        self.pid = child.pid
        self.assertEqual(ptrace(self.libc, ATTACH, self.pid), 0)
        os.waitpid(self.pid, 0)

    def get(self):
        registers = ctypes.create_string_buffer(PART)
        self.assertEqual(ptrace(self.preload, GETREGSET, self.pid, registers), 0)
        return registers

    def test_the_host_refuses_it_and_the_preload_sets_it(self):
        registers = self.get()
        registers[XMM0], registers[IN_USE] = bytes(range(16)), ONLY_SSE
        self.assertEqual(ptrace(self.libc, SETREGSET, self.pid, registers), errno.EFAULT)
        self.assertEqual(ptrace(self.preload, SETREGSET, self.pid, registers), 0)
        self.assertEqual(self.get()[XMM0], bytes(range(16)))

    def test_a_bad_header_is_still_refused(self):
        registers = self.get()
        registers[IN_USE] = b"\xff" * 8
        self.assertEqual(ptrace(self.preload, SETREGSET, self.pid, registers), errno.EINVAL)
