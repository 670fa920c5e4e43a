/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 3: words to groups of cells. */
#ifndef SUDOKU_GROUP_H
#define SUDOKU_GROUP_H

#include "word.h"

/* Words of equally many cells, and no strays. All zeros is no group. */
struct sudoku_group {
	struct sudoku_word first, last;
	u16 words;
	u16 count;		/* its cells; once it is finished, empty fields too */
	u16 givens;
	u16 classes;
	u16 last_blank;		/* the number of its last blank cell, from 1 */
	u16 lone;		/* the column of its first blank of CLASS_LONE */
	u16 closed;		/* the brackets that close each of its rows */
	bool shared;		/* two words share a field, so empty fields are no cells */
	bool sparse;		/* some gap has several separators */
	bool unsettled;		/* more text on this line could change a cell */
	u8 cell[SUDOKU_CELLS + 1];	/* the first of them */
};

bool sudoku_group_takes(const struct sudoku_group *group, const struct sudoku_word *word);
bool sudoku_group_has_label(const struct sudoku_group *group, const struct sudoku_word *word);
void sudoku_group_add(struct sudoku_group *group, const struct sudoku_word *word,
		      const struct sudoku_chars *text);
void sudoku_group_finish(struct sudoku_group *group, const struct sudoku_chars *text);
bool sudoku_group_is_puzzle(const struct sudoku_group *group);
bool sudoku_group_of_blanks(struct sudoku_group *group, const struct sudoku_chars *text,
			    unsigned int from);

#endif /* SUDOKU_GROUP_H */
