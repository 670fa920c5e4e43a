#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# generate. qqwing is the second opinion, since the device made the puzzles.
# test-cpus: 2
# test-packages: qqwing
# test-timeout: 900

# shellcheck source=tests/sudokuctl/lib.sh
. ./lib.sh

# What seed 1 gives is a promise to users: these sums must never change.
declare -A sums=(
	[none]=3706065868
	[rotate180]=2928066929
	[rotate90]=2732804227
	[mirror]=1914486069
	[flip]=1445241706
	[diagonal]=3173662562
)
# Where each symmetry takes row r and column c.
declare -A images=(
	[none]="r * 9 + c"
	[rotate180]="(8 - r) * 9 + 8 - c"
	[rotate90]="c * 9 + 8 - r"
	[mirror]="r * 9 + 8 - c"
	[flip]="(8 - r) * 9 + c"
	[diagonal]="c * 9 + r"
)

# Prints each puzzle once without each of its givens.
lesser_puzzles() {
	awk '{ for (i = 1; i <= 81; i++) if (substr($0, i, 1) != "0")
		print substr($0, 1, i - 1) "0" substr($0, i + 1) }'
}

# Prints the number of givens whose image is a blank.
count_asymmetries() {
	awk "{ for (r = 0; r < 9; r++) for (c = 0; c < 9; c++)
		n += substr(\$0, r * 9 + c + 1, 1) != \"0\" && substr(\$0, $1 + 1, 1) == \"0\" }
		END { print n }"
}

second_opinion() {
	qqwing --solve --count-solutions --nosolution | sort | uniq -c | xargs
}

for symmetry in "${!sums[@]}"; do
	sudokuctl generate -n 5 --seed 1 --symmetry "$symmetry" >made.txt
	is "$symmetry: the promised puzzles" "$(cksum <made.txt)" "${sums[$symmetry]} 410"
	is "$symmetry: symmetric" "$(count_asymmetries "${images[$symmetry]}" <made.txt)" 0
	is "$symmetry: one solution" "$(second_opinion <made.txt)" \
		"5 The solution to the puzzle is unique."
	is "$symmetry: minimal" \
		"$(lesser_puzzles <made.txt | sudokuctl count --limit 2 | sort -u)" 2+
done

sudokuctl generate -n 200 --seed 1 >200.txt
is "200 different puzzles" "$(sort -u 200.txt | grep -Ecx '[0-9]{81}')" 200
is "qqwing finds one minimal" \
	"$(head -n 1 200.txt | lesser_puzzles | qqwing --solve --count-solutions --nosolution |
		sed 's/[0-9]\+/N/' | sort -u)" "There are N solutions to the puzzle."
is "fewer are a prefix of more" "$(sudokuctl generate -n 37 --seed 1)" "$(head -n 37 200.txt)"
sudokuctl generate -n 200 --seed 1 -j 3 >got
same "threads change nothing" 200.txt got
is "nor where drafts are dropped" \
	"$(sudokuctl generate -n 5 --seed 1 -j 3 --symmetry rotate180 | cksum)" "${sums[rotate180]} 410"
is "the next seed shares no puzzle" \
	"$(sudokuctl generate -n 200 --seed 2 | sort -u - 200.txt | wc -l)" 400
is "without a seed, runs differ" \
	"$({ sudokuctl generate && sudokuctl generate; } | sort -u | wc -l)" 2
gives "-n 0" 0 "" "" generate -n 0

rmmod sudoku
for engine in scalar avx2 avx512 neon; do
	if modprobe sudoku engine=$engine 2>/dev/null; then
		sudokuctl generate -n 200 --seed 1 >got
		same "the same puzzles on $engine" 200.txt got
		rmmod sudoku
	else
		skip "the same puzzles on $engine" "this CPU lacks it"
	fi
done

modprobe sudoku max_guesses=1
gives "out of budget" 3 "" "sudokuctl: the device gave up: raise its max_guesses parameter" \
	generate --seed 1

done_testing
