// SPDX-License-Identifier: GPL-2.0
/*
 * The textbook solver: try each digit in the next blank, row by row, and recurse.
 * make textbook measures it. It reads 81 cells a line, and prints its guesses,
 * its deepest nesting and its answer.
 */

#ifdef __KERNEL__
#include <linux/module.h>
#else
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#define noinline __attribute__((noinline))
#endif

struct textbook {
	char grid[82];
	bool in_row[9][9], in_column[9][9], in_box[9][9];
	unsigned long guesses, budget;
	int deepest;
};

bool solve(struct textbook *t, int cell, int depth);

static void mark(struct textbook *t, int cell, int digit, bool used)
{
	t->in_row[cell / 9][digit] = used;
	t->in_column[cell % 9][digit] = used;
	t->in_box[cell / 27 * 3 + cell % 9 / 3][digit] = used;
	t->grid[cell] = used ? '1' + digit : '.';
}

static bool fits(const struct textbook *t, int cell, int digit)
{
	return !t->in_row[cell / 9][digit] && !t->in_column[cell % 9][digit] &&
	       !t->in_box[cell / 27 * 3 + cell % 9 / 3][digit];
}

/* Not inlined into itself, so that one level is one frame. */
noinline bool solve(struct textbook *t, int cell, int depth)
{
	if (depth > t->deepest)
		t->deepest = depth;
	while (cell < 81 && t->grid[cell] != '.')
		cell++;
	if (cell == 81)
		return true;

	for (int digit = 0; digit < 9 && t->guesses < t->budget; digit++) {
		if (!fits(t, cell, digit))
			continue;
		t->guesses++;
		mark(t, cell, digit, true);
		if (solve(t, cell + 1, depth + 1))
			return true;
		mark(t, cell, digit, false);
	}
	return false;
}

#ifdef __KERNEL__
MODULE_DESCRIPTION("Recursive backtracking, compiled only to be measured");
MODULE_LICENSE("GPL");
#else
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
#endif
