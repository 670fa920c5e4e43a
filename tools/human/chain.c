// SPDX-License-Identifier: GPL-2.0
/*
 * When no pattern is left: suppose a candidate, and follow singles to a contradiction.
 *
 * The chain is told without the events that it does not need. In the hardest puzzles
 * singles get nowhere. Then the chain splits: it supposes a second candidate, refutes
 * that, and goes on without it.
 */
#include <string.h>

#include "events.h"
#include "technique.h"

/* With several solutions there may be no chain at all, so the search for one is kept short. */
#define SPLITS_FEW	2
/* A chain that splits is costly to find, so only the most promising candidates are tried. */
#define TRIES		12
#define CANDIDATES	(SUDOKU_CELLS * SUDOKU_DIGITS)

/* A candidate, and how good it is to suppose. */
struct choice {
	int cell, digit, score;
};

static bool leaves_single(const struct board *board, int cell, int digit)
{
	for_each_bit(unit, geometry.units_of[cell])
		if (size_of(board->spots[digit].of[unit]) == 2)
			return true;
	return size_of(board->marks.of[cell]) == 2;
}

/* How far singles get with this candidate, or without it. */
static int reach(struct chain *chain, const struct state *from, int cell, int digit, bool with)
{
	struct state state = *from;
	int start = chain->nr, far;

	chain->is_trial = true;
	if (with)
		suppose(chain, &state, cell, digit);
	else
		board_remove(&state.board, cell, digit);
	far = meets_contradiction(chain, &state) ? 4 * SUDOKU_CELLS : 0;
	far += far ? start - chain->nr : chain->nr - start;
	chain->nr = start;
	chain->is_trial = false;
	return far;
}

/* Lists the candidates. One scores by how far singles get both with it and without it. */
static int list_choices(struct chain *chain, const struct state *state, struct choice *choices)
{
	int nr = 0;

	for_each_cell(cell, state->empty) {
		for_each_bit(digit, state->board.marks.of[cell]) {
			choices[nr] = (struct choice){ cell, digit };
			if (leaves_single(&state->board, cell, digit))
				choices[nr].score = reach(chain, state, cell, digit, false) *
						    reach(chain, state, cell, digit, true);
			nr++;
		}
	}
	return nr;
}

/* Removes the best of the @nr choices from the list. */
static struct choice take_best(struct choice *choices, int nr)
{
	struct choice *best = choices, taken;

	for (struct choice *each = choices; each < choices + nr; each++)
		best = each->score > best->score ? each : best;
	taken = *best;
	*best = choices[nr - 1];
	return taken;
}

/* Returns false if the grid is full. */
static bool choose_split(struct chain *chain, const struct state *state, struct choice *split)
{
	struct choice choices[CANDIDATES];
	int nr = list_choices(chain, state, choices);

	if (nr)
		*split = take_best(choices, nr);
	return nr;
}

/* If it succeeds, the last event denies the candidate. */
static bool refute(struct chain *chain, const struct state *from, int cell, int digit)
{
	struct state state = *from;
	int start = chain->nr, denial;
	struct choice split;

	suppose(chain, &state, cell, digit);
	while (!meets_contradiction(chain, &state)) {
		if (chain->splits-- <= 0 || !choose_split(chain, &state, &split) ||
		    !refute(chain, &state, split.cell, split.digit))
			return false;
		board_remove(&state.board, split.cell, split.digit);
		chain->removed_by[split.cell][split.digit] = chain->nr - 1;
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
	if (!refute(chain, state, cell, digit))
		return 0;
	chain->events[chain->nr - 1].needed = true;
	for (struct event *event = &chain->events[chain->nr - 1]; event > chain->events; event--) {
		for (int i = 0; event->needed && i < 9; i++)
			chain->events[event->needs[i]].needed = true;
		length += event->needed;
	}
	return length;
}

/* Each event but the first has a line of its own, indented by the suppositions that hold. */
static void say_event(struct step *step, const struct event *event, const struct event *before,
		      int depth)
{
	bool goes_on = before && before->kind == SINGLE;
	int digit = event->digit + 1;

	if (goes_on)
		say(step, event->kind == SUPPOSE ? "." : ",");
	if (before)
		say(step, "\n%*s", 2 + 2 * depth, "");

	if (event->kind == SUPPOSE)
		say(step, "Suppose%s that %s is %d.", before ? " also" : "", CELL(event->cell),
		    digit);
	else if (event->kind == DENY)
		say(step, "Therefore %s is not %d.", CELL(event->cell), digit);
	else
		say(step, "%s", !goes_on ? "Then " : event->kind == SINGLE ? "" : "and ");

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
	int depth = 0;

	for (event = &chain->events[1]; event < &chain->events[chain->nr - 1]; event++) {
		if (!event->needed)
			continue;
		depth -= event->kind == DENY;
		say_event(step, event, before, depth);
		depth += event->kind == SUPPOSE;
		if (event->kind != CONTRADICTION || event->unit == ANY_UNIT)
			step->pattern |= geometry.only[event->cell];
		before = event;
	}
	say(step, "\n ");
}

/* Returns the candidate with the shortest chain. Its score is 0 if none has a chain. */
static struct choice shortest_without_split(struct chain *chain, const struct state *state)
{
	struct choice best = {};

	for_each_cell(cell, state->empty) {
		for_each_bit(digit, state->board.marks.of[cell]) {
			int cost = build(chain, state, cell, digit, 0);

			/* One that fills a cell may be longer. */
			cost *= leaves_single(&state->board, cell, digit) ? 1 : 2;
			if (cost && (!best.score || cost < best.score))
				best = (struct choice){ cell, digit, cost };
		}
	}
	return best;
}

/* The same. With one solution some candidate is false, so then it goes on until it has a chain. */
static struct choice shortest_with_splits(struct chain *chain, const struct state *state,
					  int splits)
{
	struct choice choices[CANDIDATES], best = {};
	int nr = list_choices(chain, state, choices);
	bool unique = state->board.unique;

	for (int tries = 0; nr && (tries < TRIES || (unique && !best.score)); tries++) {
		struct choice next = take_best(choices, nr--);

		next.score = build(chain, state, next.cell, next.digit, splits);
		if (next.score && (!best.score || next.score < best.score))
			best = next;
	}
	return best;
}

bool find_chain(const struct board *board, int unused, struct step *step)
{
	static __thread struct chain chain;
	int splits = board->unique ? SPLITS_MAX : SPLITS_FEW;
	struct choice best;
	struct state state;

	state_load(&state, board);
	memset(chain.removed_by, 0, sizeof(chain.removed_by));
	best = shortest_without_split(&chain, &state);
	if (!best.score)
		best = shortest_with_splits(&chain, &state, splits);
	if (!best.score)
		return false;
	build(&chain, &state, best.cell, best.digit, splits);
	say_chain(step, &chain);
	return step_remove(step, board, geometry.only[best.cell], BIT(best.digit));
}
