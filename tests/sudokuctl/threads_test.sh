#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# On any number of threads, the output is what the device says of the same input.
# test-cpus: 2
# test-packages: parallel
# test-timeout: 900

# shellcheck source=tests/sudokuctl/lib.sh
. ./lib.sh

sudokuctl generate -n 300 --seed 1 >lines.txt
mapfile -t puzzles <lines.txt

# Prints one random piece of input. Pieces run into each other, on purpose.
piece() {
	local pool=("$several" "$unsolvable" "$clash" "${puzzles[@]:RANDOM % 295:5}")
	local directives=(@smallest @any @unique @count @count=3 @all @all=2 @bogus
		"@format="{auto,auto,line,rows,spaced,boxed})
	local p=${pool[RANDOM % 8]} directive=${directives[RANDOM % 14]}

	case $((RANDOM % 16)) in
	0 | 1) rows "$p" ;;
	2) rows "$p" " " && echo ;;
	3) echo "Grid 0$((RANDOM % 9))" && rows "$p" , ;;
	4) echo "$directive" ;;
	5) echo "$directive $p" ;;
	6) echo "# $p" ;;
	7) echo "${p:RANDOM % 81}" ;;
	8) printf '%s\n' "${p:0:9}" "${p:9:9}" "" ;;
	9) printf '%s\r\n' "${p//0/.}" ;;
	10) echo "id7,$p,$solution" ;;
	*) echo "$p" ;;
	esac
}

# agrees NAME FILE...
agrees() {
	local threads

	device "${@:2}" >expected
	for threads in 1 2 7; do
		sudokuctl solve -j "$threads" "${@:2}" >got 2>"messages$threads"
		echo $? >>"messages$threads"
		same "$1, -j $threads" expected got
	done
	is "$1: the same messages" "$(cat messages2 messages7)" "$(cat messages1 messages1)"
}

RANDOM=1
for ((i = 0; i < 1000; i++)); do
	piece
done >mixed.txt
agrees "mixed forms and directives" mixed.txt
for kind in invalid unsolvable multiple total '\+-'; do
	check "its answers include $kind" grep -Eq "^$kind" expected
done

head -n 200 mixed.txt >part.txt
{ printf '\xff\xfe' && sed -z 's/./&\x00/g' part.txt; } >utf16.txt
device part.txt >expected
sudokuctl solve -j 2 utf16.txt >got 2>/dev/null
same "UTF-16" expected got

{ echo 2 && rows "$puzzle" && rows "$several"; } >counted.txt
{ echo "@count $puzzle" && rows "$puzzle" | head -n 5; } >cut.txt
printf '%03000d\n%s' 0 "$puzzle" >long.txt
agrees "each file starts afresh" counted.txt cut.txt counted.txt long.txt

for ((i = 0; i < 20; i++)); do
	cat lines.txt && echo "$unsolvable"
done >big.txt
agrees "several buffers of input" big.txt
sudokuctl check -j 0 <big.txt >got 2>/dev/null
same "check -j 0" expected got
sed '1s/^/@count=9 /' big.txt >counts.txt
device counts.txt >expected
sudokuctl count --limit 9 -j 3 big.txt >got
same "count -j 3" expected got

device lines.txt >expected
parallel --will-cite --pipe --keep-order --block 4k sudokuctl solve <lines.txt >got
same "parallel --pipe" expected got

# Streams COUNT puzzles through the coprocess, and prints its peak memory in KiB.
peak_after() {
	yes "$solution" | head -n "$1" >&"$input" &
	head -n "$1" <&"$output" | uniq -c >>streamed
	sed -n 's/^VmHWM:\s*\([0-9]*\).*/\1/p' "/proc/$pid/status"
}

mkfifo in out
sudokuctl solve -j 3 <in >out &
pid=$!
exec {input}>in {output}<out
first=$(peak_after 20000)
second=$(peak_after 200000)
is "a channel for each thread" "$(readlink /proc/$pid/fd/* | grep -cx /dev/sudoku)" 3
exec {input}>&- {output}<&-
wait "$pid"
is "a long stream is answered" "$(xargs <streamed)" "20000 $solution 200000 $solution"
check "16 MB more input take under 4 MB more memory" test $((second - first)) -lt 4096

# The sheet leaves less room than one batch of answers takes.
reload user_limit_mb=1
yes "$solution" | head -n 11500 >/dev/sudoku
is "threads share a tight limit" \
	"$(yes "$solution" | head -n 50000 | sudokuctl solve -j 8 2>&1 | uniq -c | xargs)" \
	"50000 $solution"
run solve -j 2 "$puzzle" "@all=20000 $empty" "$puzzle"
like "a list beyond the limit" "$status|$out|$err" "6\|$solution\|.*limit on held answers.*"

done_testing
