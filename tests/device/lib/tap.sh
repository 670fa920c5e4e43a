# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Checks that print TAP. A test sources this file and ends with done_testing.

tap_count=0 tap_status=0

pass() {
	echo "ok $((++tap_count)) - $1"
}

# fail NAME [NOTE...]
fail() {
	echo "not ok $((++tap_count)) - $1"
	tap_status=1
	shift
	printf '%s\n' "$@" | head -n 40 | sed 's/^/# /'
}

# skip NAME REASON
skip() {
	pass "$1 # SKIP $2"
}

# check NAME COMMAND...: the command succeeds.
check() {
	if "${@:2}"; then
		pass "$1"
	else
		fail "$1" "status $? from: ${*:2}"
	fi
}

# is NAME ACTUAL EXPECTED
is() {
	if [[ $2 == "$3" ]]; then
		pass "$1"
	else
		fail "$1" "expected:" "$3" "got:" "$2"
	fi
}

# like NAME ACTUAL PATTERN: all of it matches an extended regular expression.
like() {
	if [[ $2 =~ ^($3)$ ]]; then
		pass "$1"
	else
		fail "$1" "expected a match of:" "$3" "got:" "$2"
	fi
}

# fails NAME TEXT COMMAND...: the command fails, and says TEXT on standard error.
fails() {
	if "${@:3}" >/dev/null 2>"$TMPDIR/stderr"; then
		fail "$1" "it succeeded: ${*:3}"
	elif [[ $(<"$TMPDIR/stderr") == *"$2"* ]]; then
		pass "$1"
	else
		fail "$1" "expected: $2" "got:" "$(<"$TMPDIR/stderr")"
	fi
}

done_testing() {
	echo "1..$tap_count"
	return $tap_status
}
