// SPDX-License-Identifier: GPL-2.0
/*
 * The benchmark's input, the same at every run.
 *
 *	puzzles easy|minimal|hard|ambiguous COUNT
 *	puzzles shuffle COUNT < set
 *
 * The order of cells and digits in a published set favours some solvers, so
 * shuffle prints a random equivalent of each puzzle, going round as needed.
 */

#include "bench/native.h"

static u64 seed = 1;

static const struct sudoku_result *prove(const struct sudoku_grid *grid)
{
	return solve(grid, SUDOKU_MODE_UNIQUE, sudoku_engine_get(0));
}

/* Takes away givens, down to @fewest, for as long as there is one solution. */
static void thin_out(struct sudoku_grid *grid, int fewest, u64 max_guesses)
{
	unsigned int first = random_below(&seed, SUDOKU_CELLS);
	int givens = 0;

	for (int i = 0; i < SUDOKU_CELLS; i++)
		givens += !!grid->cell[i];
	for (int i = 0; i < SUDOKU_CELLS && givens > fewest; i++) {
		u8 *cell = &grid->cell[(first + i * 32) % SUDOKU_CELLS];
		u8 digit = *cell;

		*cell = 0;
		if (digit && prove(grid)->status == SUDOKU_SOLVED &&
		    search.result.guesses <= max_guesses)
			givens--;
		else
			*cell = digit;
	}
}

static void make_easy(struct sudoku_grid *grid)
{
	random_solution(&seed, grid);
	thin_out(grid, 34, 0);
}

static void make_minimal(struct sudoku_grid *grid)
{
	random_solution(&seed, grid);
	thin_out(grid, 0, SUDOKU_DEFAULT_MAX_GUESSES);
}

/* Changes a few givens. Returns whether that led to another minimal puzzle. */
static bool move_givens(struct sudoku_grid *grid)
{
	for (int i = 0; i < 6; i++)
		grid->cell[random_below(&seed, SUDOKU_CELLS)] = 0;
	grid->cell[random_below(&seed, SUDOKU_CELLS)] = 1 + random_below(&seed, 9);
	while (prove(grid)->status == SUDOKU_MULTIPLE) {
		unsigned int cell = random_below(&seed, SUDOKU_CELLS);

		grid->cell[cell] = search.result.solution.cell[cell];
	}
	if (search.result.status != SUDOKU_SOLVED)
		return false;
	thin_out(grid, 0, SUDOKU_DEFAULT_MAX_GUESSES);
	return true;
}

/* Keeps the moves that make the proof longer, however the puzzle is shuffled. */
static void make_hard(struct sudoku_grid *grid)
{
	u64 height = 0;

	make_minimal(grid);
	for (int tries = 0; tries < 4000; tries++) {
		struct sudoku_grid next = *grid;
		u64 cost = 0;

		if (!move_givens(&next) || !memcmp(&next, grid, sizeof(next)))
			continue;
		for (int i = 0; i < 8; i++) {
			random_equivalent(&seed, &next);
			cost += prove(&next)->guesses;
		}
		if (cost >= height - height / 16) {
			*grid = next;
			height = cost;
		}
	}
}

static void make_ambiguous(struct sudoku_grid *grid)
{
	random_puzzle(&seed, grid, 24);
}

static void print(struct sudoku_grid grid)
{
	char line[LINE_SIZE];

	random_equivalent(&seed, &grid);
	grid_to_line(line, &grid);
	fwrite(line, 1, sizeof(line), stdout);
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*make)(struct sudoku_grid *grid);
	} kinds[] = {
		{ "easy", make_easy }, { "minimal", make_minimal },
		{ "hard", make_hard }, { "ambiguous", make_ambiguous }, {}
	};
	size_t count = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
	struct sudoku_grid grid;

	if (count && !strcmp(argv[1], "shuffle")) {
		struct puzzles set = read_puzzles(stdin);

		for (size_t i = 0; i < count && set.count; i++)
			print(set.grids[i % set.count]);
		return 0;
	}
	for (int k = 0; count && kinds[k].name; k++) {
		if (strcmp(argv[1], kinds[k].name))
			continue;
		while (count--) {
			kinds[k].make(&grid);
			print(grid);
		}
		return 0;
	}
	errx(2, "usage: puzzles easy|minimal|hard|ambiguous|shuffle COUNT");
}
