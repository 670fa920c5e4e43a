// SPDX-License-Identifier: GPL-2.0
/*
 * The one loop that runs the solver, for write(), read(), close() and ioctl().
 *
 * Going on from a paused search, instead of starting over, lets a long one end
 * even under a timer that interrupts every call.
 */

#include <linux/string.h>

#include "solve.h"

void sudoku_solve_init(struct sudoku_solve *solve, struct sudoku_quota *quota)
{
	solve->paused = false;
	solve->most_guesses = UINT_MAX;
	solve->quota = quota;
	solve->list = NULL;
}

/* Drops a paused search, and any list. */
void sudoku_solve_forget(struct sudoku_solve *solve)
{
	if (solve->list)
		sudoku_sheet_put(solve->list);
	solve->list = NULL;
	solve->paused = false;
}

static bool can_resume(const struct sudoku_solve *solve, const struct sudoku_query *query,
		       enum sudoku_layout layout)
{
	const struct sudoku_query *old = &solve->search.query;

	return solve->paused && solve->layout == layout && old->mode == query->mode &&
	       old->list == query->list && old->limit == query->limit &&
	       !memcmp(&old->puzzle, &query->puzzle, sizeof(old->puzzle));
}

static int add_to_list(struct sudoku_solve *solve)
{
	const struct sudoku_grid *solution = &solve->search.result.solution;
	size_t len = sudoku_format_solution(solve->text, solution, solve->layout);

	if (!solve->list)
		solve->list = sudoku_sheet_create(solve->quota);
	if (!solve->list)
		return -ENOMEM;
	return sudoku_sheet_append(solve->list, solve->text, len);
}

/**
 * sudoku_solve() - search until @solve->search has its result
 * @solve: initialised, and perhaps paused
 * @query: the question
 * @layout: how to write a list of solutions
 *
 * Return: 0; or -ERESTARTSYS, and then it is paused; or for a list -ENOSPC or -ENOMEM.
 */
int sudoku_solve(struct sudoku_solve *solve, const struct sudoku_query *query,
		 enum sudoku_layout layout)
{
	struct sudoku_search *search = &solve->search;
	enum sudoku_progress progress;
	int err = 0;

	if (!can_resume(solve, query, layout)) {
		sudoku_solve_forget(solve);
		sudoku_search_start(search, query, sudoku_engine,
				    min(solve->most_guesses, READ_ONCE(sudoku_max_guesses)));
		solve->layout = layout;
	}
	while (!err && (progress = sudoku_search_slice(search)) != SUDOKU_FINISHED) {
		if (progress == SUDOKU_LISTED)
			err = add_to_list(solve);
		if (!err)
			err = sudoku_yield();
	}
	solve->paused = err == -ERESTARTSYS;
	return err;
}
