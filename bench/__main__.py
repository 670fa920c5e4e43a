# SPDX-License-Identifier: GPL-2.0
"""Run the parts of the benchmark that ONLY names, or else the usual ones."""

import re
from pathlib import Path

from system import host

from . import client, guest, interfaces, parts, race, text

USUAL = (
    race.speed,
    text.text,
    client.count,
    client.explain,
    interfaces.directives,
    interfaces.commands,
    parts.worst,
    parts.climb,
    parts.slices,
    parts.memory,
    parts.scaling,
    parts.generate,
    client.rate,
    client.classes,
    client.verify,
)
PARTS = {part.__name__: part for part in (*USUAL, parts.neon)}
ENGINES = {"amd64": ("avx512", "avx2"), "arm64": ("neon",)}


def main() -> int:
    names = host.setting("ONLY").replace(",", " ").split() or [part.__name__ for part in USUAL]
    if not set(names) <= set(PARTS):
        raise host.Error(f"ONLY must name some of: {' '.join(PARTS)}")

    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    print(f"CPU: {model[1] if model else host.ARCH}")
    for engine in ENGINES.get(host.ARCH, ()):
        if engine not in guest.engines():
            print(f"{engine}: not measured, as this CPU lacks it")
    for name in names:
        PARTS[name]()
    return 0


host.main(main)
