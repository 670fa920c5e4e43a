// SPDX-License-Identifier: GPL-2.0
/* X-wing and swordfish: some rows have a digit only in as many columns, or the other way round. */
#include "technique.h"

static cells_t cells_of(int first, u16 chosen)
{
	cells_t cells = {};

	for_each_bit(line, chosen)
		cells |= geometry.cells_in[first + line];
	return cells;
}

static bool find_along(const struct board *board, int base, int digit, int size, struct step *step)
{
	const char *bases = base == ROWS ? "rows" : "columns";
	const char *covers = base == ROWS ? "columns" : "rows";
	struct locked_set found[LOCKED_SETS_MAX];
	u16 spots[9];
	int nr;

	for (int line = 0; line < 9; line++)
		spots[line] = board->spots[digit].of[base + line];
	nr = find_locked_sets(spots, size, found);
	for (struct locked_set *fish = found; fish < found + nr; fish++) {
		cells_t body = cells_of(base, fish->chosen);

		if (!step_remove(step, board, cells_of(COLUMNS - base, fish->members) & ~body,
				 BIT(digit)))
			continue;
		step->pattern = body & board->places[digit];
		say(step, "In %s %s, the %d can go only in %s %s, so these %s get theirs there.",
		    bases, DIGITS(fish->chosen, "and"), digit + 1, covers,
		    DIGITS(fish->members, "and"), covers);
		return true;
	}
	return false;
}

bool find_fish(const struct board *board, int size, struct step *step)
{
	union unit_sets lines[9] = {};

	/* In the place of a unit there is a digit: nine of them by rows, and nine by columns. */
	for (int digit = 0; digit < SUDOKU_DIGITS; digit++) {
		for (int line = 0; line < 9; line++) {
			lines[line].of[ROWS + digit] = board->spots[digit].of[ROWS + line];
			lines[line].of[COLUMNS + digit] = board->spots[digit].of[COLUMNS + line];
		}
	}
	for_each_bit(found, units_with_locked_set(lines, size))
		if (find_along(board, found / 9 * 9, found % 9, size, step))
			return true;
	return false;
}
