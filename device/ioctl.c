// SPDX-License-Identifier: GPL-2.0
/* The batch call: binary grids in, results out. */

#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "solver/eights.h"
#include "ioctl.h"
#include "stats.h"

/* These are the same for 32-bit programs, and the structures have no holes. */
static_assert(sizeof(struct sudoku_batch) == 32);
static_assert(sizeof(struct sudoku_job) == 184);

#define JOB_OUTPUT	offsetof(struct sudoku_job, solution)

static bool cells_in_range(const struct sudoku_grid *grid)
{
	u64 beyond = bytes_above(grid->cell[SUDOKU_CELLS - 1], SUDOKU_DIGITS);

	for (int i = 0; i < SUDOKU_CELLS - 1; i += 8)
		beyond |= bytes_above(get_unaligned_le64(&grid->cell[i]), SUDOKU_DIGITS);
	return !beyond;
}

static int solve_job(struct sudoku_solve *solve, struct sudoku_query *query,
		     struct sudoku_job __user *user_job)
{
	static const struct sudoku_result out_of_range = { .status = SUDOKU_INVALID };
	const struct sudoku_result *result = &out_of_range;
	/* Zeroed, so that nothing from the kernel's stack reaches the caller. */
	struct sudoku_job job = {};

	/* Check the copy: another thread can change the original at any time. */
	if (copy_from_user(query->puzzle.cell, user_job->puzzle, SUDOKU_CELLS))
		return -EFAULT;
	if (cells_in_range(&query->puzzle)) {
		int err = sudoku_solve(solve, query, SUDOKU_LAYOUT_LINE);

		if (err)
			return err;
		result = &solve->search.result;
	}

	job.status = result->status;
	job.count = result->count;
	job.guesses = result->guesses;
	if (job.status == SUDOKU_SOLVED || job.status == SUDOKU_MULTIPLE)
		memcpy(job.solution, result->solution.cell, SUDOKU_CELLS);
	if (copy_to_user((u8 __user *)user_job + JOB_OUTPUT, (u8 *)&job + JOB_OUTPUT,
			 sizeof(job) - JOB_OUTPUT))
		return -EFAULT;
	sudoku_stats_add(result);
	return 0;
}

/**
 * sudoku_ioctl_solve() - carry out %SUDOKU_IOC_SOLVE
 * @argument: the caller's batch
 * @paused_job: where the file keeps an interrupted search for the next call
 *
 * Return: the jobs that are done or, if none is, an error.
 */
long sudoku_ioctl_solve(const struct sudoku_batch __user *argument,
			struct sudoku_solve **paused_job)
{
	struct sudoku_job __user *jobs;
	struct sudoku_solve *solve;
	struct sudoku_query query = {};
	struct sudoku_batch batch;
	long done = 0;
	int err = 0;

	if (copy_from_user(&batch, argument, sizeof(batch)))
		return -EFAULT;
	/* Refusing unknown flags now is what lets them have a meaning later. */
	if (batch.flags || batch.mode > SUDOKU_MODE_COUNT || batch.nr_jobs > INT_MAX)
		return -EINVAL;
	/* A 32-bit kernel must not cut a bad address down to a good one. */
	if (batch.jobs != (uintptr_t)batch.jobs)
		return -EFAULT;
	jobs = u64_to_user_ptr(batch.jobs);
	query.mode = batch.mode;
	query.limit = batch.limit ?: SUDOKU_DEFAULT_LIMIT;

	/* Threads can share the file. Whoever takes the pointer owns the search. */
	solve = xchg(paused_job, NULL);
	if (!solve) {
		solve = kvmalloc(sizeof(*solve), GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
		if (!solve)
			return -ENOMEM;
		sudoku_solve_init(solve, NULL);	/* a job has no list */
	}
	while (done < batch.nr_jobs && !err) {
		err = solve_job(solve, &query, &jobs[done]);
		if (!err) {
			done++;
			err = sudoku_yield();
		}
	}
	sudoku_solve_free(solve->paused ? xchg(paused_job, solve) : solve);
	return done ?: err;
}
