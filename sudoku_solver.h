/* SPDX-License-Identifier: GPL-2.0 */
/* The search. It knows nothing of files, users or locks. */
#ifndef SUDOKU_SOLVER_H
#define SUDOKU_SOLVER_H

#include "solver/engines/engine.h"
#include "solver/engines/simd.h"
#include "solver/dead_ends.h"
#include "solver/grid.h"
#include "solver/memo.h"
#include "solver/weights.h"

/* Each frame fixes at least one more cell than the one below it. */
#define SUDOKU_MAX_FRAMES	SUDOKU_CELLS

#define SUDOKU_DEFAULT_MAX_GUESSES	10000000

enum sudoku_progress {
	SUDOKU_PAUSED,		/* the slice is used up */
	SUDOKU_LISTED,		/* the result holds the next solution of a list */
	SUDOKU_FINISHED,	/* the result is final */
};

/* Ways to choose a guess. A search that is stuck moves on to the next. */
enum sudoku_tactic {
	SUDOKU_IN_ORDER,	/* the lowest digit of the first open cell */
	SUDOKU_QUICK,		/* solver/engines/guess.h */
	SUDOKU_CAREFUL,		/* solver/weights.c */
};

/**
 * struct sudoku_search - everything about a search, so that it can pause
 * @stack: the boards on the way to the current one
 * @depth: the index of the current one
 * @state: what the engine made of it
 * @query: the question
 * @result: the answer so far
 * @engine: makes the deductions
 * @max_guesses: the budget
 * @steps_left: in this slice
 * @started: the givens are loaded
 * @smallest: no solution is smaller than the one in @result
 * @shrinking: a solution is known, and the search is for a smaller one
 * @tactic: how to guess. If in order, then all guesses on the stack were.
 * @base: the lowest frame that a restart may return to
 * @patience: the dead ends from one careful restart to the next
 * @restart_at: the total of dead ends at which the next restart is due
 * @dead_ends: which cells had a part in dead ends, for quick guesses
 * @stuck_before: @weights is initialised
 * @weights: which constraints had a part in dead ends, for careful guesses
 * @memo: NULL at the start. Before the first slice, the caller may lend it this much
 *	memory. A count then needs fewer guesses, and no other search uses it.
 * @simd: room for the vector registers, where the kernel asks for it
 *
 * At some 24 KiB it is larger than a kernel stack: allocate it.
 */
struct sudoku_search {
	struct sudoku_frame stack[SUDOKU_MAX_FRAMES];
	unsigned int depth;
	enum sudoku_board_state state;

	struct sudoku_query query;
	struct sudoku_result result;
	const struct sudoku_engine *engine;
	u64 max_guesses;
	int steps_left;
	bool started;
	bool smallest;
	bool shrinking;

	enum sudoku_tactic tactic;
	unsigned int base;
	u64 patience;
	u64 restart_at;
	struct sudoku_dead_ends dead_ends;
	bool stuck_before;
	struct sudoku_weights weights;
	struct sudoku_memo *memo;

	struct sudoku_simd_state simd;
};

void sudoku_search_start(struct sudoku_search *search,
			 const struct sudoku_query *query,
			 const struct sudoku_engine *engine, u64 max_guesses);
enum sudoku_progress sudoku_search_slice(struct sudoku_search *search);

#endif /* SUDOKU_SOLVER_H */
