# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the variables are for the tests
# Puzzles with known answers, and shorthand for using the device.
. lib/tap.sh

dev=/dev/sudoku
ko=${SUDOKU_KO:-/work/sudoku.ko}
parameters=/sys/module/sudoku/parameters
nl=$'\n'

EINVAL='Invalid argument'
ENODATA='No data available'
ENOSPC='No space left on device'

puzzles=() solutions=()
while read -r puzzle solution; do
	[[ $puzzle == '#' ]] || puzzles+=("$puzzle") solutions+=("$solution")
done <lib/puzzles.txt
p1=${puzzles[0]} p2=${puzzles[1]} p3=${puzzles[2]}
s1=${solutions[0]} s2=${solutions[1]} s3=${solutions[2]}

# The counts and the smallest solutions are a plain row-by-row backtracker's.
many=.....6...1...4.6..7..82....85..3.2...6.........4..516.....6...4..7...38.4......7.
many_count=266
many_smallest=243156798185947623796823451851639247962471835374285169538762914617594382429318576
empty=${p1//?/.}
empty_smallest=123456789456789123789123456214365897365897214897214365531642978642978531978531642

# No givens clash, but the last cell of row 1 needs the 9 that is below it.
unsolvable=12345678.........9${empty:18}

lines() {
	printf '%s\n' "$@"
}

# put LINE..., add LINE...: write to a new sheet, or to the current one.
put() {
	lines "$@" >$dev
}

add() {
	lines "$@" >>$dev
}

# ask LINE...: print the answers, even if a write fails.
ask() {
	local line

	for line; do
		printf '%s\n' "$line"
	done >$dev 2>/dev/null
	cat $dev
}

# rows CELLS [SEPARATOR]: print 81 cells as nine rows.
rows() {
	local cell

	for ((cell = 0; cell < 81; cell++)); do
		printf %s "${1:cell:1}"
		if ((cell % 9 == 8)); then echo; else printf %s "${2-}"; fi
	done
}

# repeat COUNT LINE...: print that many lines, going round the given ones.
repeat() {
	yes "$(lines "${@:2}")" | head -n "$1"
}

# as USER SCRIPT: by number, so that the system needs no such accounts.
as() {
	local -A ids=([root]=0 [alice]=1000 [bob]=1001)

	chroot --userspec="${ids[$1]:?no such user}:${ids[$1]}" --groups= --skip-chdir / bash -c "$2"
}

reload() {
	local engine

	# The runner's choice, so that a test stays on one engine.
	[[ -e /run/engine ]] && engine=$(</run/engine)
	rmmod sudoku && insmod "$ko" engine="${engine:-auto}" "$@"
}
