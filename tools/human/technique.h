/* SPDX-License-Identifier: GPL-2.0 */
/* What the families of techniques share. */
#ifndef HUMAN_TECHNIQUE_H
#define HUMAN_TECHNIQUE_H

#include "human.h"

/* If the board has this pattern, and it gets us further, fills in @step. Else leaves it alone. */
typedef bool finder(const struct board *board, int variant, struct step *step);

finder find_last_cell, find_hidden_single, find_naked_single;		/* singles.c */
finder find_locked, find_direct_locked;					/* locked.c */
finder find_naked_set, find_hidden_set, find_direct_hidden_set;		/* sets.c */
finder find_fish;							/* fish.c */
finder find_two_links;							/* links.c */
finder find_wing;							/* wings.c */
finder find_unique_loop;						/* loops.c */
finder find_chain;							/* chain.c */

/* The variants that are not sizes. */
enum { IN_BOX, IN_LINE };

/* Adds to a step's reason. A rating needs none, and then the arguments cost nothing. */
#define say(step, ...) ((step)->text ? (void)fprintf((step)->text, __VA_ARGS__) : (void)0)

#define CELL(cell)		(cell_name(cell).text)
#define UNIT(unit)		(unit_name(unit).text)
#define CELLS(cells, and)	(cell_list(cells, and).text)
#define DIGITS(digits, and)	(digit_list(digits, and).text)

/* Returns false if none of these cells has any of these digits to lose. */
static inline bool step_remove(struct step *step, const struct board *board, cells_t cells,
			       u16 digits)
{
	cells_t losers = {};

	for_each_bit(digit, digits) {
		step->removed[digit] = board->places[digit] & cells;
		losers |= step->removed[digit];
	}
	return any(losers);
}

static inline bool step_place(struct step *step, int unit, int spot, int digit)
{
	step->unit = unit;
	step->cell = geometry.cell_at[unit][spot];
	step->digit = digit;
	return true;
}

/* Some of nine sets, which together have no more members than they are sets. */
struct locked_set {
	u16 chosen, members;
};

#define LOCKED_SETS_MAX	126	/* the ways to choose four of nine */

u32 units_with_locked_set(const union unit_sets *sets, int size);
int find_locked_sets(const u16 *sets, int size, struct locked_set *found);
void unit_marks(const struct board *board, int unit, u16 *marks);

#endif /* HUMAN_TECHNIQUE_H */
