// SPDX-License-Identifier: GPL-2.0
/*
 * Backtracking without recursion.
 *
 * Theory of operation
 *
 * The engine deduces all that it can, and leaves the board open, solved or
 * dead. On an open board the search guesses: it keeps the board in its frame,
 * and goes on in the next frame with one digit placed. On a dead board it
 * backtracks: it returns to the frame below and strikes that digit there.
 *
 *			at first	guess		guess		backtrack
 *	stack[2]					r4c1 is 7: dead
 *	stack[1]			r2c5 is 3	r2c5 is 3	and r4c1 is not 7
 *	stack[0]	the givens	the givens	the givens	the givens
 *
 * Only a guess takes a new frame, and it fixes a cell, so 81 frames are enough.
 * All the state is in struct sudoku_search, so the loop can stop after any step.
 * Counting treats a solved board like a dead one, and goes on.
 *
 * The smallest solution. A search for two solutions settles most puzzles. If it
 * finds two, it starts over and works along frame 0 in reading order, taking
 * the lowest digit of the first open cell. If the known solution has that digit,
 * it is placed for good. If not, it is a guess like any other, and leads either
 * to a smaller solution or to being struck.
 *
 * No slow input. The engine's guesses are cheap, but on some sparse grids they
 * circle far from the real contradiction. A search that makes no progress for
 * a while restarts, and lets solver/weights.c choose its guesses. A restart drops
 * only the frames above @base, under which no solution has been counted yet,
 * so none is counted twice.
 */

#include <linux/kernel.h>

#include "sudoku_solver.h"

#define CREATE_TRACE_POINTS
#include "solver/trace.h"

/* Guesses without progress before a restart. Hard puzzles take about 100. */
#define FIRST_PATIENCE		1024
#define LATER_PATIENCE		64

/* A careful step takes as long as this many quick ones. */
#define CAREFUL_COST		24

static struct sudoku_frame *top(struct sudoku_search *search)
{
	return &search->stack[search->depth];
}

/* To place a digit is to strike the eight others from its cell. */
static struct sudoku_candidates rivals(struct sudoku_candidates guess)
{
	guess.digits ^= ALL_DIGITS;
	return guess;
}

/* Makes the top frame from @from, without the candidates in @strike. */
static void deduce(struct sudoku_search *search, const struct sudoku_frame *from,
		   struct sudoku_candidates strike)
{
	search->state = search->engine->deduce(top(search), &from->board, strike);
}

/* Progress: the frames below @base are settled, and quick guesses get a new turn. */
static void made_progress(struct sudoku_search *search, unsigned int base)
{
	search->base = base;
	search->careful = false;
	search->patience = LATER_PATIENCE;
	search->restart_at = search->result.guesses +
			     (search->stuck_before ? LATER_PATIENCE : FIRST_PATIENCE);
}

static void load_givens(struct sudoku_search *search)
{
	search->depth = 0;
	search->engine->load(&top(search)->board, &search->query.puzzle);
	deduce(search, top(search), (struct sudoku_candidates){});
	made_progress(search, 0);
}

static void restart(struct sudoku_search *search)
{
	if (!search->stuck_before)
		sudoku_weights_init(&search->weights);
	search->stuck_before = true;
	search->careful = true;
	search->depth = search->base;
	search->restart_at = search->result.guesses + search->patience;
	/* Growing patience makes sure that some attempt gets to the end. */
	search->patience += search->patience / 4;
	trace_sudoku_restart(search->depth);
}

static void guess(struct sudoku_search *search)
{
	struct sudoku_frame *frame = top(search);

	trace_sudoku_guess(search->depth, frame);
	search->result.guesses++;
	search->depth++;
	search->result.frames = max(search->result.frames, search->depth + 1);
	deduce(search, frame, rivals(frame->guess));
	if (search->careful && search->state == SUDOKU_BOARD_DEAD)
		sudoku_weights_add(&search->weights, frame->guess);
}

static void backtrack(struct sudoku_search *search)
{
	struct sudoku_frame *frame = &search->stack[--search->depth];
	struct sudoku_candidates refuted = frame->guess;

	trace_sudoku_backtrack(search->depth, frame);
	search->base = min(search->base, search->depth);
	deduce(search, frame, refuted);
	if (search->careful && search->state == SUDOKU_BOARD_DEAD)
		sudoku_weights_add(&search->weights, refuted);
}

static enum sudoku_progress finish(struct sudoku_search *search,
				   enum sudoku_status status)
{
	struct sudoku_result *result = &search->result;

	if (status == SUDOKU_UNSOLVABLE &&
	    sudoku_grid_find_clash(search->query.puzzle.cell, &result->clash))
		status = SUDOKU_INVALID;
	result->status = status;
	trace_sudoku_verdict(result);
	return SUDOKU_FINISHED;
}

