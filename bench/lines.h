/* SPDX-License-Identifier: GPL-2.0 */
/* What the benchmark's programs share: a puzzle on each line, and a clock. */
#ifndef SUDOKU_BENCH_LINES_H
#define SUDOKU_BENCH_LINES_H

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tests/kunit/reference.h"

#define LINE_SIZE	(SUDOKU_CELLS + 1)

struct puzzles {
	struct sudoku_grid *grids;
	size_t count;
};

static inline void *must(void *pointer)
{
	if (!pointer)
		err(1, NULL);
	return pointer;
}

/* Takes each line that starts with 81 cells, and skips the others. */
static inline struct puzzles read_puzzles(FILE *file)
{
	struct puzzles set = {};
	size_t size = 0;
	char *line = NULL;

	while (getline(&line, &size, file) > 0) {
		if (strspn(line, ".0123456789") != SUDOKU_CELLS)
			continue;
		if (!(set.count & (set.count + 1)))
			set.grids = must(realloc(set.grids, 2 * (set.count + 1) * SUDOKU_CELLS));
		grid_from_text(&set.grids[set.count++], line);
	}
	free(line);
	return set;
}

static inline void grid_to_line(char *line, const struct sudoku_grid *grid)
{
	for (int i = 0; i < SUDOKU_CELLS; i++)
		line[i] = ".123456789"[grid->cell[i]];
	line[SUDOKU_CELLS] = '\n';
}

static inline double seconds(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

#endif /* SUDOKU_BENCH_LINES_H */
