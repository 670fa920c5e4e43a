#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The tracepoints and the counters tell the same story as the answers.
# test-kernels: default uml
. lib/sudoku.sh

tracing=/sys/kernel/tracing
counters=/sys/kernel/debug/sudoku

# counters NAME...
counters() {
	local name values=()

	for name; do
		values+=("$(<"$counters/$name")")
	done
	echo "${values[*]}"
}

# events [PATTERN]: the trace's lines, from the event's name on.
events() {
	grep -o "sudoku_${1-}.*" $tracing/trace
}

# traced LINE...: write to the device with an empty trace buffer.
traced() {
	: >$tracing/trace
	ask "$@" >/dev/null
}

is "the counters start at zero" \
	"$(counters puzzles solved unsolvable multiple gave_up invalid guesses deepest_stack bytes_held)" \
	"0 0 0 0 0 0 0 0 0"
fails "only root reads them" "Permission denied" as alice "cat $counters/puzzles"

traced "$p1"
is "no event is recorded while they are off" "$(events)" ""

reload
echo 1 >$tracing/events/sudoku/enable
traced "@any $p1"
is "a search starts with its givens" "$(events | head -n 1)" "sudoku_puzzle: mode=any givens=$p1"
like "it shows its solution" "$(events solution)" "sudoku_solution: depth=[0-9]+ board=$s1"
like "and ends with its verdict" "$(events | tail -n 1)" \
	"sudoku_verdict: status=solved count=1 guesses=[0-9]+ frames=[0-9]+"
before=$(counters guesses)

traced "@all $many"
guesses=$(events guess | wc -l)
deepest=$(events guess | cut -d ' ' -f 2 | cut -d = -f 2 | sort -n | tail -n 1)
is "the verdict counts the guess events" "$(events verdict)" \
	"sudoku_verdict: status=solved count=$many_count guesses=$guesses frames=$((deepest + 2))"
is "each solution is an event" "$(events solution | cut -d = -f 3 | sort -u | wc -l)" "$many_count"
is "so does the counter" "$(counters guesses)" $((before + guesses))
is "deepest_stack is the most frames in use" "$(counters deepest_stack)" $((deepest + 2))

# Follow the search with a stack of our own.
stack=() wrong='' backtracks=0
while read -r event depth row column digit board; do
	depth=${depth#*=} board=${board#*=} cell=$(((${row#*=} - 1) * 9 + ${column#*=} - 1))
	if [[ $event == sudoku_guess: ]]; then
		stack[depth]="$cell $digit $board"
		[[ ${board:cell:1} == . ]] || wrong+="a guess in the known cell $cell$nl"
	else
		((++backtracks))
		[[ ${stack[depth]} == "$cell $digit $board" ]] || wrong+="no guess $digit in $cell$nl"
		stack[depth]=
	fi
done < <(events '\(guess\|backtrack\)')
is "a guess is in an open cell, and a backtrack undoes its frame's guess" "$wrong" ""
check "there is a backtrack between any two solutions" test $backtracks -ge $((many_count - 1))

reload max_guesses=20
echo 1 >$tracing/events/sudoku/enable
traced "$s1" "$unsolvable" "55${empty:2}" "${p1:1}" "@unique ${s1//[12]/.}" "@count $empty"
is "each verdict has its name" "$(events verdict | cut -d ' ' -f 2)" \
	"$(lines status={solved,unsolvable,invalid,multiple,gave-up})"
is "and its counter, where bad text is invalid too" \
	"$(counters puzzles solved unsolvable multiple gave_up invalid)" "6 1 1 1 1 2"
echo 0 >$tracing/events/sudoku/enable

repeat 60 "$s1" >$dev
is "bytes_held counts whole blocks" "$(counters bytes_held)" 8192
: >$dev
is "and falls when they are freed" "$(counters bytes_held)" 0

done_testing
