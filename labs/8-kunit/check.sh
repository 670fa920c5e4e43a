#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Put a clash in each box.
# shellcheck source=tests/device/lib/sudoku.sh source-path=tests/device
. lib/sudoku.sh

for box in {0..8}; do
	row=$((3 * (box / 3))) column=$((3 * (box % 3)))
	at=$((row * 9 + column))
	cells="r$((row + 1))c$((column + 1)), r$((row + 2))c$((column + 2))"
	is "a clash in box $((box + 1)) is named" \
		"$(ask "${empty:0:at}5${empty:0:9}5${empty:at+11}")" \
		"invalid: line 1: 5 appears twice in box $((box + 1)) ($cells)"
done

done_testing
