#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What a terminal shows.
# test-packages: bsdutils libc-bin

# shellcheck source=tests/sudokuctl/lib.sh
. ./lib.sh

export TERM=xterm LANG=C.UTF-8

# at_terminal COMMAND: prints what the terminal gets, with plain newlines.
at_terminal() {
	SHELL=/bin/bash script --quiet --command "$1" /dev/null | sed 's/\r$//'
}

plain=$(at_terminal "NO_COLOR=1 LANG=C sudokuctl solve $puzzle")
is "NO_COLOR: givens in brackets" "$plain" "(argument 1):1
+---------+---------+---------+
| 9 [6] 4 | 2  1  7 | 5 [8] 3 |
| 1  8  3 |[4] 5 [9]| 7  2 [6]|
|[7] 2 [5]| 6  3  8 |[4] 1  9 |
+---------+---------+---------+
| 5  1 [2]|[7][9] 6 | 8  3 [4]|
| 4  3  6 | 1  8  5 | 9  7  2 |
|[8] 9  7 | 3  4 [2]|[1][6][5]|
+---------+---------+---------+
|[3] 7  1 | 5 [2] 4 | 6  9  8 |
| 2 [5] 8 |[9] 6  1 | 3  4  7 |
|[6] 4 [9]|[8][7][3]| 2  5  1 |
+---------+---------+---------+"
is "TERM=dumb" "$(at_terminal "TERM=dumb LANG=C sudokuctl solve $puzzle")" "$plain"

coloured=$(at_terminal "LANG=C sudokuctl solve $puzzle")
is "colour: givens bold, the rest cyan" \
	"$(sed -E 's/ \x1b\[1m(.)\x1b\[0m /[\1]/g; s/\x1b\[36m(.)\x1b\[0m/\1/g' <<<"$coloured")" "$plain"
is "colour: every cell has it" "$(grep -o $'\e\\[0m' <<<"$coloured" | wc -l)" 81
is "an empty NO_COLOR does not count" \
	"$(at_terminal "NO_COLOR= LANG=C sudokuctl solve $puzzle")" "$coloured"
drawn=$(at_terminal "NO_COLOR=1 sudokuctl solve $puzzle")
is "UTF-8 has line drawing" "$(sed 's/─/-/g; s/│/|/g; s/[┌┬┐├┼┤└┴┘]/+/g' <<<"$drawn")" "$plain"
is "its joints" "$(grep -o '[┌┬┐├┼┤└┴┘]' <<<"$drawn" | tr -d '\n')" "┌┬┬┐├┼┼┤├┼┼┤└┴┴┘"

is "a failure shows once" "$(at_terminal "sudokuctl check -q $several")" \
	"sudokuctl: (argument 1):1: several solutions"
is "a count" "$(at_terminal "sudokuctl count $several")" "$several_count"
is "generate keeps to lines" "$(at_terminal "sudokuctl generate -q --seed 1")" "$puzzle"
is "a pipe is not a terminal" "$(at_terminal "sudokuctl solve -q $puzzle | cat")" "$solution"
is "--json is the same there" "$(at_terminal "sudokuctl solve -q --json $puzzle")" \
	"$(sudokuctl solve --json "$puzzle")"

# The work is long because its input is, whatever the speed of the machine.
slowly="{ echo $puzzle; sleep 5; echo $unsolvable; } |"
message="sudokuctl: \(standard input\):2: no solution"
at_terminal "$slowly sudokuctl solve >got" >usual &
at_terminal "$slowly sudokuctl solve -q >/dev/null" >quiet &
eval "$slowly sudokuctl solve 2>log >/dev/null"
wait
like "a stream shows a count, which makes way for a message" "$(<usual)" \
	$'(\r[01] done)*\r1 done\r {6}\r'"$message"$'(\n(\r[12] done)+\r {6})?'
is "none of it is in the output" "$(<got)" "$solution"$'\n'"unsolvable: line 2"
like "--quiet shows none" "$(<quiet)" "$message"
like "nor does a log" "$(<log)" "$message"

# The second puzzle takes many minutes, so the bar stops halfway until we end it.
echo 4000000000 >/sys/module/sudoku/parameters/max_guesses
printf '%s\n' "$puzzle" "$empty" >two.txt
script --quiet --flush --command \
	"echo \$\$ >pid; exec sudokuctl count --limit 1000000000000 two.txt >got" screen >/dev/null &
for ((i = 0; i < 100; i++)); do
	grep -qs "1 done" screen && break
	sleep 1
done
kill "$(<pid)"
wait
like "a file shows a bar" "$(<screen)" '.*\[#{15}-{15}\]  50%  1 done.*'

done_testing
