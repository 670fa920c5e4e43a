/* SPDX-License-Identifier: GPL-2.0 */
/* Lines to puzzles: stages 6 and 7, and the choice between them. */
#ifndef SUDOKU_GRIDS_H
#define SUDOKU_GRIDS_H

#include "list.h"

struct sudoku_grids {
	bool saw_text;		/* more than comments, directives and white space */
	bool counted;		/* a leading count is to be reported */
	u16 unread;		/* loose givens on lines that have made no grid so far */
	u64 unread_from;	/* the first of those lines */
	struct sudoku_list list;
	struct sudoku_rows rows;
	struct sudoku_chain chain;
};

void sudoku_grids_add_find(struct sudoku_grids *grids, const struct sudoku_line *line,
			   const struct sudoku_find *find);
void sudoku_grids_add_line(struct sudoku_grids *grids, const struct sudoku_line *line,
			   struct sudoku_verdict *verdict);
bool sudoku_grids_can_take_early(const struct sudoku_grids *grids, const struct sudoku_line *line,
				 const struct sudoku_verdict *verdict);
void sudoku_grids_refuse(struct sudoku_grids *grids, u64 line, struct sudoku_fault fault);
void sudoku_grids_check_unread(struct sudoku_grids *grids);
void sudoku_grids_pause(struct sudoku_grids *grids, bool asked);
void sudoku_grids_end(struct sudoku_grids *grids);

#endif /* SUDOKU_GRIDS_H */
