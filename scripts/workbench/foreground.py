# SPDX-License-Identifier: GPL-2.0
"""Run a program as a shell runs a job, so that Ctrl-C reaches it alone.

make would end at Ctrl-C, and leave the program sharing the terminal with the user's shell.
"""

import os
import signal
import subprocess
import sys

from system import host


def take_terminal() -> None:
    """Asking from the background would stop us, but for ignoring this signal."""
    handler = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    os.tcsetpgrp(0, os.getpgrp())
    signal.signal(signal.SIGTTOU, handler)


def run(command: host.Command) -> int:
    if not sys.stdin.isatty():
        return subprocess.call(command)
    with host.spawn(command, stdin=None) as job:
        while True:
            os.tcsetpgrp(0, job.pid)
            os.killpg(job.pid, signal.SIGCONT)
            change = os.waitid(os.P_PID, job.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
            take_terminal()
            if not change or change.si_code != os.CLD_STOPPED:
                return job.wait()
            os.killpg(0, signal.SIGTSTP)  # Ctrl-Z: stop make too, until the user's fg
