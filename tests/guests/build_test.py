# SPDX-License-Identifier: GPL-2.0
"""What the compiler can tell of the module."""

import pytest

from kernels import catalog, module, stack

OTHERS = [pytest.param(name, marks=pytest.mark.everything) for name in ("6.1", "7.3", "arm64")]


@pytest.mark.stock
@pytest.mark.parametrize("kernel", [catalog.STOCK, *OTHERS])
def test_the_stack_is_small(kernel, report):
    report([], stack.under_write(module.build(catalog.get(kernel), strict=True).directory))


@pytest.mark.everything
def test_it_builds_for_the_newest_arm64():
    assert module.build(catalog.get("arm64-7.3"), variables=[module.KUNIT], strict=True).files
