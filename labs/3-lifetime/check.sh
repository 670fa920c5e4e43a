#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Read a sheet twice, and then read one that has been replaced.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

put "$p1"
is "a sheet can be read" "$(cat $dev)" "$s1"
is "and read again" "$(cat $dev)" "$s1"

exec 3<$dev
put "$p2"
is "a reader keeps the sheet that it opened" "$(cat <&3)" "$s1"
exec 3<&-
is "which is freed at its close" "$(cat /sys/kernel/debug/sudoku/bytes_held)" 4096

done_testing
