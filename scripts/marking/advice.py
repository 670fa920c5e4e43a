# SPDX-License-Identifier: GPL-2.0
"""One line of help for each mistake that most students make at some time."""

import re

from . import builds, sources
from .sources import Files, Refusal

SIGNS = {
    r"suspiciously returned|returned (12|14|22), which is more|The call returned \d+": (
        "A kernel function reports an error with a negative number: return -EINVAL, not EINVAL."
    ),
    r"page fault for address: 0000[0-7]|access to user memory outside uaccess|user-memory-access": (
        "The driver followed a pointer that a program gave it, perhaps in memcpy(). "
        "Use copy_to_user() or copy_from_user()."
    ),
    # The kernel's first words depend on what the interrupted task was doing.
    r"(?s)sleeping function called from invalid context|(wait context|!TASK_RUNNING).*<IRQ>": (
        "Nothing may sleep in a timer's function, in an interrupt handler that is not threaded, "
        "or while a spinlock is held."
    ),
    r"pending DMA allocations while released": (
        "Each dma_map_single() needs its dma_unmap_single(), for a job that never ended too."
    ),
}


def unlisted_objects(files: Files) -> list[str]:
    try:
        listed = builds.listed_objects(files)
    except Refusal:
        return []
    return [name for name in sources.objects(files) if name not in (*listed, "solver_test.o")]


def on(fault: str, files: Files) -> str:
    """The fault, and any advice on it."""
    lines = [line for sign, line in SIGNS.items() if re.search(sign, fault)]
    if "undefined!" in fault and (unlisted := unlisted_objects(files)):
        lines.append(f"Kbuild does not list every object. Add this line: sudoku-y += {unlisted[0]}")
    if "KASAN" in fault and b"SANITIZE" in files.get("Kbuild", b""):
        lines.append("Your Kbuild cannot turn a sanitizer off, as the checks use their own.")
    return "\n\nAdvice: ".join([fault, *lines])
