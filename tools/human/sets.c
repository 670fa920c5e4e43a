// SPDX-License-Identifier: GPL-2.0
/* Pairs, triples and quads: some cells of a unit and as many digits, which belong to each other. */
#include "technique.h"

void unit_marks(const struct board *board, int unit, u16 *marks)
{
	for (int spot = 0; spot < 9; spot++)
		marks[spot] = board->marks.of[geometry.cell_at[unit][spot]];
}

bool find_naked_set(const struct board *board, int size, struct step *step)
{
	struct locked_set found[LOCKED_SETS_MAX];
	union unit_sets at_spot[9] = {};
	u16 marks[9];
	int nr;

	for (int unit = 0; unit < SUDOKU_UNITS; unit++)
		for (int spot = 0; spot < 9; spot++)
			at_spot[spot].of[unit] = board->marks.of[geometry.cell_at[unit][spot]];
	for_each_bit(unit, units_with_locked_set(at_spot, size)) {
		unit_marks(board, unit, marks);
		nr = find_locked_sets(marks, size, found);
		for (struct locked_set *set = found; set < found + nr; set++) {
			cells_t cells = cells_at(unit, set->chosen);

			if (!step_remove(step, board, geometry.cells_in[unit] & ~cells,
					 set->members))
				continue;
			step->unit = unit;
			step->pattern = cells;
			say(step, "In %s, %s can hold only %s, and use those up.", UNIT(unit),
			    CELLS(cells, "and"), DIGITS(set->members, "and"));
			return true;
		}
	}
	return false;
}

/* It is direct if it leaves another digit of the unit with one place. */
static bool leaves_single(const struct board *board, int unit, const struct locked_set *set,
			  struct step *step)
{
	for_each_bit(digit, ALL_NINE & ~set->chosen) {
		u16 spots = board->spots[digit].of[unit], kept = spots & ~set->members;

		if (kept != spots && size_of(kept) == 1)
			return step_place(step, unit, __ffs(kept), digit);
	}
	return false;
}

static bool find_hidden(const struct board *board, int size, bool direct, struct step *step)
{
	struct locked_set found[LOCKED_SETS_MAX];
	u16 spots[SUDOKU_DIGITS];
	int nr;

	for_each_bit(unit, units_with_locked_set(board->spots, size)) {
		for (int digit = 0; digit < SUDOKU_DIGITS; digit++)
			spots[digit] = board->spots[digit].of[unit];
		nr = find_locked_sets(spots, size, found);
		for (struct locked_set *set = found; set < found + nr; set++) {
			cells_t cells = cells_at(unit, set->members);

			if (direct ? !leaves_single(board, unit, set, step) :
				     !step_remove(step, board, cells, ALL_NINE & ~set->chosen))
				continue;
			step->unit = unit;
			step->pattern = cells;
			say(step, "In %s, %s can go only in %s, and fill those.", UNIT(unit),
			    DIGITS(set->chosen, "and"), CELLS(cells, "and"));
			if (direct)
				say(step, " That leaves only %s for the %d.", CELL(step->cell),
				    step->digit + 1);
			return true;
		}
	}
	return false;
}

bool find_hidden_set(const struct board *board, int size, struct step *step)
{
	return find_hidden(board, size, false, step);
}

bool find_direct_hidden_set(const struct board *board, int size, struct step *step)
{
	return find_hidden(board, size, true, step);
}
