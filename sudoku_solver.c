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
 * Counting treats a solved board like a dead one, and goes on. It does the same
 * with a board that it has counted before: see solver/memo.c.
 *
 * Which guess. Guesses in reading order cost nothing to choose, and suit a puzzle
 * with many givens or many solutions. Others need the engine's quick guesses. On
 * some sparse grids those circle far from the real contradiction, and it takes
 * careful ones: a guess that was lately wrong both ways, or else the choice of
 * solver/weights.c. A search that meets too many dead ends restarts with the next
 * of these tactics, or with the last again; a solution ends the careful guesses.
 * A restart drops only the frames above @base, under which no solution has been
 * counted yet, so none is counted twice.
 *
 * The smallest solution. The search looks for two, and one alone is the smallest.
 * So is the first that guesses in reading order find. In any other case it starts
 * over and works along frame 0 in reading order. If the known solution has the
 * lowest digit of the first open cell, it is placed for good. If not, it is a
 * guess like any other, and leads either to a smaller solution or to being struck.
 */

#include <linux/kernel.h>
#include <linux/string.h>

#include "sudoku_solver.h"

#define CREATE_TRACE_POINTS
#include "solver/trace.h"

/* Dead ends without progress before a restart. The hardest puzzles meet about 100. */
#define IN_ORDER_PATIENCE	16
#define QUICK_PATIENCE		256
/* Once careful guesses have been needed, both they and quick ones start with this. */
#define STUCK_PATIENCE		24

/* With many more, an attempt would only repeat the one before. */
#define KEPT_CULPRITS		4

/* A count goes without its memo up to here, so that a short trace shows every solution. */
#define MEMO_FROM		100

/* From this many givens on, a better choice saves less time than it takes. */
#define MANY_GIVENS		27

/* To choose a guess by the weights takes as long as this many steps. */
#define WEIGHING_COST		12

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

/* The same, to follow or to refute the guess of @from. It learns from a dead end. */
static void explore(struct sudoku_search *search, const struct sudoku_frame *from,
		    struct sudoku_candidates strike)
{
	u32 cells[BANDS];

	/* A copy, as @from may be the top frame. */
	memcpy(cells, from->open, sizeof(cells));
	deduce(search, from, strike);
	if (search->state != SUDOKU_BOARD_DEAD)
		return;
	for_each_band(band)
		cells[band] &= ~top(search)->bystanders[band];
	sudoku_dead_ends_add(&search->dead_ends, cells);
	if (search->tactic == SUDOKU_CAREFUL)
		sudoku_weights_add(&search->weights, from->guess, cells);
}

static void load_givens(struct sudoku_search *search)
{
	search->depth = 0;
	search->engine->load(&top(search)->board, &search->query.puzzle);
	deduce(search, top(search), (struct sudoku_candidates){});
}

/* Starts an attempt above the frame @base, with any but the careful tactic. */
static void attempt(struct sudoku_search *search, unsigned int base, bool in_order)
{
	unsigned int patience = search->stuck_before ? STUCK_PATIENCE : QUICK_PATIENCE;

	search->base = base;
	search->tactic = in_order ? SUDOKU_IN_ORDER : SUDOKU_QUICK;
	search->patience = STUCK_PATIENCE;
	search->restart_at = search->dead_ends.total + (in_order ? IN_ORDER_PATIENCE : patience);
}

/* Many puzzles need no guess, and are spared this. */
static void first_attempt(struct sudoku_search *search)
{
	unsigned int givens = sudoku_grid_givens(&search->query.puzzle);

	memset(&search->dead_ends, 0, sizeof(search->dead_ends));
	search->stuck_before = false;
	if (search->query.mode != SUDOKU_MODE_COUNT || search->query.list)
		search->memo = NULL;
	if (search->memo)
		sudoku_memo_init(search->memo);
	attempt(search, 0, givens < SUDOKU_FEWEST_GIVENS || givens >= MANY_GIVENS);
}

static void restart(struct sudoku_search *search)
{
	search->depth = search->base;
	trace_sudoku_restart(search->depth);
	if (search->memo)
		sudoku_memo_leave(search->memo, search->depth + 1, 0, false);
	if (search->tactic == SUDOKU_IN_ORDER) {
		attempt(search, search->base, false);
		return;
	}
	if (!search->stuck_before)
		sudoku_weights_init(&search->weights);
	search->stuck_before = true;
	search->tactic = SUDOKU_CAREFUL;
	sudoku_dead_ends_keep(&search->dead_ends, KEPT_CULPRITS);
	search->restart_at = search->dead_ends.total + search->patience;
	/* Growing patience makes sure that some attempt gets to the end. */
	search->patience *= 2;
}

static struct sudoku_candidates choose(struct sudoku_search *search)
{
	struct sudoku_candidates culprit;

