# SPDX-License-Identifier: GPL-2.0
"""Lab 4 is read as well as run: a poll with no locks has a data race that no run shows."""

import re

from . import sources
from .sources import Files, Refusal

POLL = re.compile(r"^bool\s+sudoku_stream_readable\([^;{]*\{.*?^}", re.M | re.S)
MARKED = re.compile(r"\b(READ_ONCE|smp_load_acquire)\s*\([^()]*\)")
# A field, its lock, and the reason to give.
GUARDS = (
    ("ready", "write_lock", "with neither write_lock nor READ_ONCE()"),
    ("blocks", "lock", "without the sheet's lock"),
)


def outside(lock: str, body: str) -> str:
    """What is left of a function without the parts that hold this lock."""
    named = rf"[^;{{]*?>{lock}\)"
    held = rf"mutex_(try)?lock\w*\({named}.*mutex_unlock\({named}|guard\({named}.*"
    return re.sub(held, "", body, flags=re.S)


def review(files: Files) -> None:
    for body in POLL.findall("\n".join(sources.code(files).values())):
        for field, lock, how in GUARDS:
            if re.search(rf"->{field}\b", MARKED.sub("", outside(lock, body))):
                raise Refusal(
                    f"a poll reads {field} {how}, while a write can change it. "
                    "Deleting a lock trades the deadlock for a data race"
                )
