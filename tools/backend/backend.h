/* SPDX-License-Identifier: GPL-2.0 */
/* Where puzzles are solved: on the device or in this program, on any number of threads. */
#ifndef BACKEND_H
#define BACKEND_H

#include "tools/sudokuctl.h"

/* device.c */

struct channel {
	int fd;
	char answers[1 << 17];
	size_t head, tail;	/* the answers that are read but not used */
};

void channel_open(struct channel *channel);
void channel_send(struct channel *channel, const char *line, size_t len);
const char *channel_receive(struct channel *channel);
void channel_solve(struct channel *channel, enum sudoku_mode mode, u64 limit,
		   struct sudoku_job *jobs, unsigned int nr);

/* local.c */

void local_init(void);
void local_ask(const struct sudoku_query *query);
const char *local_receive(void);
const struct sudoku_result *local_solve(const u8 *cells, enum sudoku_mode mode);
void local_solve_jobs(enum sudoku_mode mode, u64 limit, struct sudoku_job *jobs, unsigned int nr);

/* pipeline.c */

#define BATCH_MAX	2048

/**
 * struct pipeline - the three steps that a command takes with each batch
 * @batch_size: the bytes that a thread's batch needs; they start as zeros
 * @take: fills a batch with up to @max pieces of work and returns how many, or
 *	0 at the end. One thread runs it at a time.
 * @work: has the device do them. All threads run it at once.
 * @emit: prints the results. Batches get here one at a time, in the order in
 *	which they were taken, with stdout locked.
 */
struct pipeline {
	size_t batch_size;
	unsigned int (*take)(void *batch, unsigned int max);
	void (*work)(void *batch, unsigned int nr, struct channel *channel);
	void (*emit)(void *batch, unsigned int nr, struct channel *channel);
};

void pipeline_run(const struct pipeline *pipeline);

/* On the device, or here under --local. */
static inline void solve_jobs(struct channel *channel, enum sudoku_mode mode, u64 limit,
			      struct sudoku_job *jobs, unsigned int nr)
{
	if (options.local)
		local_solve_jobs(mode, limit, jobs, nr);
	else
		channel_solve(channel, mode, limit, jobs, nr);
}

#endif /* BACKEND_H */