static bool solution_has(const struct sudoku_grid *solution, struct sudoku_candidates guess)
{
	return guess.digits == BIT(solution->cell[sudoku_candidates_cell(guess)] - 1);
}

static enum sudoku_progress on_open(struct sudoku_search *search)
{
	struct sudoku_frame *frame = top(search);

	if (search->shrinking && !search->depth) {
		frame->guess = sudoku_board_first_choice(&frame->board);
		if (solution_has(&search->result.solution, frame->guess)) {
			deduce(search, frame, rivals(frame->guess));
			return SUDOKU_PAUSED;
		}
		made_progress(search, 1);
	}
	if (search->result.guesses >= search->max_guesses)
		return finish(search, SUDOKU_GAVE_UP);
	if (search->result.guesses >= search->restart_at)
		restart(search);
	if (search->careful)
		top(search)->guess = sudoku_weights_choose(&search->weights, &top(search)->board);
	guess(search);
	return SUDOKU_PAUSED;
}

/* Nothing more is to be found on the top board. */
static enum sudoku_progress on_dead(struct sudoku_search *search)
{
	const struct sudoku_query *query = &search->query;
	u64 count = search->result.count;

	if (!search->depth || (query->mode == SUDOKU_MODE_COUNT && count == query->limit))
		return finish(search, count ? SUDOKU_SOLVED : SUDOKU_UNSOLVABLE);
	backtrack(search);
	return SUDOKU_PAUSED;
}

static enum sudoku_progress on_solved(struct sudoku_search *search)
{
	const struct sudoku_query *query = &search->query;
	struct sudoku_result *result = &search->result;

	trace_sudoku_solution(search->depth, top(search));
	if (!result->count || query->list || search->shrinking)
		search->engine->store(&result->solution, &top(search)->board);

	if (search->shrinking) {
		if (!search->depth)
			return finish(search, SUDOKU_SOLVED);
		search->depth = 0;
		search->state = SUDOKU_BOARD_OPEN;
		return SUDOKU_PAUSED;
	}

	result->count++;
	if (query->mode == SUDOKU_MODE_ANY)
		return finish(search, SUDOKU_SOLVED);
	if (query->mode == SUDOKU_MODE_UNIQUE && result->count == 2)
		return finish(search, SUDOKU_MULTIPLE);
	if (query->mode == SUDOKU_MODE_SMALLEST && result->count == 2) {
		search->shrinking = true;
		load_givens(search);
		return SUDOKU_PAUSED;
	}
	made_progress(search, search->depth);
	search->state = SUDOKU_BOARD_DEAD;
	return query->list ? SUDOKU_LISTED : SUDOKU_PAUSED;
}

static enum sudoku_progress take_steps(struct sudoku_search *search)
{
	enum sudoku_progress progress = SUDOKU_PAUSED;
	int steps = search->engine->slice;

	if (!search->started) {
		search->started = true;
		load_givens(search);
	}
	while (progress == SUDOKU_PAUSED && steps > 0) {
		steps -= search->careful ? CAREFUL_COST : 1;
		switch (search->state) {
		case SUDOKU_BOARD_OPEN:
			progress = on_open(search);
			break;
		case SUDOKU_BOARD_SOLVED:
			progress = on_solved(search);
			break;
		case SUDOKU_BOARD_DEAD:
			progress = on_dead(search);
			break;
		}
	}
	return progress;
}

/**
 * sudoku_search_start() - set up a search
 * @search: need not be initialised, and may have been used before
 * @query: the question; no cell may be above 9
 * @engine: one that this CPU can run
 * @max_guesses: the budget
 */
void sudoku_search_start(struct sudoku_search *search,
			 const struct sudoku_query *query,
			 const struct sudoku_engine *engine, u64 max_guesses)
{
	search->query = *query;
	search->engine = engine;
	search->max_guesses = max_guesses;
	search->started = false;
	search->shrinking = false;
	search->stuck_before = false;
	search->result.count = 0;
	search->result.guesses = 0;
	search->result.frames = 1;
	trace_sudoku_puzzle(query);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_search_start);

/**
 * sudoku_search_slice() - search for about 100 microseconds at most
 * @search: started, and not yet finished
 *
 * Context: process context. It does not sleep, and may turn off preemption.
 * Return: why it stopped.
 */
enum sudoku_progress sudoku_search_slice(struct sudoku_search *search)
{
	enum sudoku_progress progress;

	if (search->engine->simd)
		sudoku_simd_begin(&search->simd);
	progress = take_steps(search);
	if (search->engine->simd)
		sudoku_simd_end(&search->simd);
	return progress;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_search_slice);

/**
 * sudoku_search_abandon() - finish a paused search as if its budget were spent
 * @search: started, and not yet finished
 */
void sudoku_search_abandon(struct sudoku_search *search)
{
	finish(search, SUDOKU_GAVE_UP);
}
