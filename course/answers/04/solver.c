// SPDX-License-Identifier: GPL-2.0
/*
 * Backtracking without recursion.
 *
 * The textbook solver fills a cell and calls itself. All that each of its calls
 * remembers is which cell it filled, and the grid tells which digit it got to.
 * So an array of 81 bytes can take the place of 81 frames on the kernel's stack.
 */

#include <linux/bitops.h>
#include <linux/string.h>

#include "solver.h"

/* Bit d is set if no other cell in the row, column or box of cell @at holds digit d. */
static unsigned int candidates(const u8 *cell, int at)
{
	int row = at / 9 * 9, column = at % 9, box = at / 27 * 27 + column / 3 * 3;
	unsigned int digits = GENMASK(9, 1);

	for (int i = 0; i < 9; i++) {
		int peers[] = { row + i, column + 9 * i, box + i / 3 * 9 + i % 3 };

		for (int j = 0; j < 3; j++)
			if (peers[j] != at)
				digits &= ~BIT(cell[peers[j]]);
	}
	return digits;
}

/* The empty cell with the fewest candidates, where a guess is likeliest to be right; or -1. */
static int best_cell(const u8 *cell)
{
	int best = -1, fewest = 10;

	for (int at = 0; at < CELLS && fewest > 1; at++) {
		int count = cell[at] ? 10 : hweight32(candidates(cell, at));

		if (count < fewest) {
			best = at;
			fewest = count;
		}
	}
	return best;
}

void solver_start(struct solver *solver, const u8 *puzzle)
{
	memcpy(solver->cell, puzzle, CELLS);
	solver->depth = 0;
	solver->dead_end = false;
	for (int at = 0; at < CELLS; at++)
		if (puzzle[at] && !(candidates(puzzle, at) & BIT(puzzle[at])))
			solver->dead_end = true;
}

/* Makes one guess, changes one or takes one back. */
enum solver_state solver_step(struct solver *solver)
{
	unsigned int untried;
	int at;

	if (!solver->dead_end) {
		/* The textbook's call. Each cell is pushed at most once, so there is room. */
		at = best_cell(solver->cell);
		if (at < 0)
			return SOLVER_SOLVED;
		solver->guessed[solver->depth++] = at;
	} else if (!solver->depth) {
		return SOLVER_UNSOLVABLE;
	}

	at = solver->guessed[solver->depth - 1];
	untried = candidates(solver->cell, at) & ~GENMASK(solver->cell[at], 0);
	solver->dead_end = !untried;
	if (untried) {
		solver->cell[at] = __ffs(untried);
	} else {
		/* The textbook's return. */
		solver->cell[at] = 0;
		solver->depth--;
	}
	return SOLVER_BUSY;
}
