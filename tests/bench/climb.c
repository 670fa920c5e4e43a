// SPDX-License-Identifier: GPL-2.0
/*
 * Looks for puzzles that cost the solver many guesses, by hill-climbing.
 *
 *	climb SECONDS [SEED] [< starting-points]
 *
 * Random grids are almost never slow, but slow ones have slow neighbours. Each
 * climb changes a few givens at a time, and keeps the change unless it makes
 * the puzzle much easier. It prints the peak of each climb: the puzzle, its
 * guesses, and its milliseconds on this CPU's fastest and slowest engine.
 */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "sudoku_solver.h"
#include "tests/kunit/reference.h"

#define MAX_STARTS	1024
#define MAX_GUESSES	10000000
#define PATIENCE	1500	/* tries without a new peak that end a climb */

static struct sudoku_search search;
static enum sudoku_mode mode;
static u64 seed = 1;

static double cpu_seconds(void)
{
	return (double)clock() / CLOCKS_PER_SEC;
}

static u64 guesses(const struct sudoku_grid *puzzle, const struct sudoku_engine *engine)
{
	const struct sudoku_query query = { .puzzle = *puzzle, .mode = mode };

	sudoku_search_start(&search, &query, engine, MAX_GUESSES);
	while (sudoku_search_slice(&search) != SUDOKU_FINISHED)
		;
	return search.result.guesses;
}

static double milliseconds(const struct sudoku_grid *puzzle, const char *engine)
{
	double start = cpu_seconds();

	guesses(puzzle, sudoku_engine_find(engine));
	return (cpu_seconds() - start) * 1e3;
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

static struct sudoku_grid climb(struct sudoku_grid here, double deadline)
{
	const struct sudoku_engine *engine = sudoku_engine_get(0);
	u64 height = guesses(&here, engine), record = height;
	struct sudoku_grid peak = here;

	for (int tries = 0; tries < PATIENCE && cpu_seconds() < deadline; tries++) {
		struct sudoku_grid next = here;
		u64 cost;

		mutate(&next);
		cost = guesses(&next, engine);
		if (cost < height - height / 16)
			continue;
		here = next;
		height = cost;
		if (cost > record) {
			peak = next;
			record = cost;
			tries = 0;
		}
	}
	return peak;
}

static void report(const struct sudoku_grid *peak)
{
	for (int i = 0; i < SUDOKU_CELLS; i++)
		putchar(".123456789"[peak->cell[i]]);
	printf(" %llu %.2f %.2f\n", guesses(peak, sudoku_engine_get(0)),
	       milliseconds(peak, "auto"), milliseconds(peak, "scalar"));
	fflush(stdout);
}

static unsigned int read_starts(struct sudoku_grid *starts)
{
	unsigned int count = 0;
	size_t size = 0;
	char *line = NULL;
	ssize_t len;

	while (count < MAX_STARTS && (len = getline(&line, &size, stdin)) > 0)
		if (len >= SUDOKU_CELLS && line[0] != '#')
			grid_from_text(&starts[count++], line);
	free(line);
	return count;
}

int main(int argc, char **argv)
{
	static struct sudoku_grid starts[MAX_STARTS];
	double seconds = argc > 1 ? atof(argv[1]) : 0;
	unsigned int count;

	if (seconds <= 0 || argc > 3) {
		fputs("usage: climb SECONDS [SEED] [< starting-points]\n", stderr);
		return 2;
	}
	if (argc > 2)
		seed = strtoull(argv[2], NULL, 0);
	count = isatty(STDIN_FILENO) ? 0 : read_starts(starts);

	while (cpu_seconds() < seconds) {
		struct sudoku_grid start = {};

		if (count && random_below(&seed, 2))
			start = starts[random_below(&seed, count)];
		else
			for (int n = 10 + random_below(&seed, 15); n; n--)
				add_given(&start);
		/* The smallest solution is costly on any bare grid, which hides the traps. */
		if (random_below(&seed, 4)) {
			mode = SUDOKU_MODE_ANY;
			start = climb(start, seconds);
		}
		mode = SUDOKU_MODE_SMALLEST;
		start = climb(start, seconds);
		report(&start);
	}
	return 0;
}
