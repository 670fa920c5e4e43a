/* SPDX-License-Identifier: GPL-2.0 */
/* Careful guesses, for a search that is stuck. */
#ifndef SUDOKU_BLAME_H
#define SUDOKU_BLAME_H

#include "engines/board.h"

/* "This cell holds a digit", 81 times; "this unit holds this digit", 243 times. */
#define SUDOKU_CONSTRAINTS	(SUDOKU_CELLS + SUDOKU_DIGITS * SUDOKU_UNITS)

/**
 * struct sudoku_blame - which constraints have led to dead ends
 * @weight: each one's share of the blame
 * @bump: what the next dead end adds
 * @candidates: scratch: those of the board at hand
 * @options: scratch: how many of them can satisfy each constraint
 * @pressure: scratch: its weight divided by its options
 */
struct sudoku_blame {
	u32 weight[SUDOKU_CONSTRAINTS];
	u32 bump;
	struct sudoku_candidates candidates[SUDOKU_CELLS * SUDOKU_DIGITS];
	u8 options[SUDOKU_CONSTRAINTS];
	u32 pressure[SUDOKU_CONSTRAINTS];
};

void sudoku_blame_init(struct sudoku_blame *blame);
void sudoku_blame_add(struct sudoku_blame *blame, struct sudoku_candidates culprit);
struct sudoku_candidates sudoku_blame_choose(struct sudoku_blame *blame,
					     const struct sudoku_board *board);

#endif /* SUDOKU_BLAME_H */
