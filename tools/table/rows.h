/* SPDX-License-Identifier: GPL-2.0 */
/* What header.c asks of rows.c. */
#ifndef TABLE_ROWS_H
#define TABLE_ROWS_H

#include "table.h"

#define COLUMNS_MAX	SUDOKU_CELLS	/* with so many, each cell has a column of its own */

struct header {
	char separator;
	int columns;
	char names[COLUMNS_MAX + 1][NAME_MAX_LEN + 1];
	u64 last_line;		/* the rows come after it */
};

void rows_read_header(struct header *header, const u8 *text, size_t len);
bool rows_survey(const struct header *header, const u8 *rows, size_t len);
void rows_start(const struct header *header);
void rows_feed(const u8 *piece, size_t len, u64 line);
void rows_end(u64 line);

bool has_many_cells(const u8 *text, size_t len);

#endif /* TABLE_ROWS_H */
