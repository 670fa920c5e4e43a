#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Opened like a socket: a private channel.
. lib/sudoku.sh

# bash's read -t 0 asks select() and reads nothing.
poll() {
	if read -r -t 0 -u "$1"; then echo waiting; else echo none; fi
}

put "$p3"
exec 3<>$dev 4<>$dev
is "a new channel reads as end of file" "$(cat <&3 && echo end)" end
is "poll reports no answer" "$(poll 3)" none

lines "$p1" "$p2" >&3
is "poll reports a waiting answer" "$(poll 3)" waiting
is "another channel does not see it" "$(poll 4; cat <&4)" none
is "the sheet does not see it" "$(cat $dev)" "$s3"

is "a read takes no more than it asks for" "$(head -c 10 <&3)" "${s1::10}"
is "the next read goes on from there" "$(cat <&3)" "${s1:10}$nl$s2"
is "reads consume" "$(poll 3; cat <&3)" none

printf %s "${p1::80}" >&3
is "a read does not end an incomplete puzzle" "$(cat <&3 && echo end)" end
printf %s "${p1:80}" >&3
is "it ends a complete one that lacks its newline" "$(cat <&3)" "$s1"
lines ' a trailing column' "$p2" >&3
is "and the rest of that line is not a puzzle" "$(cat <&3)" "$s2"

rows "$p1" | head -n 8 >&4
is "eight rows are no answer yet" "$(cat <&4 && echo end)" end
rows "$p1" | tail -n 1 >&4
is "nine rows and a read are a question" "$(cat <&4)" "$(rows "$s1")"

rows "$s1" , | head -c -2 >&4
is "a read does not take a last field for empty" "$(cat <&4 && echo end)" end
printf '%s\n' "${s1:80}" >&4
is "so its digit counts" "$(cat <&4)" "$nl$(rows "$s1" ' ')"

printf %s "$p1" >&4
is "a line that a read has answered" "$(cat <&4)" "$s1"
lines 0 >&4
like "is refused at its newline, if it has changed" "$(cat <&4)" 'invalid: line [0-9]+: its cells changed.*'

lines @end hello @end >&4
like "@end ends a text as close would" "$(cat <&4)" 'invalid: line [0-9]+: no puzzle found.*'
exec 3>&- 4>&-

# 1.2 MiB of answers through a limit of 1 MiB; a full grid is the quickest puzzle.
echo 1 >$parameters/user_limit_mb
repeat 5000 "$s1" >"$TMPDIR/full"
exec 3<>$dev
for round in 1 2 3; do
	cat "$TMPDIR/full" >&3
	check "streaming holds only what is unread, round $round" cmp - "$TMPDIR/full" <&3
done

echo "$p1" >&3
exec 3>&- 3<>$dev
is "unread answers go with their channel" "$(cat <&3 && echo end)" end

done_testing
