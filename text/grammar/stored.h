/* SPDX-License-Identifier: GPL-2.0 */
/* Telling a solution that a file has stored from a puzzle that happens to be full. */
#ifndef SUDOKU_STORED_H
#define SUDOKU_STORED_H

#include "word.h"

/* What a line's words say of the grids after them. The highest counts. */
enum sudoku_label {
	LABEL_NONE,
	LABEL_WORDS,
	LABEL_SOLUTION,
	LABEL_SOLUTIONS,
	LABEL_NOTES,		/* nine rows about the last puzzle */
};

struct sudoku_stored {
	enum sudoku_label label;
	bool holds;			/* other words do not replace @label */
	u64 unmatched;			/* the puzzles whose solutions may still come */
	bool has_last;
	struct sudoku_grid last;	/* the last puzzle with blanks */
};

enum sudoku_label sudoku_label_of(const struct sudoku_word *word, const struct sudoku_chars *text);
void sudoku_stored_note(struct sudoku_stored *stored, enum sudoku_label label);
bool sudoku_stored_skips(struct sudoku_stored *stored, const struct sudoku_grid *grid);

#endif /* SUDOKU_STORED_H */
