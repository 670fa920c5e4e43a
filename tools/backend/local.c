// SPDX-License-Identifier: GPL-2.0
/* The module's own solver, linked in. Each thread has one search at a time. */
#include <string.h>

#include "sudoku_solver.h"
#include "backend.h"

static const struct sudoku_engine *engine;
static __thread struct sudoku_search search;
/* Allocated at the first count, or else each thread would start by clearing one. */
static __thread struct sudoku_memo *memo;

void local_init(void)
{
	engine = sudoku_engine_get(0);
}

void local_ask(const struct sudoku_query *query)
{
	sudoku_search_start(&search, query, engine, SUDOKU_DEFAULT_MAX_GUESSES);
	if (query->mode == SUDOKU_MODE_COUNT && !memo)
		memo = xcalloc(1, sizeof(*memo));
	search.memo = memo;
}

static enum sudoku_progress go_on(void)
{
	enum sudoku_progress progress;

	do {
		progress = sudoku_search_slice(&search);
	} while (progress == SUDOKU_PAUSED);
	return progress;
}

/* The next line that the device would give for the latest question. The next call replaces it. */
const char *local_receive(void)
{
	static __thread char line[SUDOKU_ANSWER_MAX];
	static __thread struct sudoku_item item;
	size_t len;

	item.query = search.query;
	if (go_on() == SUDOKU_LISTED)
		len = sudoku_format_solution(line, &search.result.solution, SUDOKU_LAYOUT_LINE);
	else
		len = sudoku_format_result(line, &item, &search.result);
	line[len - 1] = '\0';
	return line;
}

static const struct sudoku_result *search_for(const u8 *cells, enum sudoku_mode mode, u64 limit)
{
	struct sudoku_query query = { .mode = mode, .limit = limit };

	memcpy(query.puzzle.cell, cells, SUDOKU_CELLS);
	local_ask(&query);
	go_on();
	return &search.result;
}

/* The result lasts until the next question. */
const struct sudoku_result *local_solve(const u8 *cells, enum sudoku_mode mode)
{
	const struct sudoku_result *result = search_for(cells, mode, SUDOKU_DEFAULT_LIMIT);

	if (result->status == SUDOKU_GAVE_UP)
		die(EXIT_GAVE_UP, "gave up after %llu guesses", result->guesses);
	return result;
}

/* As the device's ioctl does. */
void local_solve_jobs(enum sudoku_mode mode, u64 limit, struct sudoku_job *jobs, unsigned int nr)
{
	for (struct sudoku_job *job = jobs; job < jobs + nr; job++) {
		const struct sudoku_result *result = search_for(job->puzzle, mode, limit);

		job->status = result->status;
		job->count = result->count;
		job->guesses = result->guesses;
		memcpy(job->solution, result->solution.cell, SUDOKU_CELLS);
	}
}
