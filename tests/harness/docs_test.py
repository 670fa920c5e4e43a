# SPDX-License-Identifier: GPL-2.0
"""The check of the docs finds each kind of stale name, and nothing else."""

import tempfile
import unittest
from pathlib import Path

from lint import pages

FILES = {
    "Makefile": "run: ## text\n",
    "engines/a.c": "/* old() */\nint sudoku_here(void)\n{\n\treturn kfree(SUDOKU_MAX);\n}\n",
    "engines/a.h": "",
    "engines/b.c": "void other(void)\n{\n\tsudoku_here();\n}\n",
    "docs/other.md": "# The `two` ways\n",
}
GOOD = """
`sudoku_here()`, `kfree()`, `SUDOKU_MAX`, `a.c`, `engines/a.[ch]`, `engines/*.c`, `engines/`,
`make run V=1`, `/dev/sudoku`, `build/x.c`, `splice()`, <!-- external: splice -->
[`sudoku_here()`](../engines/a.c), [two](other.md#the-two-ways), [web](https://example.org/a.c)

<!-- from: engines/a.c -->
```c
\treturn kfree(SUDOKU_MAX);
```

```text
`anything()`
```
"""
STALE = {
    "`gone()`": "no function gone()",
    "`old()`": "no function old()",
    "`struct sudoku_gone`": "no name sudoku_gone",
    "`gone.c`": "no file gone.c",
    "`docs/a.c`": "no file docs/a.c",
    "`engines/gone/`": "no file engines/gone/",
    "`make gone N=1`": "no target make gone",
    "```sh\nmake gone\n```": "no target make gone",
    "[a](gone.md)": "no file gone.md",
    "![a](gone.svg)": "no file gone.svg",
    "[a](other.md#gone)": "no heading #gone in other.md",
    "[`sudoku_here()`](../engines/b.c)": "b.c does not define sudoku_here()",
    "<!-- from: engines/a.c -->\n```c\nreturn 1;\n```": "engines/a.c no longer has these lines",
}


def problems(page):
    with tempfile.TemporaryDirectory() as directory:
        for name, text in (FILES | {"docs/page.md": page}).items():
            Path(directory, name).parent.mkdir(exist_ok=True)
            Path(directory, name).write_text(text)
        return list(pages.check_docs(Path(directory)))


class Docs(unittest.TestCase):
    def test_what_exists_passes(self):
        self.assertEqual(problems(GOOD), [])

    def test_what_is_gone_is_named_with_its_line(self):
        for text, problem in STALE.items():
            self.assertEqual(problems(f"# Title\n\n{text}\n"), [f"docs/page.md:3: {problem}"])
