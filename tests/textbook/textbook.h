/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TEXTBOOK_H
#define TEXTBOOK_H

#ifdef __KERNEL__
#include <linux/module.h>
#else
#include <stdbool.h>
#endif

struct textbook {
	char grid[82];
	bool in_row[9][9], in_column[9][9], in_box[9][9];
	unsigned long guesses, budget;
	int deepest;
};

void mark(struct textbook *t, int cell, int digit, bool used);
bool solve(struct textbook *t, int cell, int depth);

#endif /* TEXTBOOK_H */
