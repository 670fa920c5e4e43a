#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Endless input ends, and costs nobody else anything.
. lib/sudoku.sh

limit='invalid: line [0-9]+: the input was cut off at the limit on held answers .*user_limit_mb.*'

# flood NAME COMMAND: in strict mode alice's command is refused, and leaves only reasons behind.
flood() {
	fails "$1 is refused" "$EINVAL" as alice "{ echo @errors=fail; $2; } >$dev"
	as alice "cat $dev" >"$TMPDIR/held"
	is "and its answers are all invalid:" "$(cut -d ' ' -f 1 "$TMPDIR/held" | sort -u)" invalid:
}

floods() {
	flood "$1/dev/zero" 'cat /dev/zero'
	flood "$1/dev/urandom" 'cat /dev/urandom'
	flood "$1an endless line" "yes 1 | tr -d '\n'"

	fails "$1yes ends at the limit" "$ENOSPC" as alice "yes $s1 >$dev"
	as alice "cat $dev" >"$TMPDIR/held"
	like "with the earlier answers intact, and then the reason" "$(uniq "$TMPDIR/held")" "$s1$nl$limit"
	like "and all there" "$(wc -l <"$TMPDIR/held")" '12[0-9]{3}'
	is "while another user is served" "$(as bob "echo $p1 >$dev; cat $dev")" "$s1"
	is "and a new sheet ends it" "$(as alice "echo $p2 >$dev; cat $dev")" "$s2"
}

echo 1 >$parameters/user_limit_mb
floods ''

repeat 20000 "$s1" >"$TMPDIR/many"
fails "a writer of whole pages meets the limit inside a line" "$ENOSPC" \
	as alice "dd if=$TMPDIR/many of=$dev bs=4096"
like "and the sheet says that the input was cut off" "$(as alice "uniq $dev")" "$s1$nl$limit"
fails "a list that is too long is refused" "$ENOSPC" as alice "echo @all=2000000 $empty >$dev"
like "and its sheet says why" "$(as alice "cat $dev")" "$limit"
fails "a full sheet that nobody has read" "$ENOSPC" as alice "cat $TMPDIR/many >$dev"
is "makes way for the next command" "$(as alice "echo $p1 >$dev; cat $dev")" "$s1"
fails "random bytes end at the limit" "$ENOSPC" as alice "cat /dev/urandom >$dev"
head -c 1M /dev/zero >$dev
like "an endless line gets one answer" "$(cat $dev)" 'invalid: line 1: a NUL[ -~]+'
repeat 180000 "$(rows "$s1")" >$dev
like "grids that abut up to the limit become one line" "$(cat $dev)" \
	'invalid: line 1: the grids up to line 180000 reach the limit on held answers[ -~]+'
: >$dev

group=/sys/fs/cgroup/floods
echo +memory >/sys/fs/cgroup/cgroup.subtree_control
mkdir $group
echo 32M >$group/memory.max
echo $$ >$group/cgroup.procs
floods 'in a memory cgroup, '
is "nothing was killed there" "$(grep -w oom_kill $group/memory.events)" 'oom_kill 0'
echo $$ >/sys/fs/cgroup/cgroup.procs
rmdir $group

done_testing