	if (search->tactic == SUDOKU_IN_ORDER)
		return sudoku_board_first_choice(top(search));
	if (search->tactic == SUDOKU_QUICK)
		return search->engine->choose(top(search), &search->dead_ends);
	/* If it is wrong both ways here too, then the guesses in between were beside the point. */
	culprit = sudoku_dead_ends_culprit(&search->dead_ends, top(search));
	if (culprit.digits)
		return culprit;
	search->steps_left -= WEIGHING_COST;
	return sudoku_weights_choose(&search->weights, top(search));
}

static void guess(struct sudoku_search *search)
{
	struct sudoku_frame *frame = top(search);

	trace_sudoku_guess(search->depth, frame);
	search->result.guesses++;
	search->depth++;
	search->result.frames = max(search->result.frames, search->depth + 1);
	explore(search, frame, rivals(frame->guess));
}

static void backtrack(struct sudoku_search *search)
{
	struct sudoku_frame *frame = &search->stack[--search->depth];

	trace_sudoku_backtrack(search->depth, frame);
	if (search->memo)
		sudoku_memo_leave(search->memo, search->depth + 1, search->result.count, true);
	search->base = min(search->base, search->depth);
	explore(search, frame, frame->guess);
	if (search->state == SUDOKU_BOARD_DEAD)
		sudoku_dead_ends_blame(&search->dead_ends, frame->guess);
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

/* The top board is done with, and has added @solutions to the count. */
static void count(struct sudoku_search *search, u64 solutions)
{
	search->result.count += solutions;
	if (solutions && search->depth)
		attempt(search, search->depth, search->tactic == SUDOKU_IN_ORDER);
	search->state = SUDOKU_BOARD_DEAD;
}

static bool count_from_memo(struct sudoku_search *search)
{
	u64 found = search->result.count;
	const u64 *known = sudoku_memo_enter(search->memo, top(search), search->depth, found);

	if (known)
		count(search, min(*known, search->query.limit - found));
	return known;
}

static enum sudoku_progress on_open(struct sudoku_search *search)
{
	struct sudoku_frame *frame = top(search);

	if (!search->result.guesses)
		first_attempt(search);
	if (search->memo && search->result.count >= MEMO_FROM && count_from_memo(search))
		return SUDOKU_PAUSED;
	if (search->shrinking && !search->depth) {
		struct sudoku_candidates lowest = sudoku_board_first_choice(frame);

		if (solution_has(&search->result.solution, lowest)) {
			deduce(search, frame, rivals(lowest));
			return SUDOKU_PAUSED;
		}
		attempt(search, 1, true);
	}
	if (search->result.guesses >= search->max_guesses)
		return finish(search, SUDOKU_GAVE_UP);
	if (search->dead_ends.total >= search->restart_at)
		restart(search);
	top(search)->guess = choose(search);
	guess(search);
	return SUDOKU_PAUSED;
}

/* Nothing more is to be found on the top board. */
static enum sudoku_progress on_dead(struct sudoku_search *search)
{
	const struct sudoku_query *query = &search->query;
	u64 found = search->result.count;

	if (!search->depth || (query->mode == SUDOKU_MODE_COUNT && found == query->limit))
		return finish(search, found ? SUDOKU_SOLVED : SUDOKU_UNSOLVABLE);
	backtrack(search);
	return SUDOKU_PAUSED;
}

static enum sudoku_progress on_solved(struct sudoku_search *search)
{
	const struct sudoku_query *query = &search->query;
	struct sudoku_result *result = &search->result;
	bool in_order = search->tactic == SUDOKU_IN_ORDER;

	trace_sudoku_solution(search->depth, top(search));
	if (!result->count || query->list || search->shrinking) {
		search->engine->store(&result->solution, &top(search)->board);
		search->smallest = in_order || (search->shrinking && !search->depth);
	}

	if (search->shrinking) {
		if (search->smallest)
			return finish(search, SUDOKU_SOLVED);
		search->depth = 0;
		search->state = SUDOKU_BOARD_OPEN;
		return SUDOKU_PAUSED;
	}

	count(search, 1);
	if (query->mode == SUDOKU_MODE_ANY)
		return finish(search, SUDOKU_SOLVED);
	if (query->mode == SUDOKU_MODE_UNIQUE && result->count == 2)
		return finish(search, SUDOKU_MULTIPLE);
	if (query->mode == SUDOKU_MODE_SMALLEST && search->smallest &&
	    (result->count == 2 || query->uncounted))
		return finish(search, SUDOKU_SOLVED);
	if (query->mode == SUDOKU_MODE_SMALLEST && result->count == 2) {
		search->shrinking = true;
		load_givens(search);
		return SUDOKU_PAUSED;
	}
	return query->list ? SUDOKU_LISTED : SUDOKU_PAUSED;
}

static enum sudoku_progress take_steps(struct sudoku_search *search)
{
	enum sudoku_progress progress = SUDOKU_PAUSED;

	search->steps_left = search->engine->slice;
	if (!search->started) {
		search->started = true;
		load_givens(search);
	}
	while (progress == SUDOKU_PAUSED && search->steps_left-- > 0) {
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
	search->memo = NULL;
	search->started = false;
	search->shrinking = false;
	search->tactic = SUDOKU_IN_ORDER;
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
