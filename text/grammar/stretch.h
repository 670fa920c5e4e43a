/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 3, for text that cannot be read: words to what may be one damaged puzzle or row. */
#ifndef SUDOKU_STRETCH_H
#define SUDOKU_STRETCH_H

#include "fault.h"
#include "group.h"

/* Groups and strays that lie close together. All zeros is no stretch. */
struct sudoku_stretch {
	struct sudoku_word first;
	struct sudoku_word stray;	/* its first word with a stray */
	u16 end;
	u16 words, groups, names;
	u16 size;			/* its cells and strays; a name is one stray */
	u16 longest;			/* the cells of its longest group */
	u16 givens, strays;
	u16 classes;
	u16 lone;			/* the column of its first blank of CLASS_LONE */
	u16 longest_at;			/* ... of its longest group */
	u16 split;			/* ... of its second group */
	u16 wide;			/* ... of its first word of several cells */
	bool separated;			/* it has more than spaces between its words */
	bool rounded;			/* it is a number such as 4.3E+78 */
};

bool sudoku_stretch_takes(const struct sudoku_stretch *stretch, const struct sudoku_word *word,
			  const struct sudoku_chars *text);
void sudoku_stretch_add_word(struct sudoku_stretch *stretch, const struct sudoku_word *word,
			     const struct sudoku_chars *text);
void sudoku_stretch_add_group(struct sudoku_stretch *stretch, const struct sudoku_group *group);
bool sudoku_stretch_is_puzzle(const struct sudoku_stretch *stretch);
bool sudoku_stretch_has_blanks(const struct sudoku_stretch *stretch);
struct sudoku_fault sudoku_stretch_fault(const struct sudoku_stretch *stretch, unsigned int want,
					 bool alone);

/* Does @gap close a list that is all but whole with so many @cells? */
static inline bool sudoku_closes_puzzle(const struct sudoku_gap *gap, unsigned int cells)
{
	return gap->closed && cells > SUDOKU_CELLS - 5;
}

#endif /* SUDOKU_STRETCH_H */
