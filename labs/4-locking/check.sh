#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Write to a channel and poll it: first in turn, then at the same time.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

poll() {
	if read -r -t 0 -u 3; then echo readable; else echo nothing; fi
}

exec 3<>$dev
echo "$p1" >&3
is "poll sees an answer" "$(poll)" readable
is "a read takes it" "$(cat <&3)" "$s1"
is "poll then sees nothing" "$(poll)" nothing
printf %s "$p2" >&3
is "poll sees a puzzle that lacks only its newline" "$(poll)" readable

check "tasks can share a channel, so no lock that it needs is gone" races channel

# This write answers one puzzle, and then counts until it is stopped.
echo 4000000000 >$parameters/max_guesses
exec 3<>$dev
lines "$p1" "@count=4000000000 $empty" >"$TMPDIR/long"
timeout 30 cat "$TMPDIR/long" >&3 &
SECONDS=0
until [ "$(poll)" = readable ] || ((SECONDS >= 30)); do sleep 0.1; done
check "poll does not wait for a write to end" test $SECONDS -lt 29
kill $! 2>/dev/null
wait

done_testing
