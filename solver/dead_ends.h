/* SPDX-License-Identifier: GPL-2.0 */
/* Where a search has run into dead ends, so that it can guess there next. */
#ifndef SUDOKU_DEAD_ENDS_H
#define SUDOKU_DEAD_ENDS_H

#include "solver/engines/board.h"

/**
 * struct sudoku_dead_ends - all zeros when a search starts
 * @total: how many there have been
 * @at: for each band and bit, how many that cell had a part in. Old ones fade.
 */
struct sudoku_dead_ends {
	u64 total;
	u8 at[BANDS][32];
};

void sudoku_dead_ends_add(struct sudoku_dead_ends *dead_ends, const u32 *cells);

#endif /* SUDOKU_DEAD_ENDS_H */
