# SPDX-License-Identifier: GPL-2.0
"""The KUnit suites, of this module or of MODULE=."""

import re
from pathlib import Path

import kernels_to_test
import pytest

from kernels import catalog, module
from machine import kunit, loading, vm
from system import host

# insmod sleeps through each case, which has KUnit's own time limit.
PATIENT = "sysctl.kernel.hung_task_timeout_secs=0"
SCRIPT = "set -e; . /harness/modules.sh; load_modules; unload_modules; /harness/finish"


def glob(only):
    """KUnit's filter for ONLY=, in which plain text is any part of a suite's name."""
    if not re.fullmatch(r"[\w.*?-]*", only):
        raise host.Error(f"ONLY must be SUITE or SUITE.CASE, with * for any text, not '{only}'")
    if not only or "*" in only or "?" in only:
        return only
    return f"*{only}" if "." in only else f"*{only}*"


def run(name, only="", tree=host.ROOT):
    """Returns the cases, kunit.py's account of them, and how the guest ended."""
    kernel = catalog.get(name)
    if not kernel.has("KUNIT"):
        raise host.Error(f"the {name} kernel has no CONFIG_KUNIT")
    pattern = glob(only)
    built = module.build(kernel, tree, [module.KUNIT], strict=tree == host.ROOT)
    guest = vm.Guest(
        kernel=name,
        built=built,
        load=False,
        modules=[loading.name_of(file) for file in built.files],
        append=f"{PATIENT} kunit.filter_glob={pattern}" if pattern else PATIENT,
        timeout=3600,
    )
    result = vm.run(guest, SCRIPT)
    return *kunit.parse(result.log), result


def pytest_generate_tests(metafunc):
    names = kernels_to_test.names(metafunc.config, [catalog.KUNIT])
    metafunc.parametrize("kernel", names)


@pytest.mark.slow
def test_kunit(kernel, settings, pytestconfig, report):
    if pytestconfig.option.kunit:
        tree = Path(settings["MODULE"] or host.ROOT).expanduser()
        cases, output, result = run(kernel, settings["ONLY"], tree)
        print(f"\n{output}")
    elif catalog.get(kernel).has("KUNIT"):
        cases, output, result = run(kernel)
    else:
        pytest.skip("this kernel has no KUnit")
    report(cases, re.sub(r"(?m)^\[PASSED\].*\n", "", output))
    result.check()
