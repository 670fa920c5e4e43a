/* SPDX-License-Identifier: GPL-2.0 */
/* The events of a chain: what is supposed, and the singles that follow from it. */
#ifndef HUMAN_EVENTS_H
#define HUMAN_EVENTS_H

#include "board.h"

#define SPLITS_MAX	64
#define EVENTS_MAX	((SPLITS_MAX + 2) * (SUDOKU_CELLS + 3))
#define ANY_UNIT	SUDOKU_UNITS	/* the event is about a cell's own candidates */

struct event {
	enum { SUPPOSE, SINGLE, CONTRADICTION, DENY } kind;
	u8 cell, digit, unit;
	bool needed;
	u16 needs[9];	/* the earlier events that it rests on */
};

/**
 * struct chain - the events so far
 * @events: the first stands for all that was known before the chain
 * @nr: how many there are
 * @splits: that it may still make
 * @is_trial: nobody will tell it, so its events need not note what they rest on
 * @removed_by: for each candidate that is gone now, the event that removed it
 */
struct chain {
	struct event events[EVENTS_MAX];
	int nr;
	int splits;
	bool is_trial;
	u16 removed_by[SUDOKU_CELLS][SUDOKU_DIGITS];
};

/* The board as the events have left it. */
struct state {
	struct board board;
	union unit_sets lacking;	/* the digits that each unit has yet to get */
	cells_t empty;
};

void state_load(struct state *state, const struct board *board);
int add_event(struct chain *chain, int kind, int cell, int digit, int unit);
void suppose(struct chain *chain, struct state *state, int cell, int digit);
bool meets_contradiction(struct chain *chain, struct state *state);

#endif /* HUMAN_EVENTS_H */
