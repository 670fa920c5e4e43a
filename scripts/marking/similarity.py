# SPDX-License-Identifier: GPL-2.0
"""Find drivers that are near copies, whatever was done to their names, comments and spacing."""

import itertools
import re
from collections.abc import Iterator, Mapping

from . import answers, sources
from .exercises import CARD, CARD_STARTS_FROM, COURSE, FIRST, STEPS_OF
from .sources import Files

RUN = 12  # tokens in a row, which two authors seldom share by chance
FEWEST = 300  # runs: up to step 3 there are too few ways to write it
ALIKE = 0.7
TOKEN = re.compile(r"\w+|\S")
KEYWORD = re.compile("if|else|for|while|do|switch|case|return|goto|break|continue|struct|sizeof")

Runs = set[tuple[str, ...]]


def runs(files: Files) -> Runs:
    found: Runs = set()
    for name in (name for name in files if name.endswith(".c")):
        code = sources.COMMENT_OR_STRING.sub(" ", files[name].decode(errors="replace"))
        words = TOKEN.findall(re.sub(r"(?m)^\s*#\s*include.*|[{}]", "", code))
        tokens = [word if KEYWORD.fullmatch(word) else re.sub(r"\w+", "x", word) for word in words]
        found |= {tuple(tokens[at : at + RUN]) for at in range(len(tokens) - RUN + 1)}
    return found


def share(one: Runs, other: Runs) -> float:
    """Of the smaller one, so that padding hides nothing."""
    fewest = min(len(one), len(other))
    return len(one & other) / fewest if fewest >= FEWEST else 0


def remarks(drivers: Mapping[str, Files], kind: str = FIRST) -> Iterator[tuple[str, str]]:
    """A student's name, and what their driver is like."""
    given = [*COURSE.glob("*/start/*"), *COURSE.glob("*/example/*")]
    everyones = runs({str(file): file.read_bytes() for file in given})
    if kind == CARD and answers.are_here():  # anyone may start from it
        everyones |= runs(answers.files(CARD_STARTS_FROM))
    own = {name: runs(files) - everyones for name, files in drivers.items()}
    steps = STEPS_OF[kind] if answers.are_here() else []
    models = {step: runs(answers.files(step.number)) - everyones for step in steps}
    for name, theirs in own.items():
        alike = [step for step in models if share(theirs, models[step]) >= ALIKE]
        if alike:
            step = max(alike, key=lambda s: len(theirs & models[s]) / len(theirs | models[s]))
            yield name, f"the model answer of {step.name} ({share(theirs, models[step]):.0%})"
    for one, other in itertools.permutations(own, 2):
        if (part := share(own[one], own[other])) >= ALIKE:
            yield one, f"{other}{' on the card' * (kind == CARD)} ({part:.0%})"
