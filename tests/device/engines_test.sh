#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each engine that the CPU has gives the same answers, and the default is one of them.
# test-kernels: default uml
. lib/sudoku.sh

flags=" $(grep -m 1 -E '^(flags|Features)' /proc/cpuinfo) "

has() {
	local flag

	for flag; do
		[[ $flags == *" $flag "* ]] || return
	done
}

# The runner sets WIDEST_ENGINE where it has chosen the CPU.
engines=(scalar)
if [[ $(uname -m) != i?86 && ${WIDEST_ENGINE-} != scalar ]]; then
	has avx2 bmi1 bmi2 popcnt && engines+=(avx2)
	has avx512f avx512bw avx512vl && engines+=(avx512)
	has asimd && engines+=(neon)
fi
[[ ${WIDEST_ENGINE-} ]] && is "the CPU is the one that was chosen" "${engines[-1]}" "$WIDEST_ENGINE"
reload engine=auto
like "the default is one that it has" "$(<$parameters/engine)" "$(tr ' ' '|' <<<"(${engines[*]})")"

for engine in scalar avx2 avx512 neon; do
	rmmod sudoku 2>/dev/null
	if [[ " ${engines[*]} " != *" $engine "* ]]; then
		fails "$engine: this CPU lacks it, so the load fails" insmod \
			insmod "$ko" engine=$engine
		like "$engine: and the log says so" "$(dmesg | grep sudoku: | tail -n 1)" ".*$engine.*"
		continue
	fi
	insmod "$ko" engine=$engine
	is "$engine: in use" "$(<$parameters/engine)" $engine
	is "$engine: a batch" "$(ask "${puzzles[@]}")" "$(lines "${solutions[@]}")"
	is "$engine: the smallest solution, or none" "$(ask "$many" "$empty" "$unsolvable")" \
		"$(lines "$many_smallest" "$empty_smallest" 'unsolvable: line 3')"
	is "$engine: a count" "$(ask "@count $many")" "$many_count"
done

done_testing
