/* SPDX-License-Identifier: GPL-2.0 */
/* Solving as a person does, on the scale of Sudoku Explainer. Ratings are in tenths. */
#ifndef HUMAN_H
#define HUMAN_H

#include "board.h"

#define RATING_LAST	50	/* of the last technique */
#define RATING_BEYOND	51	/* for all that needs more: "5.0+" */

/**
 * struct step - one deduction
 * @removed: the cells that lose each digit
 * @linkless: for the next search: each digit's places when it last had no two strong links
 * @pattern: the cells that the reason rests on
 * @name: of its technique
 * @rating: how hard it is to see
 * @unit: where to look, if the pattern is in one unit, or else -1
 * @cell: the cell that it fills, or -1
 * @digit: with what
 * @text: where to write its reason, or NULL
 */
struct step {
	cells_t removed[SUDOKU_DIGITS];
	cells_t linkless[SUDOKU_DIGITS];
	cells_t pattern;
	const char *name;
	int rating;
	int unit, cell, digit;
	FILE *text;
};

struct rating {
	int value;
	const char *technique;	/* the hardest that is needed */
};

/* techniques.c */

bool human_find_step(const struct board *board, struct step *step, FILE *text);
void human_take_step(struct board *board, const struct step *step);
struct rating human_rate(const struct sudoku_grid *puzzle, int ceiling);
bool human_has_rating(int least, int most);

static inline bool step_needs_marks(const struct step *step)
{
	return step->cell < 0 || step->rating == 23;	/* a naked single */
}

static inline cells_t step_losers(const struct step *step)
{
	cells_t losers = {};

	for (int digit = 0; digit < SUDOKU_DIGITS; digit++)
		losers |= step->removed[digit];
	return losers;
}

/* words.c: each result lasts to the end of the statement that asks for it */

struct words {
	char text[SUDOKU_CELLS * sizeof("r1c1, ")];
};

struct words cell_name(int cell);
struct words unit_name(int unit);
struct words cell_list(cells_t cells, const char *conjunction);
struct words digit_list(u16 digits, const char *conjunction);

#endif /* HUMAN_H */
