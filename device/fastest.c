// SPDX-License-Identifier: GPL-2.0
/*
 * The widest engine is not always the fastest: some CPUs run a 512-bit operation
 * as two halves, and an emulator may be slow at any vector. So the module holds
 * a race when it loads, as the kernel's RAID code does.
 */

#include <linux/ktime.h>
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "sudoku_solver.h"
#include "fastest.h"

/* The engines take turns and the best lap counts, so an interrupt decides nothing. */
#define TURNS		3
#define SOLVES_IN_LAP	16

/*
 * Wide vectors slow the clock of some CPUs, until 2 ms after their last use. A
 * turn outlasts that, so that the next engine is not timed at their pace.
 */
#define TURN_NS		(4 * NSEC_PER_MSEC)

/* In percent, for each place down the list: a slower clock would hit other programs too. */
#define HEAD_START	10

/* An ordinary puzzle, which takes a few guesses. */
static const char puzzle[] =
	".652..7........1..8...16.4.........2..382.5...5..4.9....67............9.7....8.13";

static u64 time_lap(struct sudoku_search *search, const struct sudoku_engine *engine)
{
	struct sudoku_query query = {};
	u64 start;

	for (int i = 0; i < SUDOKU_CELLS; i++)
		query.puzzle.cell[i] = puzzle[i] == '.' ? 0 : puzzle[i] - '0';
	start = ktime_get_ns();
	for (int i = 0; i < SOLVES_IN_LAP; i++) {
		sudoku_search_start(search, &query, engine, SUDOKU_DEFAULT_MAX_GUESSES);
		while (sudoku_search_slice(search) != SUDOKU_FINISHED)
			;
	}
	return ktime_get_ns() - start;
}

static u64 best_lap(struct sudoku_search *search, const struct sudoku_engine *engine)
{
	u64 end = ktime_get_ns() + TURN_NS, best = U64_MAX;

	do {
		best = min(best, time_lap(search, engine));
		cond_resched();
	} while (ktime_get_ns() < end);
	return best;
}

/**
 * sudoku_fastest() - time some engines, for about 12 ms each
 * @get: lists them from the widest down, as sudoku_engine_get() does
 *
 * Return: the fastest, or NULL if memory is short.
 */
const struct sudoku_engine *sudoku_fastest(const struct sudoku_engine *(*get)(unsigned int index))
{
	const struct sudoku_engine *engine, *fastest = get(0);
	struct sudoku_search *search;
	u64 record = U64_MAX;

	if (!get(1))
		return fastest;
	/* At this size it is aligned to 4 KiB at least, which is more than vectors need. */
	search = kvmalloc(sizeof(*search), GFP_KERNEL);
	if (!search)
		return NULL;
	for (int turn = 0; turn < TURNS; turn++) {
		for (unsigned int i = 0; (engine = get(i)); i++) {
			u64 time = best_lap(search, engine) * (100 - HEAD_START * i);

			if (time < record) {
				record = time;
				fastest = engine;
			}
		}
	}
	kvfree(search);
	return fastest;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_fastest);
