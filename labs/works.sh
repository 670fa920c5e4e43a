#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# After every lab: a fix must leave a device that works.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

# The answers fill more than one block.
put "${puzzles[@]}" "${puzzles[@]}"
lines "${solutions[@]}" "${solutions[@]}" >"$TMPDIR/all"
check "a batch is solved" cmp "$TMPDIR/all" $dev
check "a sheet can be read again, in pieces" \
	cmp "$TMPDIR/all" <(dd if=$dev bs=100 count=99 status=none)

put "$p1"
exec 3<$dev
add "$p2"
is "each reader has its own place" "$(head -n 9 $dev; head -n 9 <&3)" \
	"$(lines "$s1" "$s2" "$s1" "$s2")"
fails "another user has no sheet" "$ENODATA" as alice "head -n 9 $dev"

exec 3<>$dev
echo "$p3" >&3
is "a channel's answer is read once" "$(head -n 9 <&3; head -n 9 <&3)" "$s3"
exec 3<&-

is "a clash is refused" "$(ask "55${empty:2}" | head -n 9)" \
	"invalid: line 1: 5 appears twice in row 1 (r1c1, r1c2)"
: >$dev
is "no answer is held at the end" "$(cat /sys/kernel/debug/sudoku/bytes_held)" 0

done_testing
