// SPDX-License-Identifier: GPL-2.0
/*
 * A pivot that is x or y sees one wing that is x or z, and one that is y or z. So a
 * wing is z: the XY-wing. If the pivot may be z as well, it is the XYZ-wing.
 */
#include "technique.h"

static bool spread(const struct board *board, int pivot, int left, int right, struct step *step)
{
	u16 marks = board->marks.of[pivot];
	u16 a = board->marks.of[left], b = board->marks.of[right], z = a & b;
	cells_t holders = geometry.only[left] | geometry.only[right];

	if (size_of(z) != 1 || (marks | z) != (a | b))
		return false;
	if (marks & z)
		holders |= geometry.only[pivot];
	if (!step_remove(step, board, seen_by_all(holders), z))
		return false;
	step->pattern = holders | geometry.only[pivot];
	say(step, "%s is %s. If it is %s, then %s is %s. If it is %s, then %s is.", CELL(pivot),
	    DIGITS(marks, "or"), DIGITS(a & ~z, ""), CELL(left), DIGITS(z, ""), DIGITS(b & ~z, ""),
	    CELL(right));
	say(step, " In any case one of %s is %s.", CELLS(holders, "and"), DIGITS(z, ""));
	return true;
}

bool find_wing(const struct board *board, int pivot_size, struct step *step)
{
	cells_t pairs = cells_with(board, 2);

	for_each_cell(pivot, cells_with(board, pivot_size)) {
		cells_t once = {}, twice = {}, wings = pairs & geometry.peers[pivot];

		/* A wing has one digit less in common with the pivot than that has. */
		for_each_bit(digit, board->marks.of[pivot]) {
			twice |= once & board->places[digit];
			once |= board->places[digit];
		}
		wings &= pivot_size == 2 ? once & ~twice : twice;
		for_each_cell(left, wings) {
			wings &= ~geometry.only[left];
			for_each_cell(right, wings)
				if (spread(board, pivot, left, right, step))
					return true;
		}
	}
	return false;
}
