// SPDX-License-Identifier: GPL-2.0
/*
 * After a puzzle, a full grid is a stored solution if a keyword announces it,
 * or if any words do and it solves that puzzle. A keyword covers no more grids
 * than there were puzzles, so a full grid after those is a puzzle again.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "stored.h"

/* In any letter case, and also as part of a name such as "expected_output". */
static const struct keyword {
	const char *name;
	enum sudoku_label label;
} keywords[] = {
	{ "solutions",	LABEL_SOLUTIONS },	{ "solution",	LABEL_SOLUTION },
	{ "answers",	LABEL_SOLUTIONS },	{ "answer",	LABEL_SOLUTION },
	{ "outputs",	LABEL_SOLUTIONS },	{ "output",	LABEL_SOLUTION },
	{ "results",	LABEL_SOLUTIONS },	{ "result",	LABEL_SOLUTION },
	{ "solved",	LABEL_SOLUTION },
	/* The sections of SadMan's files. */
	{ "[State]",	LABEL_NOTES },
	{ "[PencilMarks]", LABEL_NOTES },
	{ "[Colours]",	LABEL_NOTES },
};

#define NAME_MAX_LEN	32

/* @word has letters in it. */
enum sudoku_label sudoku_label_of(const struct sudoku_word *word, const struct sudoku_chars *text)
{
	unsigned int end = min_t(unsigned int, word->end, word->start + NAME_MAX_LEN);

	for (unsigned int pos = word->start - (word->gap.bracket == '['); pos < end; pos++) {
		/* Not the end of "unsolved". */
		if (pos > word->start && sudoku_class[text->at[pos - 1]] == CLASS_LETTER)
			continue;
		for (const struct keyword *k = keywords; k < keywords + ARRAY_SIZE(keywords); k++)
			if ((text->at[pos] | 0x20) == (*k->name | 0x20) &&
			    pos + strlen(k->name) <= text->len &&
			    !strncasecmp((const char *)text->at + pos, k->name, strlen(k->name)))
				return k->label;
	}
	return LABEL_WORDS;
}

/* Other words may follow a keyword, and under "Solutions" each may have a title of its own. */
void sudoku_stored_note(struct sudoku_stored *stored, enum sudoku_label label)
{
	if (label == LABEL_NOTES || (label == LABEL_WORDS && stored->holds && stored->unmatched))
		return;
	stored->label = label;
	stored->holds = label != LABEL_WORDS;
}

/* Sees every puzzle in turn, and NULL for an unreadable one. Returns true for a stored solution. */
bool sudoku_stored_skips(struct sudoku_stored *stored, const struct sudoku_grid *grid)
{
	enum sudoku_label label = stored->label;

	stored->holds = label == LABEL_SOLUTIONS;
	if (!grid || memchr(grid->cell, 0, SUDOKU_CELLS)) {
		stored->label = LABEL_NONE;
		stored->holds = false;
		stored->unmatched++;
		stored->has_last = grid;
		if (grid)
			stored->last = *grid;
		return false;
	}
	if (label && stored->has_last && sudoku_grid_solves(grid, &stored->last)) {
		stored->unmatched = 0;
		/* Only "solutions" can be several of one puzzle. */
		if (label != LABEL_SOLUTIONS)
			stored->label = LABEL_NONE;
		return true;
	}
	if (label >= LABEL_SOLUTION && stored->unmatched) {
		stored->unmatched--;
		return true;
	}
	*stored = (struct sudoku_stored){};
	return false;
}
