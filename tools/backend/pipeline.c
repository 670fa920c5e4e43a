// SPDX-License-Identifier: GPL-2.0
/*
 * Runs a command on several threads, with the output of one.
 *
 * Each thread takes a batch and a ticket, works on its own channel, and prints
 * when its ticket is called. It holds one batch at a time, so memory does not
 * grow with the input.
 */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "backend.h"
#include "tools/output/output.h"

/* Long enough to hide the system calls, short enough to share out the work. */
#define BATCH_SECONDS	0.1

struct worker {
	pthread_t thread;
	struct channel channel;
	void *batch;
};

static const struct pipeline *steps;
static _Atomic unsigned int batch_limit = 1;

static pthread_mutex_t take_lock = PTHREAD_MUTEX_INITIALIZER;
static u64 next_ticket;

static pthread_mutex_t turn_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_passed = PTHREAD_COND_INITIALIZER;
static u64 turn;

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec + time.tv_nsec / 1e9;
}

static unsigned int take(struct worker *worker, u64 *ticket)
{
	unsigned int nr;

	pthread_mutex_lock(&take_lock);
	nr = steps->take(worker->batch, batch_limit);
	*ticket = next_ticket++;
	pthread_mutex_unlock(&take_lock);
	return nr;
}

/* A puzzle takes from a microsecond to seconds, so batches adapt. */
static void work(struct worker *worker, unsigned int nr)
{
	double start = now(), fits;

	steps->work(worker->batch, nr, &worker->channel);
	fits = nr * BATCH_SECONDS / (now() - start);
	batch_limit = 1 + min(fits, min(4.0 * batch_limit, BATCH_MAX - 1.0));
}

static void emit(struct worker *worker, unsigned int nr, u64 ticket)
{
	pthread_mutex_lock(&turn_lock);
	while (turn != ticket)
		pthread_cond_wait(&turn_passed, &turn_lock);

	flockfile(stdout);
	if (isatty(STDOUT_FILENO))
		progress_hide();
	steps->emit(worker->batch, nr, &worker->channel);
	flush_output();
	funlockfile(stdout);

	turn++;
	pthread_cond_broadcast(&turn_passed);
	pthread_mutex_unlock(&turn_lock);
}

static void *run(void *worker)
{
	unsigned int nr;
	u64 ticket;

	while ((nr = take(worker, &ticket))) {
		work(worker, nr);
		emit(worker, nr, ticket);
	}
	return NULL;
}

void pipeline_run(const struct pipeline *pipeline)
{
	struct worker *workers = xcalloc(options.threads, sizeof(*workers));
	unsigned int i;

	steps = pipeline;
	for (i = 0; i < options.threads; i++) {
		if (!options.local)
			channel_open(&workers[i].channel);
		workers[i].batch = xcalloc(1, steps->batch_size);
	}
	for (i = 0; i < options.threads; i++) {
		int err = pthread_create(&workers[i].thread, NULL, run, &workers[i]);

		if (err)
			die(EXIT_SYSTEM, "cannot start a thread: %s", strerror(err));
	}
	for (i = 0; i < options.threads; i++) {
		pthread_join(workers[i].thread, NULL);
		if (!options.local)
			close(workers[i].channel.fd);
		free(workers[i].batch);
	}
	free(workers);
}
