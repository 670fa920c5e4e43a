#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Fill a sheet with 8 MB of answers, and free it.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

slab_kb() {
	sed -n 's/^SUnreclaim: *\([0-9]*\).*/\1/p' /proc/meminfo
}

put "$p1"
check "a short sheet can be freed" put "$p2"

put "@all=100000 $empty"
is "a long sheet is all there" "$(wc -l <$dev)" 100001
full=$(slab_kb)
: >$dev
check "freeing it gives the memory back" test $((full - $(slab_kb))) -gt 4000

done_testing
