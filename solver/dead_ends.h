/* SPDX-License-Identifier: GPL-2.0 */
/* Where a search has run into dead ends, so that it can guess there next. */
#ifndef SUDOKU_DEAD_ENDS_H
#define SUDOKU_DEAD_ENDS_H

#include "solver/engines/board.h"

#define SUDOKU_CULPRITS	32

/**
 * struct sudoku_dead_ends - all zeros when a search starts
 * @total: how many there have been
 * @at: for each band and bit, how many that cell had a part in. Old ones fade.
 * @culprits: a ring of the latest guesses that were wrong both to make and to strike.
 *	One with no digits ends the list.
 * @newest: the index of the latest
 */
struct sudoku_dead_ends {
	u64 total;
	u8 at[BANDS][32];
	struct sudoku_candidates culprits[SUDOKU_CULPRITS];
	unsigned int newest;
};

void sudoku_dead_ends_add(struct sudoku_dead_ends *dead_ends, const u32 *cells);
struct sudoku_candidates sudoku_dead_ends_culprit(const struct sudoku_dead_ends *dead_ends,
						  const struct sudoku_frame *frame);

static inline void sudoku_dead_ends_blame(struct sudoku_dead_ends *dead_ends,
					  struct sudoku_candidates guess)
{
	dead_ends->newest = (dead_ends->newest - 1) % SUDOKU_CULPRITS;
	dead_ends->culprits[dead_ends->newest] = guess;
}

static inline void sudoku_dead_ends_keep(struct sudoku_dead_ends *dead_ends, unsigned int latest)
{
	dead_ends->culprits[(dead_ends->newest + latest) % SUDOKU_CULPRITS].digits = 0;
}

#endif /* SUDOKU_DEAD_ENDS_H */
