# SPDX-License-Identifier: GPL-2.0
"""The kernels that we test on: scripts/python -m kernels.catalog NAME... gets them ready."""

import functools
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from system import cache, debian, host, packages
from system.host import Error

from . import headers, installed, upstream


@dataclass(frozen=True)
class Arch:
    kbuild: str
    triplet: str
    image: str


ARCHES = {
    "amd64": Arch("x86_64", "x86_64-linux-gnu", "arch/x86/boot/bzImage"),
    "i386": Arch("i386", "i686-linux-gnu", "arch/x86/boot/bzImage"),
    "arm64": Arch("arm64", "aarch64-linux-gnu", "arch/arm64/boot/Image"),
}


@dataclass(frozen=True)
class Recipe:
    version: str
    arch: str = host.ARCH
    flavour: str = ""  # one of Debian's own kernels, or else built from source with...
    fragments: tuple[str, ...] = ()  # ...these files of scripts/kconfig/
    clang: bool = False
    bootable: bool = True  # if not, only enough is built to compile against
    variables: tuple[str, ...] = ()  # for building the kernel, but not the module


QEMU = ("qemu", host.ARCH)
# Every student waits for the debug kernel's build, so the compiler is spared what nobody needs.
# None of this is used for a module.
QUICKER = (
    # -Os is as CONFIG_CC_OPTIMIZE_FOR_SIZE. Turning single passes off can break the boot.
    "KCFLAGS=-Os -w -pipe -ftrack-macro-expansion=0 -fno-var-tracking-assignments"
    " -gno-statement-frontiers",
    # Checks and variables in the code for firmware and performance counters, which only the boot
    # runs. gdb's own scripts for the kernel need the variables of much else.
    "CFLAGS_KERNEL=$(if $(filter drivers/acpi% drivers/pnp arch/x86/events%,$(obj)),-g1"
    " -fno-sanitize=undefined --param=asan-instrument-reads=0 --param=asan-instrument-writes=0)",
)
RECIPES = {
    "6.1": Recipe("6.1", flavour=f"cloud-{host.ARCH}"),
    "6.12": Recipe("6.12", flavour=f"cloud-{host.ARCH}"),
    "generic": Recipe("6.12", flavour=host.ARCH),
    "7.3": Recipe("7.3", fragments=QEMU),
    "uml": Recipe("6.12", fragments=("uml",)),
    "debug": Recipe("6.12", fragments=(*QEMU, "debug"), variables=QUICKER),
    # Only the module is instrumented, so that every race reported is ours.
    "kcsan": Recipe(
        "6.12", fragments=(*QEMU, "kcsan"), clang=True, variables=("KCSAN_SANITIZE=n",)
    ),
    "i386": Recipe("6.1", "i386", flavour="686-pae"),
    "arm64": Recipe("6.12", "arm64", fragments=("qemu", "arm64")),
    "arm64-7.3": Recipe("7.3", "arm64", fragments=("qemu", "arm64"), bootable=False),
}
STOCK = "6.12"
KUNIT = "uml" if host.ARCH == "amd64" else "arm64"
TOOLS = (
    *("scripts/checkpatch.pl", "scripts/const_structs.checkpatch", "scripts/spelling.txt"),
    "tools/testing/kunit",
    "tools/testing/selftests/kselftest",
    "tools/testing/selftests/kselftest.h",
    "tools/testing/selftests/kselftest_harness.h",
)


@dataclass(frozen=True)
class Kernel:
    name: str
    arch: str  # Debian's name for it, a key of ARCHES
    build: Path  # what KDIR would be; for a kernel built here, it holds vmlinux
    image: Path | None
    variables: tuple[str, ...]  # for make
    drivers: Path | None = None  # where its own modules are

    @functools.cached_property
    def config(self) -> dict[str, str]:
        return read_config(self.build / ".config")

    @property
    def identity(self) -> object:
        """It changes whenever the kernel is built or fetched again."""
        return cache.identities([self.build / ".config", *([self.image] if self.image else [])])

    @property
    def role(self) -> str:
        """Its name to the tests. A user's tree with the same options stands in for ours."""
        debugging = all(map(self.has, ("KASAN", "DEBUG_KMEMLEAK", "FAULT_INJECTION_USERCOPY")))
        return "debug" if debugging else self.name

    @property
    def folders(self) -> list[Path]:
        """All that building a module reads. Debian's headers are in several parts under usr/."""
        if self.build.parts[-3:-1] == ("usr", "src"):
            return [self.build.parents[2] / name for name in ("usr/src", "usr/lib", "lib")]
        return [self.build, (self.build / "source").resolve()]

    def has(self, option: str) -> bool:
        return option in self.config


def read_config(file: Path) -> dict[str, str]:
    return dict(re.findall(r"^CONFIG_(\w+)=(.*)", file.read_text(), re.M))


