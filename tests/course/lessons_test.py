# SPDX-License-Identifier: GPL-2.0
"""Each lesson's example does what its page shows, and so does its mistake."""

import re
import shlex
import shutil

import manual
import play
import pytest
from person import LEAVE, Terminal

from kernels import catalog, module
from marking import edits, sources
from system import cache, host

SESSION = re.compile(
    r"^```text\n((?:\$ .*\n)*)\$ make (run MODULE=course/.*)\n(?s:(.*?))```$", re.M
)
NUMBER = re.compile(r"\b(0x)?[0-9a-f]{8,}\b|0x[0-9a-f]*|\d+")

pytestmark = pytest.mark.xdist_group("workbench")


def pytest_generate_tests(metafunc):
    chosen = play.chosen_steps(metafunc.config)
    metafunc.parametrize("step", chosen, ids=lambda step: f"lesson {step.number}")


def typed_in(step, which, folder):
    """Start the VM of the page's first or second session. Returns it, and what is typed there."""
    sessions = SESSION.findall(step.page.read_text())
    _, words, lines = sessions[which]
    for command in sessions[0][0].splitlines():
        host.run(["sh", "-c", command.removeprefix("$ ")], cwd=host.ROOT)
    terminal = Terminal(*shlex.split(words), f"MODULE={folder}")
    terminal.expect("vm$ ")
    return terminal, manual.examples(f"```console\n{re.sub(r'(?m)^vm', '', lines)}```")


def test_the_example(step):
    folder = step.directory / "example"
    module.build(catalog.get(step.kernel), folder, ["W=1"], strict=True)
    terminal, examples = typed_in(step, 0, folder)
    for example in examples:
        printed = terminal.type(example.command)
        assert manual.matches(example.expected.lstrip(), printed), printed
    assert terminal.status(LEAVE) == 0


@pytest.mark.skipif(host.ARCH != "amd64", reason="the pages quote the reports of x86-64")
def test_the_mistake(step):
    files = sources.read(step.directory / "example")
    name = re.search(r"obj-m \+= (\w+)", files["Kbuild"].decode())[1]
    (diff,) = re.findall(r"^```diff\n(.*?)```$", step.page.read_text(), re.M | re.S)
    with cache.locked(f"course/mistake-{cache.key(host.ROOT)}") as folder:
        shutil.rmtree(folder, ignore_errors=True)
        sources.write(edits.apply(files, edits.parse(f"@ {name}.c\n{diff}", step.folder)), folder)
        terminal, examples = typed_in(step, 1, folder)
        terminal.make.timeout = 60
        for example in examples:
            terminal.send(f"{example.command}\n")
            for line in (line for line in example.expected.splitlines() if line != "..."):
                pieces = NUMBER.sub("\0", line.strip()).replace("...", "\0").split("\0")
                terminal.expect_pattern(r"\S*".join(map(re.escape, pieces)))
        terminal.close()


def test_its_length(step):
    lesson = step.page.read_text().partition("## Your task")[0]
    assert 500 <= len(re.sub(r"(?ms)^```.*?^```$|^<!--.*?$|^!\[.*?$", "", lesson).split()) <= 1000
