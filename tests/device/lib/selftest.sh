#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# For kselftest, which runs a copy of this called NAME: run NAME_test on a fresh module.

skip_all() {
	echo "1..0 # SKIP $1"
	exit 4 # KSFT_SKIP
}

cd "$(dirname "$0")" || exit
test=./${0##*/}_test

((EUID == 0)) || skip_all "these tests need root"
SUDOKU_KO=$(modinfo -n sudoku 2>/dev/null)
[[ -f $SUDOKU_KO ]] || skip_all "these tests need CONFIG_SUDOKU=m, and the module installed"
for place in /sys/kernel/debug /sys/kernel/tracing; do
	grep -q " $place " /proc/mounts || skip_all "these tests need $place mounted"
done
modprobe -r sudoku || skip_all "the device is in use"

TMPDIR=$(mktemp -d) && chmod 1777 "$TMPDIR" || exit
trap 'rm -rf "$TMPDIR"' EXIT
export SUDOKU_KO TMPDIR PATH=$PWD:$PATH

modprobe sudoku || exit
if [[ -e $test.sh ]]; then bash "$test.sh"; else "$test"; fi
status=$?

# A process that was killed a moment ago may still be closing the device.
for _ in {1..50}; do
	modprobe -r sudoku 2>/dev/null && exit $status
	sleep 0.2
done
echo "Bail out! the module is still in use after the test"
exit 1
