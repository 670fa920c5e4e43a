// SPDX-License-Identifier: GPL-2.0
/*
 * What the tests compare with. It shares no code with the module, and is meant
 * to be plainly right rather than fast. It also builds in user space.
 */

#include <linux/sched.h>
#include <linux/string.h>

#include "reference.h"

/* A linear congruential generator, of which the high bits are good. */
u32 random_below(u64 *seed, u32 bound)
{
	*seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
	return (*seed >> 32) * bound >> 32;
}

static void random_order(u64 *seed, u8 *order, unsigned int n)
{
	for (unsigned int i = 0; i < n; i++) {
		unsigned int j = random_below(seed, i + 1);

		order[i] = i;
		order[i] = order[j];
		order[j] = i;
	}
}

/* Nine rows or columns, in an order that keeps each box whole. */
static void random_lines(u64 *seed, u8 *order)
{
	u8 outer[3], inner[3];

	random_order(seed, outer, 3);
	for (int i = 0; i < 9; i++) {
		if (i % 3 == 0)
			random_order(seed, inner, 3);
		order[i] = outer[i / 3] * 3 + inner[i % 3];
	}
}

/* Shuffles rows, columns and digits, and may transpose: the same puzzle anew. */
void random_equivalent(u64 *seed, struct sudoku_grid *grid)
{
	const struct sudoku_grid old = *grid;
	bool transpose = random_below(seed, 2);
	u8 rows[9], columns[9], digits[9];

	random_lines(seed, rows);
	random_lines(seed, columns);
	random_order(seed, digits, 9);
	for (int i = 0; i < SUDOKU_CELLS; i++) {
		int row = rows[i / 9], column = columns[i % 9];
		u8 digit = old.cell[transpose ? column * 9 + row : row * 9 + column];

		grid->cell[i] = digit ? digits[digit - 1] + 1 : 0;
	}
}

/* Does no other cell of its row, column or box hold @digit? */
static bool fits(const struct sudoku_grid *grid, int cell, u8 digit)
{
	int row = cell / 9, column = cell % 9;

	for (int i = 0; i < 9; i++) {
		int in_row = row * 9 + i, in_column = i * 9 + column;
		int in_box = (row / 3 * 3 + i / 3) * 9 + column / 3 * 3 + i % 3;

		if ((in_row != cell && grid->cell[in_row] == digit) ||
		    (in_column != cell && grid->cell[in_column] == digit) ||
		    (in_box != cell && grid->cell[in_box] == digit))
			return false;
	}
	return true;
}

bool same_grid(const struct sudoku_grid *a, const struct sudoku_grid *b)
{
	return !memcmp(a, b, sizeof(*a));
}

bool grid_is_consistent(const struct sudoku_grid *grid)
{
	for (int i = 0; i < SUDOKU_CELLS; i++)
		if (grid->cell[i] && !fits(grid, i, grid->cell[i]))
			return false;
	return true;
}

bool grid_solves(const struct sudoku_grid *solution, const struct sudoku_grid *puzzle)
{
	for (int i = 0; i < SUDOKU_CELLS; i++) {
		u8 digit = solution->cell[i];

		if (digit < 1 || digit > 9 || (puzzle->cell[i] && puzzle->cell[i] != digit))
			return false;
	}
	return grid_is_consistent(solution);
}

/* From 81 characters, of which all but 1 to 9 are blanks. */
void grid_from_text(struct sudoku_grid *grid, const char *text)
{
	for (int i = 0; i < SUDOKU_CELLS; i++)
		grid->cell[i] = text[i] >= '1' && text[i] <= '9' ? text[i] - '0' : 0;
}

/**
 * reference_count() - count solutions by trying every digit, row by row
 * @puzzle: the givens
 * @limit: stop at this many
 * @max_steps: give up after this many moves from cell to cell
 * @smallest: gets the first solution, which is the smallest, if there is one
 *
 * Return: the count, or %REFERENCE_GAVE_UP.
 */
u64 reference_count(const struct sudoku_grid *puzzle, u64 limit, u64 max_steps,
		    struct sudoku_grid *smallest)
{
	struct sudoku_grid grid = *puzzle;
	int blanks = 0, at = 0;
	u8 blank[SUDOKU_CELLS];
	u64 count = 0;

	if (!grid_is_consistent(puzzle))
		return 0;
	for (int i = 0; i < SUDOKU_CELLS; i++)
		if (!puzzle->cell[i])
			blank[blanks++] = i;

	while (at >= 0 && count < limit) {
		u8 digit;

		if (!max_steps--)
			return REFERENCE_GAVE_UP;
		if (max_steps % 1024 == 0)
			cond_resched();
		if (at == blanks) {
			if (!count++)
				*smallest = grid;
			at--;
			continue;
		}
		digit = grid.cell[blank[at]] + 1;
		while (digit <= 9 && !fits(&grid, blank[at], digit))
			digit++;
		grid.cell[blank[at]] = digit <= 9 ? digit : 0;
		at += digit <= 9 ? 1 : -1;
	}
	return count;
}

/* The boxes on a diagonal do not see each other, so any filling of them fits. */
void random_solution(u64 *seed, struct sudoku_grid *grid)
{
	struct sudoku_grid boxes = {};
	u8 digits[9];

	do {
		for (int box = 0; box < 3; box++) {
			random_order(seed, digits, 9);
			for (int i = 0; i < 9; i++)
				boxes.cell[box * 30 + i / 3 * 9 + i % 3] = digits[i] + 1;
		}
	} while (reference_count(&boxes, 1, 2000, grid) != 1);
	random_equivalent(seed, grid);
}

void keep_givens(u64 *seed, struct sudoku_grid *grid, unsigned int givens)
{
	u8 cells[SUDOKU_CELLS];

	random_order(seed, cells, SUDOKU_CELLS);
	for (unsigned int i = givens; i < SUDOKU_CELLS; i++)
		grid->cell[cells[i]] = 0;
}

/* It has a solution; with fewer than about 40 givens, often several. */
void random_puzzle(u64 *seed, struct sudoku_grid *grid, unsigned int givens)
{
	random_solution(seed, grid);
	keep_givens(seed, grid, givens);
}
