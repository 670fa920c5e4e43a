/* SPDX-License-Identifier: GPL-2.0 */
/* The 9x9 grid, and the question that a user asks about one. */
#ifndef SUDOKU_GRID_H
#define SUDOKU_GRID_H

#include <linux/string.h>
#include <linux/types.h>

#include "include/uapi/linux/sudoku.h"

#define SUDOKU_DIGITS	9
#define SUDOKU_UNITS	27	/* nine rows, then nine columns, then nine boxes */
#define SUDOKU_FEWEST_GIVENS	17	/* in a puzzle that has one solution */

/* Cells in reading order: 1 to 9, or 0 for a blank. */
struct sudoku_grid {
	u8 cell[SUDOKU_CELLS];
};

/**
 * struct sudoku_query - a puzzle, and what to find out about it
 * @puzzle: the givens; they may clash
 * @mode: what to find out
 * @list: with %SUDOKU_MODE_COUNT, report each solution as well (@all)
 * @uncounted: with %SUDOKU_MODE_SMALLEST, nobody will ask if there is a second solution
 * @limit: with %SUDOKU_MODE_COUNT, stop at this many solutions; at least 1
 */
struct sudoku_query {
	struct sudoku_grid puzzle;
	enum sudoku_mode mode;
	bool list;
	bool uncounted;
	u64 limit;
};

/* How a solution is written. */
enum sudoku_layout {
	SUDOKU_LAYOUT_LINE,	/* 81 digits */
	SUDOKU_LAYOUT_ROWS,	/* nine rows of nine digits */
	SUDOKU_LAYOUT_SPACED,	/* the same, with spaces between the digits */
	SUDOKU_LAYOUT_BOXED,	/* the same, with ASCII borders */
};

/* Two cells of one unit that hold the same digit. */
struct sudoku_clash {
	u8 digit;
	u8 unit;
	u8 first;
	u8 second;
};

/**
 * struct sudoku_result - the answer to a query
 * @status: the verdict
 * @count: the solutions found, as in &struct sudoku_job
 * @guesses: the guesses that it took
 * @frames: the most stack frames that it had in use
 * @solution: a solution, if @count is not 0
 * @clash: what is wrong, if @status is %SUDOKU_INVALID
 */
struct sudoku_result {
	enum sudoku_status status;
	u64 count;
	u64 guesses;
	unsigned int frames;
	struct sudoku_grid solution;
	struct sudoku_clash clash;
};

static inline bool sudoku_grid_is_full(const struct sudoku_grid *grid)
{
	return !memchr(grid->cell, 0, SUDOKU_CELLS);
}

unsigned int sudoku_unit_cell(unsigned int unit, unsigned int index);
unsigned int sudoku_grid_givens(const struct sudoku_grid *grid);
bool sudoku_grid_find_clash(const u8 *cells, struct sudoku_clash *clash);
bool sudoku_grid_solves(const struct sudoku_grid *full, const struct sudoku_grid *puzzle);

#endif /* SUDOKU_GRID_H */
