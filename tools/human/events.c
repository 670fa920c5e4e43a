// SPDX-License-Identifier: GPL-2.0
/* Following singles, and noting for each event the earlier ones that it needs. */
#include "events.h"

/* For the units of one half, the digits that have any spot there. */
static __always_inline lanes_t present_digits(const struct board *board, int half)
{
	lanes_t present = {};

	for (int digit = 0; digit < SUDOKU_DIGITS; digit++)
		present |= nonzero(board->spots[digit].lanes[half]) & (s16)BIT(digit);
	return present;
}

void state_load(struct state *state, const struct board *board)
{
	state->board = *board;
	for (int half = 0; half < 2; half++)
		state->lacking.lanes[half] = present_digits(board, half);
	state->empty = (cells_t){};
	for (int digit = 0; digit < SUDOKU_DIGITS; digit++)
		state->empty |= board->places[digit];
}

int add_event(struct chain *chain, int kind, int cell, int digit, int unit)
{
	chain->events[chain->nr] = (struct event){ kind, cell, digit, unit };
	return chain->nr++;
}

/* For an event that follows from a cell, or a digit in a unit, having lost its other choices. */
static void add_outcome(struct chain *chain, const struct board *board, int kind, int cell,
			int digit, int unit)
{
	u16 *needs = chain->events[add_event(chain, kind, cell, digit, unit)].needs;

	if (chain->is_trial)
		return;
	if (unit == ANY_UNIT) {
		for_each_bit(other, ALL_NINE & ~board->marks.of[cell])
			needs[other] = chain->removed_by[cell][other];
		return;
	}
	for_each_bit(spot, ALL_NINE & ~board->spots[digit].of[unit])
		needs[spot] = chain->removed_by[geometry.cell_at[unit][spot]][digit];
}

/* If an event of the same round has taken the digit, the next round finds a contradiction. */
static void fill(struct chain *chain, struct state *state, int event)
{
	int cell = chain->events[event].cell, digit = chain->events[event].digit;
	struct board *board = &state->board;

	if (!(board->marks.of[cell] & BIT(digit)))
		return;
	if (!chain->is_trial) {
		for_each_bit(other, board->marks.of[cell])
			chain->removed_by[cell][other] = event;
		for_each_cell(peer, geometry.peers[cell] & board->places[digit])
			chain->removed_by[peer][digit] = event;
	}
	board_place(board, cell, digit);
	state->empty &= ~geometry.only[cell];
	for (int kind = 0; kind < 3; kind++)
		state->lacking.of[geometry.unit_of[cell][kind]] &= ~BIT(digit);
}

void suppose(struct chain *chain, struct state *state, int cell, int digit)
{
	fill(chain, state, add_event(chain, SUPPOSE, cell, digit, ANY_UNIT));
}

/* Adds the singles that there are now, or else a contradiction, and then returns true. */
static __vectorised bool look_round(struct chain *chain, const struct state *state)
{
	const struct board *board = &state->board;
	cells_t some = {}, several = {}, singles;
	union unit_sets lone, lost;
	u32 units;

	for (int digit = 0; digit < SUDOKU_DIGITS; digit++) {
		several |= some & board->places[digit];
		some |= board->places[digit];
	}
	if (any(state->empty & ~some)) {
		add_outcome(chain, board, CONTRADICTION, first_cell(state->empty & ~some), 0,
			    ANY_UNIT);
		return true;
	}

	for (int half = 0; half < 2; half++) {
		lone.lanes[half] = lone_digits(board, half);
		lost.lanes[half] = state->lacking.lanes[half] & ~present_digits(board, half);
	}
	units = units_with_any(&lost);
	if (units) {
		add_outcome(chain, board, CONTRADICTION, 0, __ffs(lost.of[__ffs(units)]),
			    __ffs(units));
		return true;
	}

	singles = some & ~several;
	for_each_cell(cell, singles)
		add_outcome(chain, board, SINGLE, cell, __ffs(board->marks.of[cell]), ANY_UNIT);
	for_each_bit(unit, units_with_any(&lone)) {
		for_each_bit(digit, lone.of[unit]) {
			int cell = geometry.cell_at[unit][__ffs(board->spots[digit].of[unit])];

			if (!has_cell(singles, cell))
				add_outcome(chain, board, SINGLE, cell, digit, unit);
			singles |= geometry.only[cell];
		}
	}
	return false;
}

/* Round by round, so that the nearest contradiction is met first. */
bool meets_contradiction(struct chain *chain, struct state *state)
{
	for (;;) {
		int event = chain->nr;

		if (look_round(chain, state))
			return true;
		if (event == chain->nr)
			return false;
		while (event < chain->nr)
			fill(chain, state, event++);
	}
}
