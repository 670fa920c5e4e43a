/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SOLVER_H
#define SOLVER_H

#include <linux/types.h>

#define CELLS 81

enum solver_state { SOLVER_BUSY, SOLVER_SOLVED, SOLVER_UNSOLVABLE };

struct solver {
	u8 cell[CELLS];
};

void solver_start(struct solver *solver, const u8 *puzzle);
enum solver_state solver_step(struct solver *solver);

#endif /* SOLVER_H */
