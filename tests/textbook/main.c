// SPDX-License-Identifier: GPL-2.0
/*
 * Runs the textbook solver for make textbook, within the budget in its argument.
 * For each line of 81 cells it prints the guesses, the deepest nesting and the answer.
 */

#include <stdio.h>
#include <stdlib.h>

#include "textbook.h"

int main(int argc, char **argv)
{
	char line[82];

	while (argc == 2 && scanf("%81s", line) == 1) {
		struct textbook t = { .budget = strtoul(argv[1], NULL, 10) };
		bool solved;

		for (int cell = 0; cell < 81; cell++) {
			t.grid[cell] = '.';
			if (line[cell] >= '1' && line[cell] <= '9')
				mark(&t, cell, line[cell] - '1', true);
		}
		solved = solve(&t, 0, 1);
		printf("%lu %d %s\n", t.guesses, t.deepest,
		       solved ? t.grid : t.guesses < t.budget ? "unsolvable" : "gave-up");
	}
	return argc != 2;
}
