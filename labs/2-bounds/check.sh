#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Write answers of 82 bytes, and then answers of 2 bytes.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

repeat 100 "$p1" >$dev
is "100 solutions are all there" "$(cat $dev)" "$(repeat 100 "$s1")"

repeat 2100 "@count $s1" >$dev
is "2100 counts are all there" "$(cat $dev)" "$(repeat 2100 1)"
is "they take two blocks" "$(cat /sys/kernel/debug/sudoku/bytes_held)" 8192

done_testing