def cross_prefix(arch: str) -> str:
    """Install the compiler for an architecture, and return the start of its name."""
    if arch == host.ARCH:
        packages.require("gcc", "libc6-dev")
        return ""
    triplet = ARCHES[arch].triplet
    packages.require(f"gcc-{triplet.replace('_', '-')}", f"libc6-dev-{arch}-cross")
    return f"{triplet}-"


def toolchain(arch: str, clang: bool = False, uml: bool = False) -> tuple[str, ...]:
    prefix = cross_prefix(arch)
    compiler = f"{prefix}gcc"
    if clang:
        packages.require("clang")
        compiler = "clang"
    elif not prefix and int(host.run(["gcc", "-dumpversion"]).split(".")[0]) < 12:
        packages.require("gcc-12")  # Debian's kernels use options that older ones lack
        compiler = "gcc-12"
    kbuild = "um" if uml else ARCHES[arch].kbuild
    return (f"ARCH={kbuild}", f"CROSS_COMPILE={prefix}", f"CC={compiler}")


def stock(name: str, recipe: Recipe) -> Kernel:
    entry = f"kernels/{recipe.version}-{recipe.flavour}"

    def fill(root: Path) -> None:
        with debian.archive(recipe.arch) as archive:
            pattern = rf"linux-headers-{re.escape(recipe.version)}\.[^-]+(-\d+)?-{recipe.flavour}"
            package = archive.newest(pattern)
            image = package.replace("headers", "image")
            needs = archive.depends(package)
            common = [need for need in needs if need.endswith("-common")]
            kbuild = [need for need in needs if need.startswith("linux-kbuild")]
            native = recipe.arch == host.ARCH
            archive.unpack([image, package, *common, *(kbuild if native else ())], root, image)
        if not native:
            with debian.archive(host.ARCH) as archive:
                archive.unpack(kbuild, root, "its build tools")

    root = cache.once(entry, fill)
    (build,) = root.glob(f"usr/src/linux-headers-*-{recipe.flavour}")
    with cache.locked(entry):  # not in fill(), so that it mends an older cache as well
        headers.relocate(build)
    (image,) = root.glob("boot/vmlinuz-*")
    (drivers,) = [*root.glob("lib/modules/*/kernel"), *root.glob("usr/lib/modules/*/kernel")]
    return Kernel(name, recipe.arch, build, image, toolchain(recipe.arch), drivers)


def source(version: str = STOCK) -> Path:
    return upstream.tree(version)


def tools() -> Path:
    """The few scripts and headers that we use of the source, at their paths in it."""

    def fill(target: Path) -> None:
        host.run(["cp", "--recursive", "--parents", *TOOLS, target], cwd=source())

    return cache.once(f"tools/{STOCK}-{cache.key(TOOLS)}", fill)


def configure(make: list[str], build: Path, wanted: str) -> None:
    """Kconfig drops an option whose dependencies are unmet without a word, so check."""
    fragment = build / "wanted.config"
    fragment.write_text(wanted)
    host.run([*make, f"KCONFIG_ALLCONFIG={fragment}", "allnoconfig"])
    got = read_config(build / ".config")
    optional = re.findall(r"^# optional\nCONFIG_(\w+)", wanted, re.M)
    lost = [k for k, v in read_config(fragment).items() if got.get(k, "n") != v]
    if lost := [option for option in lost if option not in optional]:
        raise Error(f"this kernel cannot be configured with {', '.join(lost)}")


def wanted_config(recipe: Recipe) -> str:
    files = [host.ROOT / f"scripts/kconfig/{part}.config" for part in ("base", *recipe.fragments)]
    return "".join(file.read_text() for file in files)


def options(recipe: Recipe) -> list[str]:
    return re.findall(r"^CONFIG.*", wanted_config(recipe), re.M)


def name_in_bundle(name: str, recipe: Recipe) -> str:
    """It changes with the options, but not with the compiler: each user has their own."""
    return f"kernels/{name}-{cache.key(recipe.version, options(recipe), recipe.variables)}"


