#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module's parameters, and the limits that they set.
. lib/sudoku.sh

is "max_guesses by default" "$(<$parameters/max_guesses)" 10000000
is "user_limit_mb by default" "$(<$parameters/user_limit_mb)" 128
# On a 32-bit kernel, only low memory can hold answers.
ram_kb=$(awk '/^(Mem|Low)Total/ { kb = $2 } END { print kb }' /proc/meminfo)
difference=$(($(<$parameters/total_limit_mb) - ram_kb / 4096))
check "total_limit_mb is a quarter of RAM" test ${difference#-} -le 1

for name in engine max_guesses user_limit_mb total_limit_mb; do
	fails "a user cannot set $name" 'Permission denied' as alice "echo 1 >$parameters/$name"
done
fails "a limit must be a number" "$EINVAL" bash -c "echo lots >$parameters/user_limit_mb"
fails "an unknown engine fails the load" insmod reload engine=steam
insmod "$ko" max_guesses=5
is "a search stops at max_guesses, and the batch goes on" "$(ask "$empty" "$s1")" \
	"gave-up: line 1: no verdict after 5 guesses$nl$s1"
echo 100000 >$parameters/max_guesses
is "root can change it at any time" "$(ask "$empty")" "$empty_smallest"

# 1.2 MiB of answers; a full grid is the quickest puzzle.
repeat 15000 "$s1" >"$TMPDIR/full"
fill="cat $TMPDIR/full >$dev"

reload user_limit_mb=1
fails "a user's answers stop at user_limit_mb" "$ENOSPC" as alice "$fill"
as alice "cat $dev" >"$TMPDIR/held"
is "those so far are intact" "$(head -n -1 "$TMPDIR/held" | sort -u)" "$s1"
size=$(wc -c <"$TMPDIR/held")
check "and come to about 1 MiB" test "$size" -gt 1000000 -a "$size" -lt 1060000
is "another user is still served" "$(as bob "echo $p1 >$dev; cat $dev")" "$s1"
fails "a channel counts towards the limit" "$ENOSPC" as alice "cat $TMPDIR/full 1<>$dev"
fails "so does a replaced sheet that is still open" "$ENOSPC" \
	as alice "exec 3<$dev; head -n 1000 $TMPDIR/full >$dev"
is "closing it makes room" "$(as alice "head -n 1000 $TMPDIR/full >$dev; wc -l <$dev")" 1000

reload total_limit_mb=1
check "one user may take most of total_limit_mb" as alice "head -n 10000 $TMPDIR/full >$dev"
fails "and then the next meets it" "$ENOSPC" as bob "head -n 10000 $TMPDIR/full >$dev"
as alice ": >$dev"
check "until the first frees her sheet" as bob "head -n 10000 $TMPDIR/full >$dev"

done_testing
