/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SOLVER_H
#define SOLVER_H

#include <linux/types.h>

#define CELLS 81

enum solver_state { SOLVER_BUSY, SOLVER_SOLVED, SOLVER_UNSOLVABLE };

/* All that a search knows. None of it is on the call stack, so it can pause after any step. */
struct solver {
	u8 cell[CELLS];		/* row by row, with 0 for an empty one */
	u8 guessed[CELLS];	/* the cells that hold guesses, oldest first */
	u8 depth;		/* how many those are */
	bool dead_end;		/* so the newest guess is wrong */
};

void solver_start(struct solver *solver, const u8 *puzzle);
enum solver_state solver_step(struct solver *solver);

#endif /* SOLVER_H */