def built(name: str, recipe: Recipe, own_tree: Path | None = None) -> Kernel:
    """An interrupted build goes on where it stopped: the stamp is written last."""
    uml = "uml" in recipe.fragments
    variables = toolchain(recipe.arch, recipe.clang, uml)
    image = "vmlinux" if uml else ARCHES[recipe.arch].image
    if shared := cache.bundled(name_in_bundle(name, recipe)):
        return Kernel(name, recipe.arch, shared, shared / image, variables)
    wanted = wanted_config(recipe)
    compiler = host.run([variables[-1].removeprefix("CC="), "--version"])
    key = cache.key(options(recipe), recipe.variables, compiler)

    with cache.locked(f"kernels/{name}") as build:
        stamp = build / "stamp"
        moved = not (build / "source").exists()  # a link, by the full path
        if own_tree or moved or not stamp.exists() or stamp.read_text() != key:
            if cache.bundle() and not own_tree:
                host.say(f"The bundle has no {name} kernel with this checkout's options")
            packages.require("gcc", "libc6-dev", "bc", "bison", "flex", "libelf-dev", "perl")
            build.mkdir(exist_ok=True)
            stamp.unlink(missing_ok=True)
            make = ["make", "-C", str(own_tree or source(recipe.version)), f"O={build}"]
            make += [f"-j{host.JOBS}", *variables, *recipe.variables]
            configure(make, build, wanted)
            targets = [Path(image).name, "modules"] if recipe.bootable else ["modules_prepare"]
            if "CONFIG_GDB_SCRIPTS=y" in wanted:
                targets.append("scripts_gdb")
            host.run([*make, *targets], f"Building the {name} kernel, once; it takes minutes")
            stamp.write_text(key)
    return Kernel(name, recipe.arch, build, build / image if recipe.bootable else None, variables)


def prebuilt(name: str, build: Path, image: Path | None, drivers: Path | None) -> Kernel:
    """A kernel that someone else has configured. With no image given, it is in the build."""
    config = read_config(build / ".config")
    markers = {"X86_64": "amd64", "X86_32": "i386", "ARM64": "arm64"}
    arch = next((arch for option, arch in markers.items() if option in config), None)
    if not arch:
        raise Error(f"{build} is for none of {', '.join(ARCHES)}")
    uml = "UML" in config
    image = image or build / ("vmlinux" if uml else ARCHES[arch].image)
    needs = ["MODULES", "MODULE_UNLOAD", "BLK_DEV_INITRD", "DEVTMPFS"]
    needs += ["HOSTFS"] if uml else ["VIRTIO_PCI", "VIRTIO_CONSOLE"]
    if missing := [f"CONFIG_{option}" for option in needs if option not in config]:
        raise Error(f"{build} needs {', '.join(missing)}; see scripts/kconfig/")
    if not (build / "Kconfig").exists() and not (build / "source").exists() and not image.exists():
        raise Error(f"{build} has only headers, and is not in /usr/src beside its kernel's /boot")
    if not image.exists() or not (build / "Module.symvers").exists():
        raise Error(f"{build} is configured but not built: run make there first")
    variables = toolchain(arch, "CC_IS_CLANG" in config, uml)
    if "LD_IS_LLD" in config and shutil.which("ld.lld"):
        variables += ("LLVM=1",)
    return Kernel(name, arch, build, image, variables, drivers)


def check_path(tree: Path) -> Path:
    if cache.SYNTAX.search(str(tree)):
        raise Error(f"Kbuild cannot work in '{tree}': move it to a path without punctuation")
    return tree


def own(path: Path) -> Kernel:
    """A user's kernel. One that is only source is built like our debug kernel."""
    tree = path.resolve()
    name = f"own-{cache.key(tree)}"
    whole = any(tree.glob("init/main.[co]"))  # after `make install`, build links to such a tree
    if not whole and (parts := installed.find(path)):
        build = headers.usable(check_path(parts.headers))
        return prebuilt(parts.release, build, parts.image, parts.drivers)
    if not tree.is_dir():
        raise Error(
            f"no kernel '{path}': give a kernel's tree, an installed kernel's image or headers, "
            f"or one of {', '.join(RECIPES)}, newest"
        )
    if (tree / ".config").exists():
        return prebuilt(name, check_path(tree), None, tree)
    if not (tree / "Kconfig").exists():
        raise Error(f"{tree} is neither a kernel's source nor its build directory")
    return built(name, RECIPES["debug"], check_path(tree))


@functools.cache
def get(name: str) -> Kernel:
    """A kernel by its name in RECIPES, by its path, or "newest"."""
    if host.ARCH not in ("amd64", "arm64"):
        raise Error(f"the VMs need an x86-64 or arm64 host, and this one is {host.ARCH}")
    packages.require("make", "gcc", "libc6-dev")
    if not cache.bundle():  # its user may not be able to install, and needs only the library
        packages.require("libelf-dev")
    if name == "newest":
        version = upstream.newest()
        if version in RECIPES:
            return get(version)
        return built(version, Recipe(version, fragments=QEMU))
    if recipe := RECIPES.get(name):
        if "uml" in recipe.fragments and host.ARCH != "amd64":
            raise Error("User Mode Linux needs an x86-64 host")
        return stock(name, recipe) if recipe.flavour else built(name, recipe)
    return own(Path(name).expanduser())


def main() -> int:
    for name in sys.argv[1:]:
        print(get(name).build)
    return 0


if __name__ == "__main__":
    host.main(main)
