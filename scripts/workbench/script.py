# SPDX-License-Identifier: GPL-2.0
"""Build the module, boot a kernel with it loaded, and run a bash script there as root.

The script starts in /work, beside the .ko files. Its output and exit status become
ours. Status 125 means a failed build, a kernel warning or KUnit failure, a crash or a timeout.
"""

import argparse
import shlex
import sys
from pathlib import Path

from kernels import catalog, module
from machine import vm
from system import host

from . import session

TROUBLE = 125


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/vm", description=__doc__)
    add = parser.add_argument
    add("script", help="the commands, or - to read them from standard input")
    names = ", ".join(catalog.RECIPES)
    add("-k", "--kernel", default=catalog.STOCK, help=f"{names}, or a tree (%(default)s)")
    add("-p", "--parameters", default="", help="for the module, such as engine=scalar")
    add("-f", "--file", action="append", default=[], help="copy FILE[:GUEST_PATH] to the guest")
    add("-x", "--program", action="append", default=[], type=Path, help="program or C file to add")
    add("-o", "--out", type=Path, help="copy the guest's /out to this directory")
    add("-t", "--timeout", type=float, default=600, help="in seconds (%(default)s)")
    add("--package", action="append", default=[], help="Debian package to add")
    add("-m", "--module", "--tree", type=Path, default=host.ROOT, help="another module's folder")
    add("--share", type=Path, help="a folder to be the guest's /host")
    add("--make", action="append", default=[], metavar="NAME=VALUE", help="for Kbuild")
    add("--no-load", action="store_true", help="leave modprobe to the script")
    add("--load", action="append", default=[], metavar="NAME", help="load only these modules")
    add("--disk", type=Path, help="an image to be the guest's /dev/vda")
    add(
        "--qemu", type=shlex.split, default=[], metavar="OPTIONS", help="as in --qemu='-device edu'"
    )
    add("--card", action="store_true", help="plug in the course's sudoku card")
    add("--cpus", type=int, default=1)
    add("--cpu", default="", help="QEMU CPU model")
    add("--memory", type=int, default=1024, help="in MiB (%(default)s)")
    add("--append", default="", help="for the kernel's command line")
    add("--gdb", type=Path, metavar="SOCKET", help="Unix socket to wait for gdb on")
    add("--log", type=Path, default=session.LOG, help="for the kernel's log (build/vm.log)")
    return parser.parse_args()


def guest(args: argparse.Namespace) -> vm.Guest:
    files = {}
    for file in args.file:
        source, _, target = file.partition(":")
        files[target or Path(source).resolve().name] = Path(source)
    return vm.Guest(
        kernel=args.kernel,
        tree=args.module,
        variables=args.make,
        load=not args.no_load,
        modules=args.load,
        disk=args.disk,
        card=args.card,
        options=args.qemu,
        parameters=args.parameters,
        files=files,
        programs=args.program,
        packages=args.package,
        timeout=args.timeout,
        cpus=args.cpus,
        cpu=args.cpu,
        memory_mb=args.memory,
        append=args.append,
        gdb=args.gdb,
        share=args.share,
        log=args.log,
        stop_at="oops",
    )


def main() -> int:
    args = arguments()
    script = sys.stdin.read() if args.script == "-" else args.script
    try:
        if module.is_sudoku(args.module):
            session.build_client()
        result = session.run(session.with_client(guest(args)), script, joinable=False)
        if args.out:
            result.save_files(args.out)
        session.check(result, args.log)
    except (host.Error, FileNotFoundError) as error:
        host.say(f"error: {error}")
        return TROUBLE
    return result.status or 0


if __name__ == "__main__":
    host.main(main)
