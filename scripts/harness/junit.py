# SPDX-License-Identifier: GPL-2.0
"""Results as JUnit XML, which CI services show case by case."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from . import host

# XML cannot hold these characters, not even escaped.
FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Each failure repeats its test's output, and readers of XML refuse very long texts.
MOST_OUTPUT = 50_000


@dataclass(frozen=True)
class Case:
    name: str
    outcome: str = "passed"  # or the name of JUnit's element: "skipped" or "failure"
    detail: str = ""  # why it was skipped, or what was printed when it failed


@dataclass(frozen=True)
class Suite:
    name: str
    cases: Sequence[Case]
    seconds: float = 0


def printable(text: str) -> str:
    if len(text) > MOST_OUTPUT:
        text = f"{text[: MOST_OUTPUT // 2]}\n[...]\n{text[-MOST_OUTPUT // 2 :]}"
    return FORBIDDEN.sub(lambda found: ascii(found[0])[1:-1], text)


def totals(suites: Sequence[Suite]) -> dict[str, str]:
    outcomes = Counter(case.outcome for suite in suites for case in suite.cases)
    return {
        "tests": str(outcomes.total()),
        "failures": str(outcomes["failure"]),
        "skipped": str(outcomes["skipped"]),
        "time": f"{sum(suite.seconds for suite in suites):.1f}",
    }


def write(file: Path, suites: Sequence[Suite]) -> None:
    root = ElementTree.Element("testsuites", totals(suites))
    for suite in suites:
        title = printable(suite.name)
        parent = ElementTree.SubElement(root, "testsuite", {"name": title} | totals([suite]))
        for case in suite.cases:
            name, detail = printable(case.name), printable(case.detail)
            element = ElementTree.SubElement(parent, "testcase", classname=title, name=name)
            if case.outcome != "passed":
                message = detail if case.outcome == "skipped" else name
                ElementTree.SubElement(element, case.outcome, message=message).text = detail
    ElementTree.indent(root)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        ElementTree.ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)
    except OSError as error:
        raise host.Error(f"cannot write JUNIT={file}: {error.strerror}") from None


def read(file: Path) -> list[Suite]:
    """What write() wrote in another process."""

    def case(element: ElementTree.Element) -> Case:
        name = element.attrib["name"]
        return Case(name, element[0].tag, element[0].text or "") if len(element) else Case(name)

    return [
        Suite(suite.attrib["name"], [case(child) for child in suite], float(suite.attrib["time"]))
        for suite in ElementTree.parse(file).getroot()
    ]


def save(suites: Sequence[Suite]) -> None:
    """Write the file that JUNIT= names, if any."""
    if name := host.setting("JUNIT"):
        write(Path(name).expanduser(), suites)


def begin() -> None:
    """Find a bad path before the tests run, and let no older report stand for this run."""
    save([Suite("run", [Case("the run did not finish", "failure")])])
