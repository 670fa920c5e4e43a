# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# shellcheck disable=SC2034 # the tests use these variables
# What the tests of sudokuctl share. They run in $TMPDIR.

# shellcheck source=tests/device/lib/tap.sh
. ../device/lib/tap.sh
cd "$TMPDIR" || exit

puzzle=060000080000409006705000400002790004000000000800002165300020000050900000609873000
solution=964217583183459726725638419512796834436185972897342165371524698258961347649873251
several=000000080000409006705000400002790004000000000800002165300020000050900000609873000
several_smallest=924617583183459726765238419512796834436185972897342165371524698258961347649873251
several_count=22
unsolvable=160000080000409006705000400002790004000000000800002165300020000050900000609873000
clash=55$(printf '%079d' 0)
empty=$(printf '%081d' 0)

# run ARGUMENT...: runs sudokuctl, and sets out, err and status.
run() {
	sudokuctl "$@" >stdout 2>stderr
	status=$?
	out=$(<stdout) err=$(<stderr)
}

# gives NAME STATUS OUT ERR ARGUMENT...
gives() {
	run "${@:5}"
	is "$1" "$status|$out|$err" "$2|$3|$4"
}

# same NAME FILE FILE: they hold the same bytes, and some.
same() {
	if [[ -s $2 ]] && cmp -s "$2" "$3"; then
		pass "$1"
	else
		fail "$1" "$(wc -c "$2" "$3")" "$(diff "$2" "$3")"
	fi
}

# device FILE...: the device's own answers.
device() {
	local file

	: >/dev/sudoku
	for file; do
		cat "$file" >>/dev/sudoku
	done
	sed 's/; try sudokuctl solve$//' /dev/sudoku
}

# rows PUZZLE [SEPARATOR]
rows() {
	local row cell

	for ((row = 0; row < 81; row += 9)); do
		for ((cell = row; cell < row + 8; cell++)); do
			printf %s "${1:cell:1}${2-}"
		done
		echo "${1:cell:1}"
	done
}

# reload [PARAMETER...]: with the engine that the runner chose
reload() {
	rmmod sudoku && modprobe sudoku engine="$(</run/engine)" "$@"
}
