/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 6: rows to a grid. */
#ifndef SUDOKU_ROWS_H
#define SUDOKU_ROWS_H

#include "chain.h"
#include "judge.h"

struct sudoku_rows {
	u8 count;		/* a tenth settles a doubt about the nine before it */
	u8 skip;		/* lines to pass over: the rest of a larger grid, or notes */
	bool refused;		/* this grid has had its answer already */
	bool has_ruled;		/* some row may be a rule */
	struct sudoku_row row[SUDOKU_DIGITS + 1];
};

bool sudoku_rows_refuse(struct sudoku_rows *rows, u64 line, struct sudoku_fault fault,
			struct sudoku_chain *chain);
void sudoku_rows_add(struct sudoku_rows *rows, const struct sudoku_row *row,
		     struct sudoku_chain *chain);
void sudoku_rows_blank_line(struct sudoku_rows *rows, struct sudoku_chain *chain);
void sudoku_rows_end(struct sudoku_rows *rows, struct sudoku_chain *chain);
bool sudoku_rows_resemble(const struct sudoku_rows *rows, const struct sudoku_row *row);
unsigned int sudoku_rows_weight(const struct sudoku_rows *rows);

/* Is a grid under way, or may these lines all be headings and rules? */
static inline bool sudoku_rows_begun(const struct sudoku_rows *rows)
{
	return sudoku_rows_weight(rows) >= ROW_SURE;
}

#endif /* SUDOKU_ROWS_H */
