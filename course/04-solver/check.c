// SPDX-License-Identifier: GPL-2.0
#include "check.h"

static void solve(const char *cell)
{
	echo(cell);
	expect_solution("echo, then cat", cell, cat());
}

static void refuse(const char *why, const char *cell)
{
	echo(cell);
	expect_line(text("echo %s, %s, then cat", cell, why), cat(), "unsolvable");
}

static void solves(void)
{
	for (int i = 0; i < 20; i++)
		solve(puzzle());
}

static void fills_the_empty_grid(void)
{
	solve(text("%081d", 0));
}

static void knows_when_to_give_up(void)
{
	for (int i = 0; i < 5; i++) {
		refuse("which has no solution", unsolvable_puzzle());
		solve(puzzle());
	}
}

static char *exchange(char *grid, int a, int b, int len)
{
	char *copy = strdup(grid);

	memcpy(grid + a, copy + b, len);
	memcpy(grid + b, copy + a, len);
	return grid;
}

/* The first box loses its third row to the fourth box. */
static char *grid_with_bad_boxes(void)
{
	for (;;) {
		char *grid = exchange(full_grid(), 18, 27, 9);

		if (memchr(grid, grid[18], 3) || memchr(grid + 9, grid[18], 3))
			return grid;
	}
}

static void checks_the_givens(void)
{
	refuse("whose givens clash in a row", exchange(full_grid(), 40, 49, 1));
	refuse("whose givens clash in a column", exchange(full_grid(), 79, 80, 1));
	refuse("whose givens clash in a box", grid_with_bad_boxes());
}

static const struct check checks[] = {
	{ solves, "puzzles are solved" },
	{ fills_the_empty_grid, "so is the empty grid, which needs the deepest stack" },
	{ knows_when_to_give_up, "a puzzle with no solution is unsolvable" },
	{ checks_the_givens, "so is one whose givens clash" },
	{}
};

STEP(4, checks)
