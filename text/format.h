/* SPDX-License-Identifier: GPL-2.0 */
/* Results to text. */
#ifndef SUDOKU_FORMAT_H
#define SUDOKU_FORMAT_H

#include "reader.h"

/* The room that each function needs. The longest text is a boxed solution. */
#define SUDOKU_ANSWER_MAX	(1 + 13 * 26)

size_t sudoku_format_solution(char *text, const struct sudoku_grid *grid,
			      enum sudoku_layout layout);
size_t sudoku_format_result(char *text, const struct sudoku_item *item,
			    const struct sudoku_result *result);
size_t sudoku_format_invalid(char *text, const struct sudoku_item *item);

#endif /* SUDOKU_FORMAT_H */
