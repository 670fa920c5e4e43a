/* SPDX-License-Identifier: GPL-2.0 */
/* One line of text, judged by itself. */
#ifndef SUDOKU_LINE_H
#define SUDOKU_LINE_H

#include "solver/grid.h"
#include "word.h"

#define SUDOKU_LINE_MAX	4096	/* bytes; only a comment may have more */

enum sudoku_line_kind {
	SUDOKU_LINE_PUZZLE,	/* 81 cells */
	SUDOKU_LINE_SOLUTION,	/* 81 digits, in quotes or beside other words */
	SUDOKU_LINE_ROW,	/* nine cells */
	SUDOKU_LINE_STROKES,	/* nine of - _ *, which can be a row or a rule */
	SUDOKU_LINE_RULE,	/* decoration, such as +---+ */
	SUDOKU_LINE_EMPTY,
	SUDOKU_LINE_COMMENT,
	SUDOKU_LINE_TITLE,	/* words, or a short number */
	SUDOKU_LINE_BAD_ROW,	/* some cells, but no row */
	SUDOKU_LINE_DAMAGED,	/* many cells, but no puzzle; or no text at all */
};

/* What the directives have set. All zeros is the default. */
struct sudoku_settings {
	u64 limit;		/* these three as in struct sudoku_query */
	u8 mode;
	bool list;
	bool has_layout;	/* solutions are written in @layout, not like their puzzles */
	u8 layout;
	bool strict;		/* bad text can fail a write */
	bool end;		/* the text ends here, and another begins */
};

struct sudoku_fault {
	const char *reason;	/* a constant, so that it never echoes the input */
	unsigned int number;	/* for the %u in @reason */
	bool readable;		/* sudokuctl may be able to read the text */
};

#define SUDOKU_BINARY	((struct sudoku_fault){ "a NUL, as in UTF-16 or binary data", 0, true })
#define SUDOKU_ORPHAN	((struct sudoku_fault){ "a solution with no readable puzzle", 0, true })

struct sudoku_line {
	u64 number;			/* from 1; the caller sets it */
	enum sudoku_line_kind kind;
	struct sudoku_grid cells;	/* a row has only the first nine */
	bool packed;			/* its cells are one word */
	bool unsettled;			/* one more byte could change a cell */
	u16 strokes;			/* which of - _ * it has, as classes */
	unsigned int givens;		/* of a title or a bad row: its digits 1 to 9 */
	unsigned int width;		/* likewise: its cells, if it is a row of another size */
	struct sudoku_fault fault;	/* of a bad row or a damaged line */
	bool has_directives;
	struct sudoku_settings settings;	/* after those directives */
};

void sudoku_judge_line(struct sudoku_line *line, struct sudoku_span text,
		       const struct sudoku_settings *settings);
const char *sudoku_obey(struct sudoku_settings *settings, struct sudoku_span *text);
struct sudoku_fault sudoku_find_fault(struct sudoku_span text, const u8 *line_start,
				      unsigned int fields, bool is_row);
bool sudoku_is_other_size(unsigned int side);

#endif /* SUDOKU_LINE_H */
