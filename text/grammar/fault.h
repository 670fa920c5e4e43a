/* SPDX-License-Identifier: GPL-2.0 */
/* What can be wrong with a text, and the words for it. */
#ifndef SUDOKU_FAULT_H
#define SUDOKU_FAULT_H

#include "solver/grid.h"

#define SUDOKU_REASON_MAX	128

enum sudoku_cause {
	CAUSE_NONE,
	CAUSE_CELLS,		/* too many, or too few */
	CAUSE_LOST_ZEROS,	/* too few, and written like a number */
	CAUSE_LOST_SPACES,	/* too few, and no blank is written */
	CAUSE_STRAY,
	CAUSE_NO_CELL,
	CAUSE_CONTROL,
	CAUSE_UNEVEN,
	CAUSE_ODD_SPACE,
	CAUSE_PENCIL,
	CAUSE_ROUNDED,
	CAUSE_GAME_ID,
	CAUSE_DASHES,
	CAUSE_NOTATION,
	CAUSE_ROWS,
	CAUSE_SIZE,
	CAUSE_BAD_LINE,
	CAUSE_RULE_OR_ROW,
	CAUSE_HEADING_OR_ROW,
	CAUSE_OUT_OF_STEP,
	CAUSE_TEXT,
};

struct sudoku_fault {
	u8 cause;
	u8 row;			/* which row of a grid, from 1; or 0 */
	u16 count;		/* of cells or rows */
	u32 column;		/* from 1; or 0 */
	union {
		u64 line;		/* of that row, or the one that the cause names */
		const char *text;	/* for CAUSE_TEXT */
	};
};

/* What the stages hand on: a puzzle, or the fault of what was meant as one. */
struct sudoku_found {
	u64 line;
	bool bad;
	enum sudoku_layout layout;
	union {
		struct sudoku_grid grid;
		struct sudoku_fault fault;
	};
};

void sudoku_fault_explain(char *reason, const struct sudoku_fault *fault);

#endif /* SUDOKU_FAULT_H */
