#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Opened like a file: one answer sheet for each user.
. lib/sudoku.sh

fails "with no sheet, read fails" "$ENODATA" cat $dev

put "$p1"
is "an answer is 81 digits and a newline" "$(cat $dev && echo end)" "$s1${nl}end"
is "reading does not consume it" "$(cat $dev)" "$s1"
put "$p2"
is "> starts a new sheet" "$(cat $dev)" "$s2"
add "$p3"
is ">> adds to it" "$(cat $dev)" "$s2$nl$s3"
: >>$dev
is ">> with no text changes nothing" "$(cat $dev)" "$s2$nl$s3"
: >$dev
fails ": > frees it" "$ENODATA" cat $dev
add "$p1"
is ">> starts a sheet if there is none" "$(cat $dev)" "$s1"
put '# nothing but a comment'
fails "an empty sheet reads like none" "$ENODATA" cat $dev

put "$p1"
exec 3<$dev
put "$p2"
is "a reader keeps the sheet of its open" "$(cat <&3)" "$s1"
is "and then is at end of file" "$(cat <&3 && echo end)" end
exec 3<&-

exec 3>$dev 4>$dev
echo "$p1" >&3
echo "$p2" >&4
echo "$p3" >&3
exec 3>&- 4>&-
is "of two writers, the later open wins" "$(cat $dev)" "$s2"

: >$dev
exec 3>>$dev 4>>$dev
printf %s "${p1::40}" >&3
echo "$p2" >&4
echo "${p1:40}" >&3
exec 3>&- 4>&-
is "the text of two appenders does not mix" "$(cat $dev)" "$s2$nl$s1"

: >$dev
for puzzle in "$p1" "$p2" "$p3"; do
	repeat 200 "$puzzle" >>$dev &
done
wait
is "nor do their answers" "$(sort $dev | uniq -c | tr -s ' ')" \
	"$(printf ' 200 %s\n' "$s1" "$s2" "$s3" | sort)"

exec 3>$dev
printf '%s\n%s' "$p1" "$p2" >&3
exec 4>&3 3>&-
is "closing a duplicate does not end the last line" "$(cat $dev)" "$s1"
exec 4>&-
is "the final close does" "$(cat $dev)" "$s1$nl$s2"

done_testing
