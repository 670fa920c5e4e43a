/* SPDX-License-Identifier: GPL-2.0 */
/* A way past stages 1 to 5 for the lines that most grids are made of. */
#ifndef SUDOKU_QUICK_H
#define SUDOKU_QUICK_H

#include "judge.h"

size_t sudoku_quick_row(const u8 *text, size_t len, struct sudoku_row *row);
size_t sudoku_quick_rule(const u8 *text, size_t len);

/* Returns the place after the LF or CRLF at @pos, or 0. */
static inline size_t sudoku_skip_newline(const u8 *text, size_t len, size_t pos)
{
	if (pos + 1 < len && text[pos] == '\r')
		pos++;
	return pos < len && text[pos] == '\n' ? pos + 1 : 0;
}

#endif /* SUDOKU_QUICK_H */
