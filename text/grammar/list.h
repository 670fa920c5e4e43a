/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 6, for cells that go on over line ends: a list to a row or a puzzle. */
#ifndef SUDOKU_LIST_H
#define SUDOKU_LIST_H

#include "rows.h"

struct sudoku_list {
	bool in_brackets;	/* the last bracket of any line was an opening one */
	bool bracketed;		/* a bracket ends this list, not its 81st cell */
	bool is_first_text;
	u16 count;
	u16 classes;
	u64 line, last_line;
	u64 bad;		/* the first line with something that is no cell */
	u64 lone;		/* the first with a blank of CLASS_LONE */
	u64 after;		/* the line after the last 81 cells without brackets */
	u8 cell[SUDOKU_CELLS];	/* the first 81 */
};

bool sudoku_list_takes(const struct sudoku_list *list, const struct sudoku_line *line,
		       const struct sudoku_verdict *verdict, const struct sudoku_rows *rows);
void sudoku_list_add(struct sudoku_list *list, const struct sudoku_line *line,
		     struct sudoku_rows *rows, struct sudoku_chain *chain);
void sudoku_list_gap(struct sudoku_list *list, bool blank, struct sudoku_rows *rows,
		     struct sudoku_chain *chain);
void sudoku_list_end(struct sudoku_list *list, struct sudoku_rows *rows,
		     struct sudoku_chain *chain);

#endif /* SUDOKU_LIST_H */
