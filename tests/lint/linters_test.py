# SPDX-License-Identifier: GPL-2.0
"""make lint"""

import pytest

from lint import linters
from system import host


@pytest.mark.parametrize("name", linters.LINTERS)
def test_lint(name, monkeypatch):
    monkeypatch.chdir(host.ROOT)
    try:
        linters.LINTERS[name]()
    except linters.Skip as reason:
        pytest.skip(str(reason))
