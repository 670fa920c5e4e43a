#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Real shells and tools, each of which opens, cuts and closes in its own way.
. lib/sudoku.sh

like "it is a character device that anyone may use" "$(stat -c '%F %a %t' $dev)" \
	'character special file 666 a'

# have COMMAND: or else it is a skip.
have() {
	command -v "${1%% *}" >/dev/null && return
	skip "$1" "it is not installed"
	return 1
}

for shell in bash dash 'busybox sh'; do
	have "$shell" || continue
	is "$shell: echo, then cat" "$($shell -c "echo $p1 >$dev; cat $dev")" "$s1"
	is "$shell: >> adds" "$($shell -c "echo $p2 >>$dev; cat $dev")" "$s1$nl$s2"
	is "$shell: no final newline" "$($shell -c "printf %s $p3 >$dev; cat $dev")" "$s3"
	is "$shell: a puzzle in two commands" \
		"$($shell -c "{ printf %s ${p1::40}; echo ${p1:40}; } >$dev; cat $dev")" "$s1"
	is "$shell: a here-document" \
		"$($shell -c "cat >$dev <<END$nl$(rows "$p2")${nl}END${nl}cat $dev")" "$(rows "$s2")"
	is "$shell: read on a channel" \
		"$($shell -c "exec 3<>$dev; echo $p2 >&3; read -r answer <&3; echo \$answer")" "$s2"
	like "$shell: in strict mode a bad line fails, and the sheet says why" \
		"$($shell -c "echo @errors=fail ${p1:1} >$dev || cat $dev" 2>/dev/null)" \
		'invalid: line 1: 80 cells.*'
done

# More than the 128 KiB that GNU cat moves at a time.
repeat 1700 "${puzzles[@]}" >"$TMPDIR/in"
repeat 1700 "${solutions[@]}" >"$TMPDIR/expected"

answers_match() {
	"$@" | cmp - "$TMPDIR/expected"
}

like "cat is GNU's" "$(cat --version)" 'cat \(GNU coreutils\).*'
for cat in cat 'busybox cat'; do
	have "$cat" || continue
	$cat "$TMPDIR/in" >$dev
	# shellcheck disable=SC2086 # two words
	check "$cat: a file in, and a pipe out" answers_match $cat $dev
	$cat <"$TMPDIR/in" | $cat >$dev
	$cat $dev >"$TMPDIR/out"
	check "$cat: a pipe in, and a file out" answers_match cat "$TMPDIR/out"
done

for tee in tee 'busybox tee'; do
	have "$tee" || continue
	$tee $dev <"$TMPDIR/in" >/dev/null
	check "$tee: a batch" answers_match cat $dev
	put "$p1"
	echo "$p2" | $tee -a $dev >/dev/null
	is "$tee: -a adds" "$(cat $dev)" "$s1$nl$s2"
done

cp "$TMPDIR/in" $dev
check "cp to the device" answers_match cat $dev

for size in 1 7 82 83; do
	lines "$p1" "$p2" "$p3" | dd of=$dev bs=$size iflag=fullblock status=none
	is "writes and reads of $size bytes" "$(dd if=$dev bs=$size status=none)" "$s1$nl$s2$nl$s3"
done
is "head" "$(head -n 1 $dev)" "$s1"
is "tail" "$(tail -n 1 $dev)" "$s3"
is "wc" "$(wc -l <$dev)" 3

done_testing
