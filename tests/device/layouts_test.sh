#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# A solution takes the layout of its puzzle. KUnit covers the reader in depth.
. lib/sudoku.sh

is "dots for blanks" "$(ask "$p1")" "$s1"
is "zeros for blanks" "$(ask "${p1//./0}")" "$s1"
is "a full grid is its own solution" "$(ask "$s1")" "$s1"
is "nine packed rows" "$(ask "$(rows "${p1//./0}")")" "$(rows "$s1")"
is "nine spaced rows" "$(ask "$(rows "${p1//./0}" ' ')")" "$(rows "$s1" ' ')"
is "any other grid comes back spaced" "$(ask "$(rows "$p1" ,)")" "$(rows "$s1" ' ')"
is "a blank line stands before each grid but the first" \
	"$(ask "$(rows "$p1")" "$(rows "$p2" ' ')")" "$(rows "$s1")$nl$nl$(rows "$s2" ' ')"
is "comments, titles and blank lines" \
	"$(ask '# one' '' "$p1" '% two' '// three' 'Grid 02' "$p2 # four")" "$s1$nl$s2"
is "CRLF" "$(ask "$p1"$'\r' "$p2"$'\r')" "$s1$nl$s2"

put "$(rows "$p1")"
add "$(rows "$p2")"
is "a grid that >> adds has its blank line too" "$(cat $dev)" "$(rows "$s1")$nl$nl$(rows "$s2")"

rows "$p1" ' ' | sed 's/$/\r/' | dd of=$dev bs=1 status=none
is "a grid with CRLF, a byte at a time" "$(cat $dev)" "$(rows "$s1" ' ')"

done_testing
