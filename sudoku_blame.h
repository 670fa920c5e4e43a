/* SPDX-License-Identifier: GPL-2.0 */
/* Careful guesses, for a search that is stuck. */
#ifndef SUDOKU_BLAME_H
#define SUDOKU_BLAME_H

#include "engines/board.h"

/* Each constraint's share of the dead ends so far. */
struct sudoku_blame {
	u32 cell[SUDOKU_CELLS];
	u32 unit[SUDOKU_DIGITS][SUDOKU_UNITS];
};

void sudoku_blame_init(struct sudoku_blame *blame);
void sudoku_blame_add(struct sudoku_blame *blame, struct sudoku_candidates culprit);
struct sudoku_candidates sudoku_blame_choose(const struct sudoku_blame *blame,
					     const struct sudoku_board *board);

#endif /* SUDOKU_BLAME_H */
