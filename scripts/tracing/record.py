# SPDX-License-Identifier: GPL-2.0
"""make trace"""

from system import host
from workbench import puzzle

from . import events, replay, svg, tree


def main() -> int:
    trace, answer = events.record(puzzle.chosen())
    found = events.parse(trace)
    if not found:
        detail = f"; the device says:\n{answer.rstrip()}" if answer else ""
        raise host.Error(f"PUZZLE is neither a puzzle nor a file that holds one{detail}")
    search = tree.build(found)

    build = host.ROOT / "build"
    build.mkdir(exist_ok=True)
    (build / "trace.txt").write_text(trace, encoding="utf-8")
    (build / "trace.svg").write_text(svg.draw(search), encoding="utf-8")
    replay.show(search)
    print(answer, end="", flush=True)
    if search.verdict.fields["status"] == "gave-up":
        host.say(
            f"A trace stops at {events.MAX_GUESSES} guesses; the device's own budget is larger."
        )
    host.say("The tree is in build/trace.svg, and the kernel's own trace in build/trace.txt.")
    return 0


if __name__ == "__main__":
    host.main(main)
