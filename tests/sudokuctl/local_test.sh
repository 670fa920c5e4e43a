#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# --local gives what the device gives. The Python tests have the rest, on the host.

# shellcheck source=tests/sudokuctl/lib.sh
. ./lib.sh

{
	printf '%s\n' "$puzzle" "$several" "$unsolvable" "$clash" "${puzzle:1}" "@all=5 $several"
	printf '%s\n' "@any $puzzle" "@count=7 $empty" "@unique $several" "@format=boxed" "$empty"
	rows "$puzzle" " "
} >mixed.txt
# As a spreadsheet saves "Unicode text".
table=$'id\tPuzzle\r\n#1\t'$puzzle$'\r\n#2\t\r\n'
{
	printf '\xff\xfe'
	for ((i = 0; i < ${#table}; i++)); do printf '%s\0' "${table:i:1}"; done
} >wide.txt

commands=(
	"solve mixed.txt" "solve --json -j 2 mixed.txt" "count --limit 50 mixed.txt" "check mixed.txt"
	"generate -n 5 --seed 3" "generate -n 3 --seed 3 --symmetry mirror --json"
	"generate -n 5 --seed 3 --symmetry rotate90 --minimal groups" "solve wide.txt"
)
expected=()
for command in "${commands[@]}"; do
	read -ra words <<<"$command"
	run "${words[@]}"
	expected+=("$status|$out|$err")
done
is "a table in UTF-16" "$out" "$solution"$'\n'"invalid: line 3: the puzzle is empty"

# Root fills the total, and alice holds nothing.
reload total_limit_mb=1 user_limit_mb=2
yes "$solution" | head -n 20000 >/dev/sudoku 2>/dev/null
is "an answer that is no list needs no room" "$(sudo -u alice sudokuctl solve "$puzzle")" "$solution"
err=$(sudo -u alice sudokuctl solve "@all $puzzle" 2>&1)
like "at the total limit, others hold the answers" "$?|$err" "6\|[^:]*:[^:]*:[^:]*Other users.*--local.*"
run solve "@all $puzzle"
like "the user who holds them is told to free them" "$status|$err" "6\|.*Free your sheet.*"

rmmod sudoku
for i in "${!commands[@]}"; do
	read -ra words <<<"${commands[i]}"
	run --local "${words[@]}"
	is "--local ${commands[i]}" "$status|$out|$err" "${expected[i]}"
done
run solve "$puzzle"
like "with no device, the flag is named" "$status|$err" "5\|.*--local.*"
gives "rate needs no device" 0 "5.0+ diabolical chain" "" rate "$puzzle"
modprobe sudoku

done_testing
