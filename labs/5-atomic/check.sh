#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Use the device as a user that it has not seen before.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

is "a new user is served" "$(as alice "echo $p1 >$dev; cat $dev")" "$s1"

check "one user's opens and closes can race, so the table still has its lock" races users

# When memory is short, only an allocation that can wait for it succeeds. These make it so.
without_reserves() (
	echo 1 >/proc/self/make-it-fail
	as bob "echo $p1 >$dev && cat $dev"
)
failslab=/sys/kernel/debug/failslab
for setting in ignore-gfp-wait=1 task-filter=1 verbose=0 times=-1 probability=100; do
	echo "${setting#*=}" >"$failslab/${setting%=*}"
done
is "a new user is served when only allocations that may sleep succeed, which GFP_ATOMIC's do not" \
	"$(without_reserves 2>&1)" "$s1"
echo 0 >$failslab/probability

echo 1 >$parameters/user_limit_mb
as alice "echo @all=8000 $empty >$dev"
fails "a user's opens still share one limit" "$ENOSPC" \
	as alice "exec 3<>$dev; echo @all=8000 $empty >&3"
as alice ": >$dev"
as bob ": >$dev"

done_testing
