/* SPDX-License-Identifier: GPL-2.0 */
/* Part of stage 6: which of nine or ten lines are the rows of a grid. */
#ifndef SUDOKU_DOUBT_H
#define SUDOKU_DOUBT_H

#include "rows.h"

/* All zeros is to wait for a tenth row. */
struct sudoku_choice {
	u8 answer;	/* so many rows from the top are a grid, or what is left of one */
	u8 ambiguity;	/* a cause, if those to drop could as well be rows */
	u16 drop;	/* the set of those that are no rows */
};

struct sudoku_choice sudoku_doubt_choose(const struct sudoku_rows *rows);

#endif /* SUDOKU_DOUBT_H */
