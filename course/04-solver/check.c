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

/* The probe ends the search at its third step. */
static unsigned int steps_for(const char *cell)
{
	set_probe("give_up", 3);
	set_probe("steps", 0);
	echo(cell);
	cat();
	set_probe("give_up", 0);
	return probe("steps");
}

static void steps_are_short(void)
{
	/* 1, 2 and 3 must share two cells of the last box. Guessing takes ages to see that. */
	static const char endless[] =
		"000000001000000002000000003000000010000000020000000030123000000000000000000000000";
	unsigned int empty = steps_for(text("%081d", 0));

	if (!empty)
		fail("solver_step() was never called from main.c, where its loop belongs");
	while_doing("With %s, which takes millions of guesses:", endless);
	if (steps_for(endless) < 3 && empty < 3)
		fail("the whole search ran in one call of solver_step(), which nothing can stop");
}

static const struct check checks[] = {
	{ solves, "puzzles are solved", ESSENTIAL },
	{ steps_are_short, "one call of solver_step() does only a little of a search", ESSENTIAL },
	{ fills_the_empty_grid, "the empty grid is solved, which needs the deepest stack" },
	{ knows_when_to_give_up, "a puzzle with no solution is unsolvable" },
	{ checks_the_givens, "a puzzle whose givens clash is unsolvable" },
	{}
};

CHECKS(step4, checks);
