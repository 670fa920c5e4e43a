// SPDX-License-Identifier: GPL-2.0
/*
 * When no pattern is left: suppose a candidate, and follow singles to a contradiction.
 *
 * Each event notes the earlier ones that it needs, so that the chain can be told without
 * the rest. In the hardest puzzles singles get nowhere. Then the chain splits: it supposes
 * a second candidate, refutes that, and goes on without it.
 */
#include <string.h>

#include "technique.h"

#define SPLITS_MAX	64
/* With several solutions there may be no chain at all, so the search for one is kept short. */
#define SPLITS_FEW	2
#define EVENTS_MAX	((SPLITS_MAX + 2) * (SUDOKU_CELLS + 3))
#define ANY_UNIT	SUDOKU_UNITS	/* the event is about a cell's own candidates */

struct event {
	enum { SUPPOSE, SINGLE, CONTRADICTION, DENY } kind;
	u8 cell, digit, unit;
	bool needed;
	u16 needs[9];
};

/* Event 0 stands for all that was known before the chain. */
struct chain {
	struct event events[EVENTS_MAX];
	int nr;
	int splits;	/* that it may still make */
};

/* A filled cell keeps its digit as its one mark. */
struct state {
	u16 marks[SUDOKU_CELLS];
	u16 removed_by[SUDOKU_CELLS][SUDOKU_DIGITS];
	bool filled[SUDOKU_CELLS];
};

static int add_event(struct chain *chain, int kind, int cell, int digit, int unit)
{
	chain->events[chain->nr] = (struct event){ kind, cell, digit, unit };
	return chain->nr++;
}

/* For an event that follows from a cell, or a digit in a unit, having lost its other choices. */
static void add_outcome(struct chain *chain, const struct state *state, int kind, int cell,
			int digit, int unit)
{
	u16 *needs = chain->events[add_event(chain, kind, cell, digit, unit)].needs;

	for (int i = 0; i < 9; i++)
		needs[i] = unit == ANY_UNIT ? state->removed_by[cell][i] :
					      state->removed_by[geometry.cell_at[unit][i]][digit];
}

static void remove_marks(struct state *state, int cell, u16 digits, int event)
{
	for_each_bit(digit, state->marks[cell] & digits)
		state->removed_by[cell][digit] = event;
	state->marks[cell] &= ~digits;
}

/* If an event of the same round has taken the digit, the next round finds a contradiction. */
static void fill(struct state *state, const struct chain *chain, int event)
{
	int cell = chain->events[event].cell, digit = chain->events[event].digit;

	if (!(state->marks[cell] & BIT(digit)))
		return;
	remove_marks(state, cell, ALL_NINE & ~BIT(digit), event);
	for_each_cell(peer, geometry.peers[cell])
		remove_marks(state, peer, BIT(digit), event);
}

static void add_single(struct chain *chain, struct state *state, int cell, int digit, int unit)
{
	if (!state->filled[cell])
		add_outcome(chain, state, SINGLE, cell, digit, unit);
	state->filled[cell] = true;
}

/* Adds the singles that there are now, or else ends with a contradiction and returns true. */
static bool look_round(struct chain *chain, struct state *state)
{
	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (!state->marks[cell]) {
			add_outcome(chain, state, CONTRADICTION, cell, 0, ANY_UNIT);
			return true;
		}
		if (size_of(state->marks[cell]) == 1)
			add_single(chain, state, cell, __ffs(state->marks[cell]), ANY_UNIT);
	}
	for (int unit = 0; unit < SUDOKU_UNITS; unit++) {
		const u8 *cells = geometry.cell_at[unit];
		u16 once = 0, twice = 0;

		for (int spot = 0; spot < 9; spot++) {
			twice |= once & state->marks[cells[spot]];
			once |= state->marks[cells[spot]];
		}
		if (once != ALL_NINE) {
			add_outcome(chain, state, CONTRADICTION, 0, __ffs(~once), unit);
			return true;
		}
		for (int spot = 0; spot < 9; spot++)
			if (state->marks[cells[spot]] & ~twice)
				add_single(chain, state, cells[spot],
					   __ffs(state->marks[cells[spot]] & ~twice), unit);
	}
	return false;
}

/* Round by round, so that the nearest contradiction is met first. */
static bool meets_contradiction(struct chain *chain, struct state *state)
{
	for (;;) {
		int event = chain->nr;

		if (look_round(chain, state))
			return true;
		if (event == chain->nr)
			return false;
		while (event < chain->nr)
			fill(state, chain, event++);
	}
}

static void suppose(struct chain *chain, struct state *state, int cell, int digit)
{
	state->filled[cell] = true;
	fill(state, chain, add_event(chain, SUPPOSE, cell, digit, ANY_UNIT));
}

/* How far singles get with this candidate, or without it. */
static int reach(struct chain *chain, struct state state, int cell, int digit, bool with)
{
	int start = chain->nr, far;

	if (with)
		suppose(chain, &state, cell, digit);
	else
		remove_marks(&state, cell, BIT(digit), 0);
	far = meets_contradiction(chain, &state) ? 4 * SUDOKU_CELLS : 0;
	far += far ? start - chain->nr : chain->nr - start;
	chain->nr = start;
	return far;
}

