// SPDX-License-Identifier: GPL-2.0
/*
 * The longest slice of a search, in microseconds, for each engine. In the kernel
 * a slice is exactly the stretch with preemption off.
 *
 *	slices < puzzles
 *
 * A search repeats itself exactly. So the shortest of several runs of one slice
 * is its own time, without interrupts or other programs.
 */

#include <linux/kernel.h>

#include "bench/native.h"

#define RUNS		5
#define MAX_SLICES	100

static double longest_slice(const struct sudoku_query *query, const struct sudoku_engine *engine)
{
	double best[MAX_SLICES], longest = 0;
	int slices = 0;

	for (int run = 0; run < RUNS; run++) {
		bool finished = false;

		start(query, engine);
		for (slices = 0; slices < MAX_SLICES && !finished; slices++) {
			double time = -seconds(CLOCK_MONOTONIC);

			finished = sudoku_search_slice(&search) == SUDOKU_FINISHED;
			time += seconds(CLOCK_MONOTONIC);
			best[slices] = run ? min(best[slices], time) : time;
		}
	}
	while (slices--)
		longest = max(longest, best[slices]);
	return longest;
}

int main(void)
{
	const struct sudoku_query empty = { .mode = SUDOKU_MODE_COUNT, .limit = U64_MAX };
	struct puzzles set = read_puzzles(stdin);
	const struct sudoku_engine *engine;

	for (unsigned int e = 0; (engine = sudoku_engine_get(e)); e++) {
		double longest = 0;

		for (size_t i = 0; i < set.count; i++) {
			const struct sudoku_query query = { .puzzle = set.grids[i] };

			longest = max(longest, longest_slice(&query, engine));
		}
		printf("%s %.0f %.0f\n", engine->name, longest_slice(&empty, engine) * 1e6,
		       longest * 1e6);
	}
	return 0;
}
