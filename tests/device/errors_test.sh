#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Bad input gets an answer that names the cause, and costs no other answer.
. lib/sudoku.sh

# One write for all of the lines, where the shell would make one for each.
batch() {
	lines "$@" | dd of=$dev bs=64K iflag=fullblock status=none
}

clash=5.....5${empty:7}
log=$(dmesg)

fails "a short line fails the write" "$EINVAL" put "${p1:1}"
is "and the sheet says why" "$(cat $dev)" 'invalid: line 1: 80 cells, a puzzle has 81'
like "a long line" "$(ask "${p1}1")" 'invalid: line 1: 82 cells.*'
fails "clashing givens fail the write" "$EINVAL" put "$clash"
is "and the sheet says where" "$(cat $dev)" 'invalid: line 1: 5 appears twice in row 1 (r1c1, r1c7)'
like "a clash in a column" "$(ask "5${empty::71}5${empty::8}")" '.* column 1 \(r1c1, r9c1\)'
like "a clash in a box" "$(ask "5${empty::9}5${empty::70}")" '.* box 1 \(r1c1, r2c2\)'
like "a stray character is not echoed" "$(ask "${p1::40}"$'\e'"${p1:41}")" 'invalid: line 1: [ -~]+'
fails "a count alone fails the write" "$EINVAL" put 123
like "text with no puzzle" "$(ask 'hello there')" 'invalid: line [0-9]+: [ -~]+'
like "input that ends mid-grid" "$(ask "$(rows "$p1" | head -n 5)")" 'invalid: line [0-9]+: [ -~]+'

check "no solution is an answer, not a failure" put "$unsolvable"
is "and names its line" "$(cat $dev)" 'unsolvable: line 1'

check "bad lines among good ones do not fail the write" \
	batch "$p1" "${p1:1}" "$p2" "$clash" "$unsolvable" "$p3"
is "each gets its answer, in order" "$(cut -d : -f 1,2 $dev)" \
	"$(lines "$s1" 'invalid: line 2' "$s2" 'invalid: line 4' 'unsolvable: line 5' "$s3")"
like "a failed write consumes its text" "$(ask "${p1:1}" "$p2")" "invalid: line 1: [ -~]+$nl$s2"

fails "bash's printf writes a line at a time, and stops at a bad one" "$EINVAL" put "$p1" "$clash" "$p2"
is "so the rest is never sent" "$(cut -d : -f 1 $dev)" "$(lines "$s1" invalid)"
check "under @errors=answers it goes on" put @errors=answers "$p1" "$clash" "${p1:1}" @bad "$p2"
is "and every line is answered" "$(cut -d : -f 1 $dev)" "$(lines "$s1" invalid invalid invalid "$s2")"
check "nor does a count fail a write then" put @errors=answers 123 "$p1"

printf -v long '%5000s' ''
fails "a line over 4,096 bytes fails at once" "$EINVAL" \
	bash -c "printf %s ${long// /1} | dd of=$dev bs=64K iflag=fullblock"
like "and parsing goes on after it" "$(ask "${long// /1}" "$p1")" "invalid: line 1: [ -~]+$nl$s1"
is "a comment may be longer" "$(ask "#${long// /1}" "$p1")" "$s1"
fails "cat /dev/zero is refused" "$EINVAL" timeout 60 bash -c "cat /dev/zero >$dev"

fails "other ioctls are refused" 'Inappropriate ioctl' stty -F $dev

is "none of this reached the kernel's log" "$(dmesg | tail -n +"$(($(wc -l <<<"$log") + 1))" |
	grep -i -e sudoku -e hello -e "${p1:1:20}")" ''

done_testing
