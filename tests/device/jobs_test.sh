#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# One user's jobs run at the same time, and each gets its own answers.
# test-packages: findutils
. lib/sudoku.sh

export dev
held=/sys/kernel/debug/sudoku/bytes_held

by_echo() {
	echo "$1" >$dev
}

by_tee() {
	echo "$1" | tee $dev >/dev/null
}

# signal NAME, await NAME: they put the steps of two jobs in order.
signal() {
	: >"$TMPDIR/$1"
}

await() {
	until [[ -e $TMPDIR/$1 ]]; do sleep 0.05; done
	rm "$TMPDIR/$1"
}

for write in by_echo by_tee; do
	export -f ${write?}
	# shellcheck disable=SC2016 # for the inner shell
	is "$write: jobs of xargs" "$(lines "${puzzles[@]::16}" |
		xargs -P4 -n1 bash -c "$write"' $0; sleep 0.1; echo $0 $(cat $dev)' | sort)" \
		"$(grep -v '#' lib/puzzles.txt | head -n 16 | sort)"

	{ $write "$p1"; signal a; await b; cat $dev >"$TMPDIR/out"; } &
	await a
	$write "$p2"
	signal b
	wait
	is "$write: a & b, where a writes first" "$(cat "$TMPDIR/out" $dev)" "$s1$nl$s2"

	{ await b; $write "$p1"; cat $dev $dev >"$TMPDIR/out"; } &
	$write "$p2"
	signal b
	wait
	is "$write: a & b, where b does" "$(cat "$TMPDIR/out" $dev)" "$s1$nl$s1$nl$s2"

	bash -c "$write $p1; :"
	is "$write: a script's write is read by its caller" "$(cat $dev)" "$s1"

	$write "$p1"
	by_tee "$p2"
	is "$write: an answer that was passed over does not come back" "$(cat $dev $dev)" "$s2$nl$s2"

	{ $write "$p1"; signal a; await b; add "$p3"; cat $dev >"$TMPDIR/out"; } &
	await a
	($write "$p2"; signal b; await c; cat $dev >"$TMPDIR/other") &
	wait %-
	signal c
	wait
	is "$write: >> adds to the job's own sheet" "$(cat "$TMPDIR/out" "$TMPDIR/other")" \
		"$(lines "$s1" "$s3" "$s2")"

	by_echo "$p1"
	is "$write: a second read does not find the caller's sheet" "$($write "$p2"; cat $dev $dev)" \
		"$s2$nl$s2"

	: >$dev
	{ $write "$p1"; signal a; await b; cat $dev >"$TMPDIR/out"; } &
	await a
	is "$write: >> stays out of another job's sheet" "$(add "$p2"; cat $dev)" "$s2"
	signal b
	wait
	is "$write: which is still as it was" "$(cat "$TMPDIR/out")" "$s1"
done

{ await b; add "$p2"; } &
by_echo "$p1"
signal b
wait
is "a background job can add to its parent's sheet" "$(cat $dev)" "$s1$nl$s2"

{ by_echo "$p1"; signal a; await b; by_echo "$p3"; signal a; await b; cat $dev >"$TMPDIR/out"; } &
await a
is "a reader with no sheet of its own gets the newest" "$(cat $dev)" "$s1"
signal b
await a
cat $dev >/dev/null
by_echo "$p2"
signal b
wait
is "which is still there for its own job" "$(cat "$TMPDIR/out" $dev)" "$s3$nl$s2"

exec 3>$dev
{ await b; by_echo "$p3"; cat $dev >/dev/null; } &
echo "$p1" >&3
cat $dev >/dev/null
signal b
wait
echo "$p2" >&3
exec 3>&-
is "a sheet that is still being written is kept, although it was read" "$(cat $dev)" "$s1$nl$s2"

for _ in {1..20}; do
	bash -c "by_tee $p1; :"
done
is "the sheets of finished commands do not pile up" "$(<$held)" 4096

for job in 1 2 3; do
	{ by_echo "$p1"; signal a; await "end$job"; } &
	await a
done
is "each running job holds a sheet" "$(<$held)" $((3 * 4096))
: >$dev
is ": > frees them all" "$(<$held)" 0
for job in 1 2 3; do signal "end$job"; done
wait

exec 3>$dev
by_tee "$p1"
exec 3>&-
is "but an idle writer's close leaves a newer sheet alone" "$(cat $dev)" "$s1"

done_testing
