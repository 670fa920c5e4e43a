/* SPDX-License-Identifier: GPL-2.0 */
/* What write() and ioctl() share: searching on the caller's own time. */
#ifndef SUDOKU_RUN_H
#define SUDOKU_RUN_H

#include <linux/sched/signal.h>
#include <linux/string.h>

#include "sudoku_solver.h"

/* Module parameters. The engine is fixed at load; the budget can change. */
extern const struct sudoku_engine *sudoku_engine;
extern unsigned int sudoku_max_guesses;

static inline void sudoku_run_start(struct sudoku_search *search,
				    const struct sudoku_query *query)
{
	sudoku_search_start(search, query, sudoku_engine, READ_ONCE(sudoku_max_guesses));
}

/*
 * Going on from a paused search, instead of starting over, lets a long one end
 * even under a timer that interrupts every call. It must be the same question.
 */
static inline bool sudoku_run_is_for(const struct sudoku_search *search,
				     const struct sudoku_query *query)
{
	const struct sudoku_query *old = &search->query;

	return old->mode == query->mode && old->list == query->list &&
	       old->limit == query->limit &&
	       !memcmp(&old->puzzle, &query->puzzle, sizeof(old->puzzle));
}

/*
 * Call this between slices of work. Kernel code may not be preempted unless it
 * asks, and a signal such as Ctrl-C takes effect only once the system call
 * returns. -ERESTARTSYS reaches the program as EINTR, or restarts the call.
 */
static inline int sudoku_run_yield(void)
{
	cond_resched();
	return signal_pending(current) ? -ERESTARTSYS : 0;
}

#endif /* SUDOKU_RUN_H */
