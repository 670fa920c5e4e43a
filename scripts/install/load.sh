#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: load.sh load|unload
#
# The only script that changes the kernel of the machine that it runs on.
set -euo pipefail
export LC_ALL=C PATH=$PATH:/usr/sbin:/sbin

fail()
{
	printf '%s\n' "$@" >&2
	exit 1
}

as_root()
{
	if ((EUID == 0)); then
		"$@"
	elif command -v sudo >/dev/null; then
		sudo "$@"
	else
		fail "There is no sudo here: run this as root."
	fi
}

is_loaded()
{
	[[ -e /sys/module/sudoku/initstate ]]
}

# What to do about an error from insmod or rmmod.
advise()
{
	case $1 in
	*"Key was rejected"* | *"Required key not available"*)
		echo "This kernel loads only signed modules, as it does under Secure Boot."
		echo "Sign sudoku.ko as docs/install.md shows, or try it in a VM: make run"
		;;
	*"Invalid module format"*)
		echo "sudoku.ko was not built for the running kernel, $(uname -r)."
		echo "Run 'make clean', then 'make load' without KDIR."
		;;
	*"not permitted"* | *"not implemented"*)
		echo "Modules cannot be changed here: this is a container, or the kernel is"
		echo "locked down (see docs/install.md). Try it in a VM: make run"
		;;
	*"is in use"*)
		echo "Close /dev/sudoku first. 'sudo fuser -v /dev/sudoku' shows who has it open."
		;;
	*)
		echo "'sudo dmesg | tail' may say more."
		;;
	esac
}

change_kernel()
{
	local error

	error=$(as_root "$@" 2>&1) || fail "$error" "$(advise "$error")"
}

load()
{
	if [[ -f /dev/sudoku ]]; then
		fail "/dev/sudoku is an ordinary file, in the device's way: sudo rm /dev/sudoku"
	fi
	if is_loaded; then
		change_kernel rmmod sudoku
	fi
	change_kernel insmod ./sudoku.ko
	echo "Loaded sudoku.ko, with the $(</sys/module/sudoku/parameters/engine) engine."
}

unload()
{
	if is_loaded; then
		change_kernel rmmod sudoku
		echo "Unloaded sudoku.ko."
	else
		echo "sudoku.ko is not loaded."
	fi
}

"$1"
