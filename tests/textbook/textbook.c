// SPDX-License-Identifier: GPL-2.0
/* The textbook solver: try each digit in the next blank, row by row, and recurse. */

#include "textbook.h"

void mark(struct textbook *t, int cell, int digit, bool used)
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

bool solve(struct textbook *t, int cell, int depth)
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
#endif
