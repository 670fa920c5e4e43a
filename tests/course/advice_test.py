# SPDX-License-Identifier: GPL-2.0
"""A mistake gets its advice, whichever report the kernel prints first."""

import pytest

from marking import advice

BLOCKING = "do not call blocking ops when !TASK_RUNNING; state=2"


@pytest.mark.parametrize(
    "heading, context, advised",
    [
        ("BUG: sleeping function called from invalid context", "TASK", True),
        ("[ BUG: Invalid wait context ]", "IRQ", True),
        (BLOCKING, "IRQ", True),
        (BLOCKING, "TASK", False),  # such as a mutex in the condition of wait_event()
    ],
)
def test_stock_sleeping_where_nothing_may(heading, context, advised):
    fault = f"{heading}\nCall Trace:\n <{context}>\n __mutex_lock+0xd2/0x7b4\n </{context}>"
    assert ("Advice: Nothing may sleep" in advice.on(fault, {})) == advised
