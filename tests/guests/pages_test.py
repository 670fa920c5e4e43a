# SPDX-License-Identifier: GPL-2.0
"""The console examples of each page of the manual."""

import manual
import pytest
import selftests

from kernels import catalog
from system import host

PAGES = [
    page
    for page in (host.ROOT / "README.md", *sorted(host.ROOT.glob("docs/*.md")))
    if "\n```console\n" in page.read_text()
]


@pytest.mark.slow
@pytest.mark.stock
@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(host.ROOT)))
def test_manual(page, report):
    selftests.run(selftests.guest_for(catalog.STOCK), [manual.prepare(page)], report)
