// SPDX-License-Identifier: GPL-2.0
/*
 * Locked candidates. If all of a unit's places for a digit are in one other unit,
 * the rest of that one cannot have it. From a box this is pointing, and from a line claiming.
 */
#include "technique.h"

/* It is direct if it leaves another unit of the first one's kind with one place. */
static bool leaves_single(const struct board *board, int unit, int other, int digit,
			  struct step *step)
{
	for_each_crossing(third, other) {
		if (third->unit == unit || third->unit / 9 != unit / 9)
			continue;
		for_each_crossing(lost, third->unit) {
			u16 spots = board->spots[digit].of[third->unit];
			u16 kept = spots & ~lost->spots;

			if (lost->unit == other && kept != spots && size_of(kept) == 1)
				return step_place(step, third->unit, __ffs(kept), digit);
		}
	}
	return false;
}

static bool use(const struct board *board, int unit, int other, int digit, bool direct,
		struct step *step)
{
	cells_t rest = geometry.cells_in[other] & ~geometry.cells_in[unit];

	if (direct ? !leaves_single(board, unit, other, digit, step) :
		     !step_remove(step, board, rest, BIT(digit)))
		return false;
	step->pattern = board->places[digit] & geometry.cells_in[unit];
	say(step, "The %d of %s is in %s, and therefore nowhere else in %s.", digit + 1, UNIT(unit),
	    CELLS(step->pattern, "or"), UNIT(other));
	if (direct)
		say(step, " That leaves only %s for the %d of %s.", CELL(step->cell), digit + 1,
		    UNIT(step->unit));
	step->unit = unit;
	return true;
}

static u16 in_several(u16 a, u16 b, u16 c)
{
	return (a & b) | (a & c) | (b & c);
}

/* Three lines from @first on cross three boxes. Each crossing is tried for all digits at once. */
static __always_inline bool find_in_band(const struct board *board, int first, int where,
					 bool direct, struct step *step)
{
	int along_line = first < COLUMNS ? 1 : 9, across_lines = 10 - along_line;
	const u16 *marks = &board->marks.of[first % 9 * across_lines];
	u16 digits[3][3], shared_in_line[3] = {}, shared_in_box[3] = {}, locked[3][3], any = 0;

	for (int line = 0; line < 3; line++) {
		for (int box = 0; box < 3; box++) {
			const u16 *at = &marks[line * across_lines + box * 3 * along_line];

			digits[line][box] = at[0] | at[along_line] | at[2 * along_line];
		}
	}
	for (int i = 0; i < 3; i++) {
		shared_in_line[i] = in_several(digits[i][0], digits[i][1], digits[i][2]);
		shared_in_box[i] = in_several(digits[0][i], digits[1][i], digits[2][i]);
	}
	for (int line = 0; line < 3; line++) {
		for (int box = 0; box < 3; box++) {
			u16 along = shared_in_line[line], across = shared_in_box[box];

			locked[line][box] = digits[line][box] &
					    (where == IN_BOX ? along & ~across : across & ~along);
			any |= locked[line][box];
		}
	}
	for (int i = 0; any && i < 9; i++) {
		int line = first + i / 3, box = geometry.crossings[line][i % 3].unit;

		for_each_bit(digit, locked[i / 3][i % 3])
			if (where == IN_BOX ? use(board, box, line, digit, direct, step) :
					      use(board, line, box, digit, direct, step))
				return true;
	}
	return false;
}

static bool find(const struct board *board, int where, bool direct, struct step *step)
{
	/* Two loops, so that each has its strides as constants. */
	for (int first = ROWS; first < COLUMNS; first += 3)
		if (find_in_band(board, first, where, direct, step))
			return true;
	for (int first = COLUMNS; first < BOXES; first += 3)
		if (find_in_band(board, first, where, direct, step))
			return true;
	return false;
}

bool find_locked(const struct board *board, int where, struct step *step)
{
	return find(board, where, false, step);
}

bool find_direct_locked(const struct board *board, int where, struct step *step)
{
	return find(board, where, true, step);
}
