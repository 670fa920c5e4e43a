/* SPDX-License-Identifier: GPL-2.0 */
/* The module's solver, called from a program. */
#ifndef SUDOKU_BENCH_NATIVE_H
#define SUDOKU_BENCH_NATIVE_H

#include "sudoku_solver.h"
#include "bench/lines.h"

static struct sudoku_search search;

static inline void start(const struct sudoku_query *query, const struct sudoku_engine *engine)
{
	static struct sudoku_memo memo;

	sudoku_search_start(&search, query, engine, SUDOKU_DEFAULT_MAX_GUESSES);
	search.memo = &memo;
}

static inline const struct sudoku_result *
solve(const struct sudoku_grid *puzzle, enum sudoku_mode mode, const struct sudoku_engine *engine)
{
	const struct sudoku_query query = { .puzzle = *puzzle, .mode = mode };

	start(&query, engine);
	while (sudoku_search_slice(&search) != SUDOKU_FINISHED)
		;
	return &search.result;
}

#endif /* SUDOKU_BENCH_NATIVE_H */
