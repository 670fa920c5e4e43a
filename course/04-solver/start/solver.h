/* SPDX-License-Identifier: GPL-2.0 */
/* The checks rely on these names. Add to them as you like. */
#ifndef SOLVER_H
#define SOLVER_H

#include <linux/types.h>

#define CELLS 81

enum solver_state { SOLVER_BUSY, SOLVER_SOLVED, SOLVER_UNSOLVABLE };

struct solver {
	u8 cell[CELLS];	/* row by row, with 0 for an empty one */
	/* Add all that the search must remember from one step to the next. */
};

/* Copies the puzzle to @solver->cell, and sets up the rest of @solver. */
void solver_start(struct solver *solver, const u8 *puzzle);

/*
 * Does a little of the search, and never changes a given. Call it until it returns
 * something other than SOLVER_BUSY. After SOLVER_SOLVED, @solver->cell is a solution:
 * any one, if there are several. Givens that clash are SOLVER_UNSOLVABLE.
 */
enum solver_state solver_step(struct solver *solver);

#endif /* SOLVER_H */
