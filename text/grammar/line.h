/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 4: groups to the puzzles on a line, and sums of what else is on it. */
#ifndef SUDOKU_LINE_H
#define SUDOKU_LINE_H

#include "stored.h"
#include "stretch.h"

/* Something of a puzzle's size on the line. */
struct sudoku_find {
	enum {
		FIND_NONE,
		FIND_PUZZLE,	/* it has blanks */
		FIND_FULL,	/* it has none, so it may be a solution */
		FIND_DAMAGED,
		FIND_SCRAP,	/* damaged, and with next to no blanks */
	} kind;
	bool told;		/* it has been handed on */
	bool unsettled;		/* as in struct sudoku_group */
	u8 quote;		/* as in struct sudoku_scanner, at @end */
	u16 end;
	struct sudoku_found found;
};

struct sudoku_line {
	u64 number;			/* from 1 */
	bool obeyed;			/* its directives have been */
	bool refused;			/* it has had its answer already */
	struct sudoku_scanner scan;
	unsigned int directives_end;
	u32 offset;			/* the characters that sudoku_line_resume() dropped */
	bool is_comment;		/* all of it */
	bool in_comment;		/* the rest of it */
	bool ended;
	u8 quote;			/* that of the scanner, after the last word */

	struct sudoku_group group;	/* these two are still growing */
	struct sudoku_stretch stretch;
	struct sudoku_find last;	/* what comes next decides whether it counts */
	struct sudoku_find sure;	/* it counts; scanning waits until it is taken */
	unsigned int told;		/* how many were taken */

	/* The sums leave out comments, and rules such as "-------". */
	struct sudoku_group best;	/* the longest group */
	struct sudoku_stretch widest;
	enum sudoku_label label;	/* what the words before the first find say */
	u16 label_words;
	u16 loose;			/* the givens that are no part of a number or a name */
	u16 words, names, cells, letters, strays;
	u16 fields;			/* the separators */
	u16 split;			/* the column of the second group */
	int depth;			/* opening brackets, less closing ones */
	u8 bracket;			/* the last */
	bool keyed;			/* a number and a colon came first */
	bool stray_in_field;		/* a stray stands after a separator */
	bool stray_between;		/* ... and before another */
	bool has_text;			/* anything but white space */
};

void sudoku_line_start(struct sudoku_line *line, u64 number);
void sudoku_line_scan(struct sudoku_line *line, const struct sudoku_chars *text, bool ended);
const struct sudoku_find *sudoku_line_take(struct sudoku_line *line,
					   const struct sudoku_chars *text);
void sudoku_line_resume(struct sudoku_line *line, const struct sudoku_find *after);

#endif /* SUDOKU_LINE_H */
