// SPDX-License-Identifier: GPL-2.0
/*
 * Looks for puzzles that cost the solver much work, by hill-climbing.
 *
 *	climb SECONDS [SEED] [< starting-points]
 *
 * Random grids are almost never slow, but slow ones have slow neighbours. Each
 * climb changes a few givens at a time, and keeps the change unless it makes
 * the puzzle much easier. It prints the peak of each climb: the puzzle, its
 * guesses, and its milliseconds on the widest engine.
 */

#include <unistd.h>

#include "bench/native.h"

#define SLICE		16	/* steps */
#define PATIENCE	1500	/* tries without a new peak that end a climb */

static u64 seed = 1;

static double cpu_seconds(void)
{
	return seconds(CLOCK_PROCESS_CPUTIME_ID);
}

static void add_given(struct sudoku_grid *grid)
{
	u8 *cell = &grid->cell[random_below(&seed, SUDOKU_CELLS)];
	u8 old = *cell;

	*cell = 1 + random_below(&seed, 9);
	if (!grid_is_consistent(grid))
		*cell = old;
}

static void remove_given(struct sudoku_grid *grid)
{
	unsigned int first = random_below(&seed, SUDOKU_CELLS);

	for (unsigned int i = 0; i < SUDOKU_CELLS; i++) {
		u8 *cell = &grid->cell[(first + i * 7) % SUDOKU_CELLS];

		if (*cell) {
			*cell = 0;
			return;
		}
	}
}

static void mutate(struct sudoku_grid *grid)
{
	if (!random_below(&seed, 16)) {
		random_equivalent(&seed, grid);
		return;
	}
	do {
		if (random_below(&seed, 2))
			add_given(grid);
		else
			remove_given(grid);
	} while (random_below(&seed, 2));
}

/* Slices measure work, and are the same on every run. */
static u64 work(const struct sudoku_grid *puzzle, enum sudoku_mode mode)
{
	const struct sudoku_query query = { .puzzle = *puzzle, .mode = mode };
	static struct sudoku_engine engine;
	u64 slices = 1;

	engine = *sudoku_engine_get(0);
	engine.slice = SLICE;
	start(&query, &engine);
	while (sudoku_search_slice(&search) != SUDOKU_FINISHED)
		slices++;
	/* The guesses tell apart two puzzles that take as many slices. */
	return slices * SLICE + search.result.guesses;
}

static void climb(struct sudoku_grid *peak, enum sudoku_mode mode, double deadline)
{
	u64 height = work(peak, mode), record = height;
	struct sudoku_grid here = *peak;

	for (int tries = 0; tries < PATIENCE && cpu_seconds() < deadline; tries++) {
		struct sudoku_grid next = here;
		u64 cost;

		mutate(&next);
		cost = work(&next, mode);
		if (cost < height - height / 16)
			continue;
		here = next;
		height = cost;
		if (cost > record) {
			*peak = next;
			record = cost;
			tries = 0;
		}
	}
}

static void report(const struct sudoku_grid *peak)
{
	double began = cpu_seconds();
	u64 guesses = solve(peak, SUDOKU_MODE_SMALLEST, sudoku_engine_get(0))->guesses;
	char line[LINE_SIZE];

	grid_to_line(line, peak);
	printf("%.81s %llu %.2f\n", line, guesses, (cpu_seconds() - began) * 1e3);
	fflush(stdout);
}

int main(int argc, char **argv)
{
	double deadline = argc > 1 ? atof(argv[1]) : 0;
	struct puzzles starts = {};

	if (deadline <= 0 || argc > 3)
		errx(2, "usage: climb SECONDS [SEED] [< starting-points]");
	if (argc > 2)
		seed = strtoull(argv[2], NULL, 0);
	if (!isatty(STDIN_FILENO))
		starts = read_puzzles(stdin);

	while (cpu_seconds() < deadline) {
		struct sudoku_grid grid = {};

		if (starts.count && random_below(&seed, 2))
			grid = starts.grids[random_below(&seed, starts.count)];
		else
			for (int n = 10 + random_below(&seed, 15); n; n--)
				add_given(&grid);
		/* The smallest solution is costly on any bare grid, which hides the traps. */
		if (random_below(&seed, 4))
			climb(&grid, SUDOKU_MODE_UNIQUE, deadline);
		climb(&grid, SUDOKU_MODE_SMALLEST, deadline);
		report(&grid);
	}
	return 0;
}
