#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# solve, count and check: operands, answers, messages and exit codes.

# shellcheck source=tests/sudokuctl/lib.sh
. ./lib.sh

arg="sudokuctl: (argument 1):1:"
warning="warning: several solutions, of which this is the smallest"
twice="5 appears twice in row 1 (r1c1, r1c2)"

gives "solve" 0 "$solution" "" solve "$puzzle"
gives "solve warns of several" 0 "$several_smallest" "$arg $warning" solve "$several"
gives "solve --quiet does not" 0 "$several_smallest" "" solve --quiet "$several"
gives "solve with none" 2 "unsolvable: line 1" "$arg no solution" solve "$unsolvable"
gives "solve with a clash" 4 "invalid: line 1: $twice" "$arg invalid: $twice" solve "$clash"

gives "check" 0 "$solution" "" check "$puzzle"
gives "check with several" 1 "multiple: line 1" "$arg several solutions" check "$several"
gives "check with none" 2 "unsolvable: line 1" "$arg no solution" check "$unsolvable"
gives "check overrules directives" 1 "multiple: line 1" "$arg several solutions" \
	check "@all $several"

gives "count" 0 "1"$'\n'"$several_count" "" count "$puzzle" "$several"
gives "count with none" 2 0 "" count "$unsolvable"
gives "count --limit" 0 500+ "" count --limit 500 "$empty"
gives "count with the highest limit" 0 1 "" count --limit 18446744073709551615 "$puzzle"
gives "count overrules directives" 0 "$several_count" "" count "@all=2 $several"

short="80 cells, a puzzle has 81"
gives "a mistyped puzzle" 4 "invalid: line 1: $short" "$arg invalid: $short" solve "${puzzle:1}"
gives "a grid as an argument" 0 "$(rows "$solution")" "" solve "$(rows "${puzzle//0/_}")"
gives "standard input" 0 "$solution" "" solve < <(printf %s "$puzzle")
echo "$several" >"$puzzle"
gives "a file comes before a puzzle" 0 "$several_count" "" count "$puzzle"
rm "$puzzle"

printf '%s\n' "# three" "$puzzle" "" "$unsolvable" "$several" >a.txt
printf '%s\n' "$several" "$clash" >b.txt
is "messages have their file, line and place" \
	"$(sudokuctl solve a.txt missing.txt . - b.txt "$unsolvable" <<<"$several" 2>&1; echo $?)" \
	"$solution
unsolvable: line 4
sudokuctl: a.txt:4: no solution
$several_smallest
sudokuctl: a.txt:5: $warning
sudokuctl: missing.txt: No such file or directory
sudokuctl: .: Is a directory
$several_smallest
sudokuctl: (standard input):1: $warning
$several_smallest
sudokuctl: b.txt:1: $warning
invalid: line 2: $twice
sudokuctl: b.txt:2: invalid: $twice
unsolvable: line 1
sudokuctl: (argument 6):1: no solution
4"
run check a.txt
is "the highest exit code counts" "$status" 2
gives "an empty file" 4 "" "sudokuctl: /dev/null: holds no puzzle" check /dev/null

# Written and read in turn, as by a program that waits for each answer.
coproc sudokuctl solve -j 2 -q
pid=$! input=${COPROC[1]} answers=
for question in "$puzzle" "$several"; do
	echo "$question" >&"$input"
	read -r -t 100 answer <&"${COPROC[0]}"
	answers+=$answer
done
exec {input}>&-
wait "$pid"
is "an answer does not wait for more input" "$answers" "$solution$several_smallest"

echo "$puzzle" >/dev/sudoku
run solve "$several"
is "the user's sheet is left alone" "$(cat /dev/sudoku)" "$solution"

reload max_guesses=5
spent="no verdict after 5 guesses"
for command in solve count check; do
	gives "$command out of budget" 3 "gave-up: line 1: $spent" "$arg gave up: $spent" \
		"$command" "$empty"
done

done_testing
