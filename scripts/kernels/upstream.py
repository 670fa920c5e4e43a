# SPDX-License-Identifier: GPL-2.0
"""The kernel's source, from whichever of Debian's suites has it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from system import cache, debian, host, packages
from system.host import Error

PREFIX = "linux-source-"
# A version leaves one suite when the next arrives there, but may live on in another.
NEW_SUITES = ("stable-backports", "unstable")
OTHER_SUITES = ("testing", "stable", "experimental", "oldstable-backports", "oldstable")


def offers(suites: Sequence[str], failures: list[str]) -> Iterator[tuple[str, debian.Archive]]:
    """Each version in these suites, and where. A mirror need not have every suite."""
    packages.require("apt")
    for suite in suites:
        try:
            with debian.archive(host.ARCH, suite) as archive:
                names = archive.kernel_packages(rf"{PREFIX}\d+\.\d+")
        except Error as error:
            host.say(f"  Going on without {suite}, which cannot be read")
            failures.append(str(error))
        else:
            yield from ((name.removeprefix(PREFIX), archive) for name in names)


def find(version: str) -> debian.Archive:
    failures: list[str] = []
    others = set()
    for offered, archive in offers([debian.BASE, *NEW_SUITES, *OTHER_SUITES], failures):
        if offered == version:
            return archive
        others.add(offered)
    if not others and failures:
        raise Error(failures[0])
    raise Error(
        f"Debian no longer serves Linux {version}"
        + (", unless in a suite that could not be read" if failures else "")
        + f". It has {', '.join(sorted(others, key=debian.numbers))}. "
        f"Use KERNEL=newest, or unpack Linux {version} yourself and give its folder as KERNEL="
    )


def newest() -> str:
    """The highest version that Debian has or that we have kept, so it works offline too."""
    failures: list[str] = []
    versions = [version for version, _ in offers(NEW_SUITES, failures)]
    kept = [tree.parent.name for tree in cache.path("sources").glob("linux-*[0-9]/Makefile")]
    versions += [name.removeprefix("linux-") for name in kept]
    if not versions:
        raise Error(failures[0] if failures else "this mirror has no kernel source")
    version = max(versions, key=debian.numbers)
    host.say(f"The newest kernel within reach is Linux {version}")
    return version


def tree(version: str) -> Path:
    """The source tree, which stays clean: every build is outside it."""

    def fill(target: Path) -> None:
        package = PREFIX + version
        archive = find(version)
        packages.require("xz-utils")
        with cache.scratch() as root:
            archive.unpack([package], root, package)
            tar = ["tar", "-x", "-I", "xz -T0", "--strip-components=1", "--no-same-owner"]
            tar += ["--exclude=drivers/gpu/drm/amd/include"]  # a third of the bytes
            tar += ["-f", f"{root}/usr/src/{package}.tar.xz"]
            host.run(tar, f"Unpacking {package}", target)

    return cache.filled(f"sources/linux-{version}", fill)  # never a part of a bundle
