/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests compare with: a naive solver, and seeded random grids. */
#ifndef SUDOKU_REFERENCE_H
#define SUDOKU_REFERENCE_H

#include "solver/grid.h"

/* The same numbers for a seed in every kernel and in user space. */
u32 random_below(u64 *seed, u32 bound);
void random_solution(u64 *seed, struct sudoku_grid *grid);
void keep_givens(u64 *seed, struct sudoku_grid *grid, unsigned int givens);
void random_puzzle(u64 *seed, struct sudoku_grid *grid, unsigned int givens);
void random_equivalent(u64 *seed, struct sudoku_grid *grid);

void grid_from_text(struct sudoku_grid *grid, const char *text);
bool same_grid(const struct sudoku_grid *a, const struct sudoku_grid *b);
bool grid_is_consistent(const struct sudoku_grid *grid);
bool grid_solves(const struct sudoku_grid *solution, const struct sudoku_grid *puzzle);

#define REFERENCE_GAVE_UP	(~0ULL)

u64 reference_count(const struct sudoku_grid *puzzle, u64 limit, u64 max_steps,
		    struct sudoku_grid *smallest);

#endif /* SUDOKU_REFERENCE_H */
