# SPDX-License-Identifier: GPL-2.0
"""Results as Markdown tables, which also read well at a terminal."""

from collections.abc import Mapping, Sequence


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def show(title: str, columns: Sequence[str], rows: Mapping[str, Sequence[str]]) -> None:
    lines = [["", *columns], *([name, *cells] for name, cells in rows.items())]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    print(f"\n{title}\n")
    for name, *cells in lines:
        padded = [cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True)]
        print("| " + " | ".join([name.ljust(widths[0]), *padded]) + " |", flush=True)
