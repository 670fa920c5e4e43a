#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The programs in examples/ build and do what they say.
# test-programs: examples/solve.c examples/batch.c
. lib/sudoku.sh

is "solve prints an answer for each argument" \
	"$(solve "$p1" "$unsolvable" "@count $many"; echo "status $?")" \
	"$(lines "$s1" 'unsolvable: line 2' "$many_count" 'status 0')"
is "solve says what is wrong, and goes on" "$(solve "${p1:1}" "$p2"; echo "status $?")" \
	"$(lines 'invalid: line 1: 80 cells, a puzzle has 81' "$s2" 'status 1')"

guesses='after [0-9]+ guesses'
like "batch prints a verdict for each argument" \
	"$(batch "$p1" "$many" "$unsolvable" "55${empty:2}"; echo "status $?")" \
	"$(lines "$s1 solved $guesses" {multiple,unsolvable,invalid}" $guesses" 'status 0')"
fails "batch refuses what is no puzzle" 'not 81 digits or dots' batch "${p1:1}x"

done_testing
