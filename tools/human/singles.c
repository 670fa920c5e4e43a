// SPDX-License-Identifier: GPL-2.0
/* A digit with one place left, or a cell with one digit. */
#include "technique.h"

/* The first of the units from @first to @last in which a digit has one spot, with that digit. */
static __vectorised bool find_lone_digit(const struct board *board, int first, int last,
					 struct step *step)
{
	union unit_sets lone = {};
	u32 units = 0;
	int unit, digit;

	for (int half = first / 16; half <= last / 16; half++)
		lone.lanes[half] = lone_digits(board, half);
	units = units_with_any(&lone) & ((2 << last) - (1 << first));
	if (!units)
		return false;
	unit = __ffs(units);
	digit = __ffs(lone.of[unit]);
	return step_place(step, unit, __ffs(board->spots[digit].of[unit]), digit);
}

bool find_last_cell(const struct board *board, int unused, struct step *step)
{
	union unit_sets last;
	u32 units;

	for (int half = 0; half < 2; half++) {
		lanes_t empty = board->empty.lanes[half];

		last.lanes[half] = empty & ~nonzero(empty & (empty - 1));
	}
	units = units_with_any(&last);
	if (!units || !find_lone_digit(board, __ffs(units), __ffs(units), step))
		return false;
	say(step, "%s is the last empty cell of %s, which lacks only its %d.", CELL(step->cell),
	    UNIT(step->unit), step->digit + 1);
	return true;
}

bool find_hidden_single(const struct board *board, int where, struct step *step)
{
	if (where == IN_BOX ? !find_lone_digit(board, BOXES, SUDOKU_UNITS - 1, step) :
			      !find_lone_digit(board, ROWS, BOXES - 1, step))
		return false;
	say(step, "In %s, only %s can hold the %d.", UNIT(step->unit), CELL(step->cell),
	    step->digit + 1);
	return true;
}

bool find_naked_single(const struct board *board, int unused, struct step *step)
{
	cells_t singles = cells_with(board, 1);

	if (!any(singles))
		return false;
	step->cell = first_cell(singles);
	step->digit = __ffs(board->marks.of[step->cell]);
	step->unit = geometry.unit_of[step->cell][BOXES / 9];
	say(step, "Every digit but %d is ruled out of %s.", step->digit + 1, CELL(step->cell));
	return true;
}