/* The candidate that gets furthest both ways, as cell * 9 + digit; or -1 if the grid is full. */
static int choose_split(struct chain *chain, const struct state *state)
{
	int best = -1, most = -1;

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		for_each_bit(digit, state->filled[cell] ? 0 : state->marks[cell]) {
			int score = reach(chain, *state, cell, digit, false);

			if (score)
				score *= reach(chain, *state, cell, digit, true);
			if (score > most) {
				most = score;
				best = cell * 9 + digit;
			}
		}
	}
	return best;
}

/* If it succeeds, the last event denies the candidate. */
static bool refute(struct chain *chain, struct state state, int cell, int digit)
{
	int start = chain->nr, split, denial;

	suppose(chain, &state, cell, digit);
	while (!meets_contradiction(chain, &state)) {
		split = chain->splits-- > 0 ? choose_split(chain, &state) : -1;
		if (split < 0 || !refute(chain, state, split / 9, split % 9))
			return false;
		remove_marks(&state, split / 9, BIT(split % 9), chain->nr - 1);
	}
	denial = add_event(chain, DENY, cell, digit, ANY_UNIT);
	chain->events[denial].needs[0] = start;
	chain->events[denial].needs[1] = denial - 1;
	return true;
}

/* Returns how many events the refutation needs, or 0 if there is none. */
static int build(struct chain *chain, const struct state *state, int cell, int digit, int splits)
{
	int length = 0;

	chain->nr = 1;
	chain->splits = splits;
	if (!refute(chain, *state, cell, digit))
		return 0;
	chain->events[chain->nr - 1].needed = true;
	for (struct event *event = &chain->events[chain->nr - 1]; event > chain->events; event--) {
		for (int i = 0; event->needed && i < 9; i++)
			chain->events[event->needs[i]].needed = true;
		length += event->needed;
	}
	return length;
}

static void say_event(struct step *step, const struct event *event, const struct event *before)
{
	const char *stop = before && before->kind == SINGLE ? "." : "";
	int digit = event->digit + 1;

	if (event->kind == SUPPOSE)
		say(step, "%s%s that %s is %d.", stop, before ? " Suppose also" : "Suppose",
		    CELL(event->cell), digit);
	else if (event->kind == DENY)
		say(step, " Therefore %s is not %d.", CELL(event->cell), digit);
	else
		say(step, "%s", !*stop ? " Then " : event->kind == SINGLE ? ", " : ", and ");

	if (event->kind == SINGLE && event->unit == ANY_UNIT)
		say(step, "%s is %d (its last candidate)", CELL(event->cell), digit);
	else if (event->kind == SINGLE)
		say(step, "%s is %d (the only place in %s)", CELL(event->cell), digit,
		    UNIT(event->unit));
	else if (event->kind == CONTRADICTION && event->unit == ANY_UNIT)
		say(step, "%s has no candidate left.", CELL(event->cell));
	else if (event->kind == CONTRADICTION)
		say(step, "%s has no place for %d.", UNIT(event->unit), digit);
}

/* The last event is the step's own outcome. */
static void say_chain(struct step *step, const struct chain *chain)
{
	const struct event *event, *before = NULL;

	for (event = &chain->events[1]; event < &chain->events[chain->nr - 1]; event++) {
		if (!event->needed)
			continue;
		say_event(step, event, before);
		if (event->kind != CONTRADICTION || event->unit == ANY_UNIT)
			step->pattern |= geometry.only[event->cell];
		before = event;
	}
}

static bool leaves_single(const struct board *board, int cell, int digit)
{
	for_each_bit(unit, geometry.units_of[cell])
		if (size_of(board->spots[digit].of[unit]) == 2)
			return true;
	return size_of(board->marks.of[cell]) == 2;
}

/* Returns the candidate with the shortest chain, or -1. One that fills a cell may be longer. */
static int choose_candidate(struct chain *chain, const struct board *board,
			    const struct state *state, int splits)
{
	int best = -1, least = INT_MAX;

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		for_each_bit(digit, board->marks.of[cell]) {
			int cost = build(chain, state, cell, digit, splits);

			cost *= leaves_single(board, cell, digit) ? 1 : 2;
			if (cost && cost < least) {
				least = cost;
				best = cell * 9 + digit;
			}
		}
	}
	return best;
}

bool find_chain(const struct board *board, int unused, struct step *step)
{
	static __thread struct chain chain;
	int most = board->unique ? SPLITS_MAX : SPLITS_FEW;
	struct state state = {};

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		state.filled[cell] = board->grid.cell[cell];
		state.marks[cell] = board->marks.of[cell] ?: BIT(board->grid.cell[cell] - 1);
	}
	for (int splits = 0; splits <= most; splits += splits ?: 1) {
		int best = choose_candidate(&chain, board, &state, splits);

		if (best < 0)
			continue;
		build(&chain, &state, best / 9, best % 9, splits);
		say_chain(step, &chain);
		return step_remove(step, board, geometry.only[best / 9], BIT(best % 9));
	}
	return false;
}
