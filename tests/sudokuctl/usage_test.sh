#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The command line, and what happens without a device or a place to write.

# shellcheck source=tests/sudokuctl/lib.sh
. ./lib.sh

# refuses TEXT ARGUMENT...
refuses() {
	run "${@:2}"
	like "refuses: sudokuctl ${*:2}" "$status|$out|$err" "4\|\|sudokuctl: .*$1.*"
}

gives "--version is the module's" 0 "sudokuctl $(</sys/module/sudoku/version)" "" --version

refuses "no command"
refuses "unknown command 'slove'" slove
refuses "unrecognized option '--fast'" solve --fast
refuses "requires an argument" solve -j
refuses "--jobs takes a number from 0 to 256, not '257'" solve -j 257
refuses "--jobs takes a number" solve -j -1
refuses "--jobs takes a number" solve -j 2x
refuses "--limit takes a number from 1" count --limit 0
refuses "--seed takes a number" generate --seed 18446744073709551616
refuses "--number takes a number" generate --number=
refuses "unknown symmetry 'round'" generate --symmetry round
refuses "--limit is an option of count, not of solve" solve --limit 5
refuses "--seed is an option of generate, not of check" check --seed 5
refuses "generate takes only options" generate 5

dashes=${puzzle//0/-}
refuses "write -- before a puzzle" solve "$dashes"
gives "a puzzle after --" 0 "$solution" "" solve -- "$dashes"
gives "options before the command" 0 "$solution" "" -j 2 solve "$puzzle"

sudokuctl solve "$puzzle" >/dev/full 2>stderr
is "a full disk" "$?|$(<stderr)" "6|sudokuctl: cannot write the output: No space left on device"
sudokuctl solve "$puzzle" >&- 2>stderr
is "no standard output" "$?|$(<stderr)" "6|sudokuctl: cannot write the output: Bad file descriptor"
gives "no standard input" 4 "" "sudokuctl: (standard input): Bad file descriptor" solve <&-
is "a reader that leaves ends it" \
	"$(yes "$puzzle" | sudokuctl solve -j 2 | head -n 1)" "$solution"

is "an ordinary user" "$(sudo -u alice sudokuctl solve "$puzzle")" "$solution"
chmod 660 /dev/sudoku
err=$(sudo -u alice sudokuctl solve "$puzzle" 2>&1)
like "a device that is kept for a group" "$?|$err" "5\|.*Permission denied.*group.*"

rmmod sudoku
for command in solve count check generate; do
	run "$command" </dev/null
	like "$command with no device" "$status|$out|$err" "5\|\|.*modprobe sudoku.*make run.*"
done
run --help
like "--help needs no device" "$status|$err|$out" "0\|\|Usage: sudokuctl .*Exit status.*"

echo "$puzzle" >/dev/sudoku
run solve "$puzzle"
like "a file in the device's place" "$status|$err" "5\|.*ordinary file: remove it.*"
is "that file is not written to" "$(</dev/sudoku)" "$puzzle"
rm /dev/sudoku
modprobe sudoku

done_testing
