// SPDX-License-Identifier: GPL-2.0
/*
 * The one loop that runs the solver, for write(), read(), close() and ioctl().
 *
 * Going on from a paused search, instead of starting over, lets a long one end
 * even under a timer that interrupts every call.
 */

#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "solve.h"

void sudoku_solve_init(struct sudoku_solve *solve, struct sudoku_quota *quota)
{
	solve->paused = false;
	solve->most_guesses = UINT_MAX;
	solve->quota = quota;
	solve->list = NULL;
	solve->memo = NULL;
}

/* Drops a paused search, and any list. */
void sudoku_solve_forget(struct sudoku_solve *solve)
{
	if (solve->list)
		sudoku_sheet_put(solve->list);
	solve->list = NULL;
	solve->paused = false;
}

void sudoku_solve_exit(struct sudoku_solve *solve)
{
	sudoku_solve_forget(solve);
	kvfree(solve->memo);
}

/* For one that has an allocation to itself. Like kvfree(), it accepts NULL. */
void sudoku_solve_free(struct sudoku_solve *solve)
{
	if (solve)
		sudoku_solve_exit(solve);
	kvfree(solve);
}

static int start(struct sudoku_solve *solve, const struct sudoku_query *query,
		 enum sudoku_layout layout)
{
	sudoku_solve_forget(solve);
	solve->layout = layout;
	sudoku_search_start(&solve->search, query, sudoku_engine,
			    min(solve->most_guesses, READ_ONCE(sudoku_max_guesses)));
	if (query->mode != SUDOKU_MODE_COUNT || query->list)
		return 0;
	if (!solve->memo)
		solve->memo = kvmalloc(sizeof(*solve->memo), GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	solve->search.memo = solve->memo;
	return solve->memo ? 0 : -ENOMEM;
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
 * Return: 0; -ERESTARTSYS, and then it is paused; -ENOMEM; or for a list -ENOSPC.
 */
int sudoku_solve(struct sudoku_solve *solve, const struct sudoku_query *query,
		 enum sudoku_layout layout)
{
	struct sudoku_search *search = &solve->search;
	enum sudoku_progress progress;
	int err = can_resume(solve, query, layout) ? 0 : start(solve, query, layout);

	while (!err && (progress = sudoku_search_slice(search)) != SUDOKU_FINISHED) {
		if (progress == SUDOKU_LISTED)
			err = add_to_list(solve);
		if (!err)
			err = sudoku_yield();
	}
	solve->paused = err == -ERESTARTSYS;
	return err;
}
