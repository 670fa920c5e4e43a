#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Unloading is refused while the device is open, and leaves nothing behind.
. lib/sudoku.sh

# In busybox's words, and in kmod's.
IN_USE='.*(Resource temporarily unavailable|is in use).* status 1'

for mode in '<' '>' '>>' '<>'; do
	eval "exec 3$mode$dev"
	is "an open with $mode holds the module" "$(</sys/module/sudoku/refcnt)" 1
	like "and rmmod is refused for that" "$(rmmod sudoku 2>&1; echo " status $?")" "$IN_USE"
	exec 3>&-
done
is "and the device still works" "$(ask "$p1")" "$s1"

as alice "echo $p2 >$dev"
check "sheets do not keep it loaded" rmmod sudoku
for path in $dev /sys/module/sudoku /sys/class/misc/sudoku /sys/kernel/debug/sudoku; do
	check "$path is gone" test ! -e "$path"
done

check "it loads again" modprobe sudoku
fails "with no sheets" "$ENODATA" as alice "cat $dev"
is "and works" "$(ask "$p3")" "$s3"

# Counting the solutions of the empty grid would take for ever.
echo 4000000000 >$parameters/max_guesses
timeout --signal=INT 1 bash -c "exec cat >$dev" <<<"@count=4000000000 $empty"
is "a signal stops a search" $? 124
check "and the module unloads after it" rmmod sudoku

done_testing
