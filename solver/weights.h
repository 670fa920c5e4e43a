/* SPDX-License-Identifier: GPL-2.0 */
/* Careful guesses, for a search that is stuck. */
#ifndef SUDOKU_WEIGHTS_H
#define SUDOKU_WEIGHTS_H

#include "solver/engines/board.h"

/* "This cell holds a digit", 81 times; "this unit holds this digit", 243 times. */
#define SUDOKU_CONSTRAINTS	(SUDOKU_CELLS + SUDOKU_DIGITS * SUDOKU_UNITS)

/**
 * struct sudoku_weights - which constraints have led to dead ends
 * @weight: how many dead ends each has had a part in; recent ones count for more
 * @bump: what the next dead end adds
 * @options: scratch: how many candidates of the board at hand can satisfy each constraint
 * @pressure: scratch: its weight divided by its options
 */
struct sudoku_weights {
	u32 weight[SUDOKU_CONSTRAINTS];
	u32 bump;
	u8 options[SUDOKU_CONSTRAINTS];
	u32 pressure[SUDOKU_CONSTRAINTS];
};

void sudoku_weights_init(struct sudoku_weights *weights);
void sudoku_weights_add(struct sudoku_weights *weights, struct sudoku_candidates culprit,
			const u32 *cells);
struct sudoku_candidates sudoku_weights_choose(struct sudoku_weights *weights,
					       const struct sudoku_frame *frame);

#endif /* SUDOKU_WEIGHTS_H */
