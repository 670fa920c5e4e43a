/* SPDX-License-Identifier: GPL-2.0 */
/* A search on the caller's own time, which a signal pauses and the next call resumes. */
#ifndef SUDOKU_SOLVE_H
#define SUDOKU_SOLVE_H

#include <linux/sched/signal.h>

#include "sheet.h"
#include "sudoku_solver.h"
#include "text/reader.h"

/* Module parameters. The engine is fixed at load; the budget can change. */
extern const struct sudoku_engine *sudoku_engine;
extern unsigned int sudoku_max_guesses;

/**
 * struct sudoku_solve - a search, and what it has listed so far
 * @search: the search
 * @memo: for the search, from the first count on; or NULL
 * @paused: it has stopped halfway, and the caller is likely to ask again
 * @most_guesses: its budget, if that is less than the parameter max_guesses
 * @quota: what a list of solutions is counted against
 * @list: those solutions, or NULL. They have a sheet of their own, so that they
 *	can be added to the caller's in one piece.
 * @layout: how they are written
 * @text: room for one of them, or for the answer
 */
struct sudoku_solve {
	struct sudoku_search search;
	struct sudoku_memo *memo;
	bool paused;
	unsigned int most_guesses;
	struct sudoku_quota *quota;
	struct sudoku_sheet *list;
	enum sudoku_layout layout;
	char text[SUDOKU_ANSWER_MAX];
};

void sudoku_solve_init(struct sudoku_solve *solve, struct sudoku_quota *quota);
void sudoku_solve_forget(struct sudoku_solve *solve);
void sudoku_solve_exit(struct sudoku_solve *solve);
void sudoku_solve_free(struct sudoku_solve *solve);
int sudoku_solve(struct sudoku_solve *solve, const struct sudoku_query *query,
		 enum sudoku_layout layout);

/*
 * Call this between slices of work. Kernel code may not be preempted unless it
 * asks, and a signal such as Ctrl-C takes effect only once the system call
 * returns. -ERESTARTSYS reaches the program as EINTR, or restarts the call.
 */
static inline int sudoku_yield(void)
{
	cond_resched();
	return signal_pending(current) ? -ERESTARTSYS : 0;
}

#endif /* SUDOKU_SOLVE_H */
