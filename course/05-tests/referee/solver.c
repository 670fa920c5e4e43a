// SPDX-License-Identifier: GPL-2.0
/*
 * The solver that a student's tests are run against, with a flaw chosen at load.
 * It recurses, and does all its work in one step, so it is no answer to step 4.
 */

#include <linux/module.h>
#include <linux/sched.h>

#include "flaws.h"
#include "solver.h"

/* A flaw can make a search far longer than it should be. */
#define MOST_GUESSES	50000

static unsigned int flaw, guesses;
module_param(flaw, uint, 0);

static unsigned int digits_seen(const u8 *cell, int at, bool flawless)
{
	unsigned int seen = 0;

	for (int i = 0; i < 9; i++) {
		int row = at / 9 * 9 + i, column = at % 9 + 9 * i;
		int box = at / 27 * 27 + at % 9 / 3 * 3 + i / 3 * 9 + i % 3;

		if (row != at)
			seen |= BIT(cell[row]);
		if (column != at && (flawless || flaw != IGNORES_COLUMNS))
			seen |= BIT(cell[column]);
		if (box != at && (flawless || flaw != IGNORES_BOXES))
			seen |= BIT(cell[box]);
	}
	return seen & ~1;
}

static bool fill(u8 *cell)
{
	int best = -1, most = -1;
	unsigned int seen;

	for (int at = 0; at < CELLS && most < 8; at++) {
		int count = cell[at] ? -1 : (int)hweight32(digits_seen(cell, at, false));

		if (count > most) {
			best = at;
			most = count;
		}
	}
	if (best < 0)
		return true;
	cond_resched();
	seen = digits_seen(cell, best, false);
	/* Downwards, so that of several solutions it finds another than most solvers do. */
	for (int digit = 9; digit && (!flaw || guesses < MOST_GUESSES); digit--) {
		if (seen & BIT(digit))
			continue;
		guesses++;
		cell[best] = digit;
		if (fill(cell))
			return true;
		if (flaw == NEVER_BACKTRACKS)
			break;
	}
	cell[best] = 0;
	return false;
}

void solver_start(struct solver *solver, const u8 *puzzle)
{
	memcpy(solver->cell, puzzle, CELLS);
	guesses = 0;
}

enum solver_state solver_step(struct solver *solver)
{
	u8 *cell = solver->cell, *first_empty = memchr(cell, 0, CELLS);

	for (int at = 0; at < CELLS && flaw != TRUSTS_GIVENS; at++)
		if (digits_seen(cell, at, true) & BIT(cell[at]))
			return SOLVER_UNSOLVABLE;
	if (!fill(cell))
		return flaw == NEVER_GIVES_UP ? SOLVER_SOLVED : SOLVER_UNSOLVABLE;
	if (flaw == LEAVES_A_CELL && first_empty)
		*first_empty = 0;
	for (int at = 0; at < CELLS && flaw == CHANGES_GIVENS; at++)
		cell[at] = cell[at] % 9 + 1;
	return SOLVER_SOLVED;
}

MODULE_LICENSE("GPL");
