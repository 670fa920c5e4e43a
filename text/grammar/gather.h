/* SPDX-License-Identifier: GPL-2.0 */
/* Part of stage 6: rows to cells. Also what the files of that stage all ask about rows. */
#ifndef SUDOKU_GATHER_H
#define SUDOKU_GATHER_H

#include "rows.h"

/* A set of rows is a bit mask. */
#define ROWS		SUDOKU_DIGITS
#define FIRST(n)	(BIT(n) - 1)

unsigned int sudoku_gather(const struct sudoku_rows *rows, unsigned int set, u8 *cell);
unsigned int sudoku_gather_size(const struct sudoku_rows *rows, unsigned int count);
unsigned int sudoku_gather_answer(struct sudoku_rows *rows, unsigned int count,
				  struct sudoku_chain *chain);

static inline bool row_is_ruled(const struct sudoku_row *row)
{
	return sudoku_is_ruled(row->classes) && row->cause <= CAUSE_CELLS;
}

static inline bool row_is_header(const struct sudoku_row *row)
{
	return row->counts_up && row->weight == ROW_DECOR && !row->labelled;
}

/* The lines from the row before to row @i. */
static inline u64 row_step(const struct sudoku_rows *rows, unsigned int i)
{
	return rows->row[i].line - rows->row[i - 1].line;
}

static inline bool rows_have_blanks(const struct sudoku_rows *rows)
{
	for (unsigned int i = 0; i < rows->count; i++)
		if (!row_is_ruled(&rows->row[i]) && (rows->row[i].classes & CLASS_BLANK))
			return true;
	return false;
}

#endif /* SUDOKU_GATHER_H */
