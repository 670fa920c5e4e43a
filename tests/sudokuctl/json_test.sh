#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# --json
# test-packages: jq

# shellcheck source=tests/sudokuctl/lib.sh
. ./lib.sh

# object NAME MEMBERS ARGUMENT...: the members that follow the file and the line.
object() {
	run --json "${@:3}"
	is "$1" "$out" "{\"file\":\"(argument 1)\",\"line\":1,${2//\'/\"}}"
}

object "one solution" "'puzzle':'$puzzle','status':'solved','solution':'$solution','unique':true" \
	solve "${puzzle//0/.}"
object "several" \
	"'puzzle':'$several','status':'solved','solution':'$several_smallest','unique':false" \
	solve "$several"
object "@any does not know" "'puzzle':'$puzzle','status':'solved','solution':'$solution'" \
	solve "@any $puzzle"
object "none" "'puzzle':'$unsolvable','status':'unsolvable'" solve "$unsolvable"
object "check" "'puzzle':'$several','status':'multiple'" check "$several"
object "a clash" \
	"'puzzle':'$clash','status':'invalid','reason':'5 appears twice in row 1 (r1c1, r1c2)'" \
	solve "$clash"
object "no puzzle" "'status':'invalid','reason':'80 cells, a puzzle has 81'" solve "${puzzle:1}"
object "a count" "'puzzle':'$several','status':'solved','count':$several_count,'exact':true" \
	count "$several"
object "a count at its limit" "'puzzle':'$empty','status':'solved','count':7,'exact':false" \
	count --limit 7 "$empty"
object "a count of 0" "'puzzle':'$unsolvable','status':'unsolvable','count':0,'exact':true" \
	count "$unsolvable"

echo "@all $several" >all.txt
is "@all" "$(sudokuctl solve --json all.txt | jq -r '.solutions[], "total: \(.count)"')" \
	"$(device all.txt)"

{ echo "# two" && rows "$puzzle" && echo && rows "$puzzle" " "; } >grids.txt
is "a line for each grid" \
	"$(sudokuctl solve --json -j 2 grids.txt | jq -Rr 'fromjson | "\(.line) \(.solution)"')" \
	"2 $solution"$'\n'"12 $solution"

name=$'a "b"\\\t\n\xc3\xa9\xf0\x9f\x99\x82'
echo "$puzzle" >"$name"
is "an awkward file name" "$(sudokuctl solve --json "$name" | jq -r .file)" "$name"
name=$'\xff\xc0\xaf\xed\xa0\x80\xe2'
echo "$puzzle" >"$name"
like "a file name that is not UTF-8" "$(sudokuctl solve --json "$name")" \
	'\{"file":"(\\ufffd){7}",.*'

is "generate" "$(sudokuctl generate --json --seed 1 | jq -r '.puzzle, .solution')" \
	"$puzzle"$'\n'"$solution"

reload max_guesses=5
object "gave up" "'puzzle':'$empty','status':'gave-up','reason':'no verdict after 5 guesses'" \
	solve "$empty"

done_testing
