# SPDX-License-Identifier: GPL-2.0
"""make site"""

import json
import re

import pytest

from marking import handout, website
from system import host


def test_stock_it_can_be_searched_has_no_answers_and_needs_no_network(tmp_path):
    website.build(handout.contents(), tmp_path)
    index = json.loads((tmp_path / "search/search_index.json").read_text())["docs"]
    found = {entry["location"].partition("#")[0] for entry in index if "kref_get" in entry["text"]}
    assert "course/07-sharing/index.html" in found
    assert not [entry["location"] for entry in index if "line_add" in entry["text"]]
    for page in tmp_path.rglob("*.html"):
        assert not re.search(r"<(script|link|img)[^>]*(src|href)=.(https?:)?//", page.read_text())
    assert not [file for file in tmp_path.rglob("*") if file.is_symlink()]


@pytest.mark.parametrize("target", ["gone.md", "gone.c", "gone.svg"])
def test_stock_a_broken_link_is_an_error(tmp_path, target):
    files = {name: b"# Title\n" for name in handout.contents() if name.endswith("README.md")}
    with pytest.raises(host.Error, match=target):
        website.build(files | {"README.md": f"![it]({target})\n".encode()}, tmp_path)
