#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Open the device again and again, failing another allocation each time.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

echo N >/sys/kernel/debug/failslab/ignore-gfp-wait
for verbose in /sys/kernel/debug/fail*/verbose; do
	echo 0 >"$verbose"
done

for mode in channel writer; do
	like "each open as a $mode works, or fails with the fault's error" \
		"$(fail_open $mode 2>&1)" '[1-9][0-9]* opens failed'
done

done_testing
