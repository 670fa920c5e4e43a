/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 5: what a line with no puzzle on it is, judged on its own. */
#ifndef SUDOKU_JUDGE_H
#define SUDOKU_JUDGE_H

#include <linux/string.h>

#include "line.h"

/* Nine cells, and room for a row's number or a spreadsheet's empty margins. */
#define SUDOKU_ROW_MAX	12

/* How surely a line is a row. Lines whose weights add up to ROW_SURE are a grid. */
enum {
	ROW_DECOR	= 0,	/* more likely a rule, or column numbers */
	ROW_UNLIKELY	= 1,	/* more likely a number or a title */
	ROW_LIKELY	= 2,
	ROW_SURE	= 4,
};

struct sudoku_row {
	u64 line;
	u16 count;
	u16 column;		/* of what is wrong */
	u16 lone;		/* ... of its first blank of CLASS_LONE */
	u16 classes;
	u8 cause;		/* CAUSE_NONE if it is sound */
	u8 width;		/* the cells in each of its words */
	u8 weight;
	u8 label;		/* what its words say of a grid that it starts */
	u16 words, fields;	/* on its whole line */
	bool named;		/* it has a label of letters, or is a title */
	bool labelled;		/* it has any word beside its cells */
	bool counts_up;		/* 1 to 9, or 0 to 8 */
	bool refused;		/* its grid has had its answer already */
	u8 cell[SUDOKU_ROW_MAX];
};

enum sudoku_line_kind {
	LINE_BLANK,
	LINE_RULE,		/* borders, brackets or a comment */
	LINE_TITLE,
	LINE_ROW,		/* sound or not */
	LINE_DAMAGED,		/* meant as a whole puzzle */
};

struct sudoku_verdict {
	enum sudoku_line_kind kind;
	bool row_in_grid;	/* whatever @kind says, amid the rows of a grid it is a bad row */
	bool is_count;		/* it could be the number of puzzles that follow */
	struct sudoku_row row;
	struct sudoku_fault fault;	/* of LINE_DAMAGED */
};

void sudoku_judge_line(struct sudoku_line *line, const struct sudoku_chars *text,
		       struct sudoku_verdict *verdict);

static inline bool sudoku_counts_up(const u8 *cell)
{
	return !memcmp(cell, "\1\2\3\4\5\6\7\10\11", SUDOKU_DIGITS) ||
	       !memcmp(cell, "\0\1\2\3\4\5\6\7\10", SUDOKU_DIGITS);
}

#endif /* SUDOKU_JUDGE_H */
