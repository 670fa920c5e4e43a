#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Watch the reads of a cat, but stop it after four lines.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

put "$p1"
strace -o "$TMPDIR/calls" -e trace=read -P $dev -s 20 cat $dev | head -n 4 >"$TMPDIR/text"
head -n 4 "$TMPDIR/calls"
is "cat gets the answer once, and then end of file" "$(cat "$TMPDIR/text")" "$s1"

is "a short read goes on where the last one ended" \
	"$(dd if=$dev bs=10 count=20 status=none)" "$s1"

done_testing
