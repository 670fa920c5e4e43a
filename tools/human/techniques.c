// SPDX-License-Identifier: GPL-2.0
/*
 * The techniques, in the order in which Sudoku Explainer tries them. That is easiest
 * first, but for the XY-wing, which it tries after even the grouped strong links.
 *
 * Ratings decide which puzzles a seed gives under generate --difficulty.
 */
#include <string.h>

#include "technique.h"

static const struct technique {
	int rating;
	const char *name;
	finder *find;
	int variant;
	bool quick;
	int top;		/* if it rates each step itself, the most that it gives */
	int covered_by;		/* the rating from which others find all that it does */
} techniques[] = {
	{ 10, "last cell",		find_last_cell, .covered_by = 15 },
	{ 12, "hidden single",		find_hidden_single, IN_BOX, .quick = true },
	{ 15, "hidden single",		find_hidden_single, IN_LINE, .quick = true },
	{ 17, "direct pointing",	find_direct_locked, IN_BOX, .covered_by = 26 },
	{ 19, "direct claiming",	find_direct_locked, IN_LINE, .covered_by = 28 },
	{ 20, "direct hidden pair",	find_direct_hidden_set, 2, .covered_by = 34 },
	{ 23, "naked single",		find_naked_single, .quick = true },
	{ 25, "direct hidden triple",	find_direct_hidden_set, 3, .covered_by = 40 },
	{ 26, "pointing",		find_locked, IN_BOX, .quick = true },
	{ 28, "claiming",		find_locked, IN_LINE, .quick = true },
	{ 30, "naked pair",		find_naked_set, 2 },
	{ 32, "X-wing",			find_fish, 2 },
	{ 34, "hidden pair",		find_hidden_set, 2 },
	{ 36, "naked triple",		find_naked_set, 3 },
	{ 38, "swordfish",		find_fish, 3 },
	{ 40, "hidden triple",		find_hidden_set, 3 },
	{ 40, "two strong links",	find_two_links, .top = 43 },
	{ 42, "XY-wing",		find_wing, 2 },
	{ 44, "XYZ-wing",		find_wing, 3 },
	{ 45, "unique rectangle",	find_unique_loop, .top = 50 },
	{ 50, "naked quad",		find_naked_set, 4 },
	{ RATING_BEYOND, "chain",	find_chain },
};

#define FIRST_QUICK	(&techniques[1])
#define LAST		(&techniques[ARRAY_SIZE(techniques) - 1])

static bool try(const struct technique *technique, const struct board *board, struct step *step)
{
	step->name = technique->name;
	step->rating = technique->rating;
	step->cell = -1;
	return technique->find(board, technique->variant, step);
}

/* Digits that the same cells lose are named together. */
static void say_removals(const struct step *step)
{
	const char *lead = " So remove";
	u16 said = 0;

	for (int digit = 0; digit < SUDOKU_DIGITS; digit++) {
		u16 alike = 0;

		if (said & BIT(digit) || !any(step->removed[digit]))
			continue;
		for (int other = digit; other < SUDOKU_DIGITS; other++)
			alike |= !any(step->removed[other] ^ step->removed[digit]) << other;
		say(step, "%s %s from %s", lead, DIGITS(alike, "and"),
		    CELLS(step->removed[digit], "and"));
		said |= alike;
		lead = ";";
	}
	say(step, ".");
}

/* Finds the easiest step, and writes its reason and its outcome to @text. */
bool human_find_step(const struct board *board, struct step *step, FILE *text)
{
	const struct technique *next = techniques;

	*step = (struct step){ .unit = -1, .text = text };
	while (board->left && next <= LAST && !try(next, board, step))
		next++;
	if (!board->left || next > LAST)
		return false;
	if (step->cell < 0)
		say_removals(step);
	else
		say(step, " So %s is %d.", CELL(step->cell), step->digit + 1);
	return true;
}

void human_take_step(struct board *board, const struct step *step)
{
	if (step->cell >= 0) {
		board_place(board, step->cell, step->digit);
		return;
	}
	for (int digit = 0; digit < SUDOKU_DIGITS; digit++)
		for_each_cell(cell, step->removed[digit])
			board_remove(board, cell, digit);
}

static void take(struct board *board, struct step *step)
{
	human_take_step(board, step);
	if (step->cell < 0)
		memset(step->removed, 0, sizeof(step->removed));
}

/*
 * Steps that are no harder than the hardest so far can come in any order. So once a quick
 * technique has been needed, all that it offers is taken before a slow one is tried.
 */
static void take_quick_steps(struct board *board, struct step *step, int hardest)
{
	const struct technique *next = techniques;

	while (board->left && next->rating <= hardest) {
		bool used = false;

		for (; next->quick && try(next, board, step); used = true)
			take(board, step);
		next = used && next > FIRST_QUICK ? FIRST_QUICK : next + 1;
	}
}

/* @puzzle has one solution. Any rating above @ceiling comes out as %RATING_BEYOND. */
struct rating human_rate(const struct sudoku_grid *puzzle, int ceiling)
{
	const struct technique *next = techniques;
	struct rating hardest = { 0, "none" };
	struct step step = {};
	struct board board;

	board_load(&board, puzzle, true);
	while (board.left && next->rating <= ceiling && hardest.value <= ceiling) {
		int known = next->quick ? next->rating : next->covered_by;

		if ((known && known <= hardest.value) || !try(next, &board, &step)) {
			next++;
			continue;
		}
		if (step.rating > hardest.value)
			hardest = (struct rating){ step.rating, step.name };
		take(&board, &step);
		take_quick_steps(&board, &step, hardest.value);
		next = techniques;
	}
	if (board.left || hardest.value > ceiling)
		return (struct rating){ LAST->rating, LAST->name };
	return hardest;
}

/*
 * Whether a minimal puzzle might have such a rating. None is made of last cells alone, and
 * none has been seen to need direct claiming, which comes with a direct pointing.
 */
bool human_has_rating(int least, int most)
{
	for (const struct technique *next = FIRST_QUICK; next <= LAST; next++) {
		bool is_spare = next->find == find_direct_locked && next->variant == IN_LINE;

		if (!is_spare && least <= (next->top ?: next->rating) && next->rating <= most)
			return true;
	}
	return false;
}
