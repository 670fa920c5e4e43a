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

is "a short line" "$(ask "${p1:1}")" 'invalid: line 1: 80 cells, a puzzle has 81'
like "a long line" "$(ask "${p1}1")" 'invalid: line 1: 82 cells.*'
is "clashing givens" "$(ask "$clash")" 'invalid: line 1: 5 appears twice in row 1 (r1c1, r1c7)'
like "a clash in a column" "$(ask "5${empty::71}5${empty::8}")" '.* column 1 \(r1c1, r9c1\)'
like "a clash in a box" "$(ask "5${empty::9}5${empty::70}")" '.* box 1 \(r1c1, r2c2\)'
like "a stray character is not echoed" "$(ask "${p1::40}"$'\e'"${p1:41}")" 'invalid: line 1: [ -~]+'
like "text with no puzzle" "$(ask 'hello there')" 'invalid: line 1: no puzzle found.*'
like "input that ends mid-grid" "$(ask "$(rows "$p1" | head -n 5)")" 'invalid: line 1: 5 rows.*'
like "a notation that the device does not read" "$(ask "${p1//./?}")" '.*; try sudokuctl solve'
is "no solution" "$(ask "$unsolvable")" 'unsolvable: line 1'

check "no text fails a write, so bash's printf goes on" put "$p1" "$clash" "${p1:1}" @bad "$p2"
is "and every line is answered" "$(cut -d : -f 1 $dev)" "$(lines "$s1" invalid invalid invalid "$s2")"

{ repeat 400 "$p1"; repeat 120 "${p1:1}"; repeat 400 "$p2"; } >"$TMPDIR/mixed"
for filter in 'grep .' 'sed -n p' 'awk 1'; do
	$filter "$TMPDIR/mixed" >$dev
	is "$filter delivers the lines after a stretch of bad ones" \
		"$(cut -d : -f 1 $dev | uniq -c | tr -s ' ')" "$(lines " 400 $s1" ' 120 invalid' " 400 $s2")"
done

fails "under @errors=fail, a short line fails the write" "$EINVAL" put @errors=fail "${p1:1}"
is "and the sheet says why" "$(cat $dev)" 'invalid: line 2: 80 cells, a puzzle has 81'
fails "so do clashing givens" "$EINVAL" put @errors=fail "$clash"
check "but no solution is an answer" put @errors=fail "$unsolvable"
check "and a count is a title" put @errors=fail 123 "$p1"
check "and bad lines among good ones do not fail it" \
	batch @errors=fail "$p1" "${p1:1}" "$p2" "$clash" "$unsolvable" "$p3"
is "each gets its answer, in order" "$(cut -d : -f 1,2 $dev)" \
	"$(lines "$s1" 'invalid: line 3' "$s2" 'invalid: line 5' 'unsolvable: line 6' "$s3")"
like "a failed write consumes its text" "$(ask @errors=fail "${p1:1}" "$p2")" \
	"invalid: line 2: [ -~]+$nl$s2"

printf -v long '%5000s' ''
exec 3>$dev
printf %s "${long// /1}" >&3
like "a line over 4,096 bytes is refused before its end" "$(cat $dev)" 'invalid: line 1: .*too long.*'
lines '' "$p1" >&3
exec 3>&-
like "and reading goes on after it" "$(cat $dev)" "invalid: line 1: [ -~]+$nl$s1"
is "a comment may be longer" "$(ask "#${long// /1}" "$p1")" "$s1"

fails "other ioctls are refused" 'Inappropriate ioctl' stty -F $dev

is "none of this reached the kernel's log" "$(dmesg | tail -n +"$(($(wc -l <<<"$log") + 1))" |
	grep -i -e sudoku -e hello -e "${p1:1:20}")" ''

done_testing
