#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Use the device as a user that it has not seen before.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

is "a new user is served" "$(as alice "echo $p1 >$dev; cat $dev")" "$s1"
is "and so is another" "$(as bob "echo $p2 >$dev; cat $dev")" "$s2"

echo 1 >$parameters/user_limit_mb
as alice "echo @all=8000 $empty >$dev"
fails "a user's opens still share one limit" "$ENOSPC" \
	as alice "exec 3<>$dev; echo @all=8000 $empty >&3"
as alice ": >$dev"
as bob ": >$dev"

done_testing
