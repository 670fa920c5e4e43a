#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Endless input ends, and costs nobody else anything.
. lib/sudoku.sh

# flood NAME COMMAND: alice's command is refused, and leaves only reasons behind.
flood() {
	fails "$1 is refused" "$EINVAL" as alice "$2 >$dev"
	as alice "cat $dev" >"$TMPDIR/held"
	is "and its answers are all invalid:" "$(cut -d ' ' -f 1 "$TMPDIR/held" | sort -u)" invalid:
}

floods() {
	flood "$1/dev/zero" 'cat /dev/zero'
	flood "$1/dev/urandom" 'cat /dev/urandom'
	flood "$1an endless line" "yes 1 | tr -d '\n'"

	fails "$1yes ends at the limit" "$ENOSPC" as alice "yes $s1 >$dev"
	as alice "cat $dev" >"$TMPDIR/held"
	is "with the earlier answers intact" "$(uniq "$TMPDIR/held")" "$s1"
	like "and all there" "$(wc -l <"$TMPDIR/held")" '12[0-9]{3}'
	is "while another user is served" "$(as bob "echo $p1 >$dev; cat $dev")" "$s1"
	is "and a new sheet ends it" "$(as alice "echo $p2 >$dev; cat $dev")" "$s2"
}

echo 1 >$parameters/user_limit_mb
floods ''

repeat 20000 "$s1" >"$TMPDIR/many"
fails "a writer of whole pages meets the limit inside a line" "$ENOSPC" \
	as alice "dd if=$TMPDIR/many of=$dev bs=4096"
like "and the sheet says that the input was cut off" "$(as alice "uniq $dev")" \
	"$s1${nl}invalid: line [0-9]+: the input was cut off at the limit on held answers"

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
