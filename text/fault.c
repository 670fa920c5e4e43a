// SPDX-License-Identifier: GPL-2.0
/* Names the cause, once line.c has refused a line. Nothing here decides what is read. */
#include <linux/kernel.h>

#include "line.h"

/* A word this long is meant to be a whole grid. A SHA-256 in hex is one shorter. */
#define LONG_WORD	65

/* In UTF-8, each character has one byte that is not 10xxxxxx. */
static unsigned int column_of(const u8 *byte, const u8 *line_start)
{
	unsigned int column = 1;

	for (const u8 *c = line_start; c < byte; c++)
		column += (*c & 0xc0) != 0x80;
	return column;
}

/* @text should have been nine or 81 cells. One slip in one word is no other notation. */
static struct sudoku_fault miscounted(struct sudoku_span text, const u8 *line_start,
				      unsigned int fields, bool is_row)
{
	unsigned int cells = max(span_count(text, CLASS_CELL), fields);
	unsigned int gaps = span_count(text, CLASS_GAP), len = span_len(text);
	unsigned int strays = len - span_count(text, CLASS_CELL | CLASS_GAP);
	const u8 *stray = span_skip(text, CLASS_CELL | CLASS_GAP).start;

	if (!gaps && (len == 6 * 6 || len == 12 * 12 || len == 16 * 16 || len == 25 * 25))
		return (struct sudoku_fault){ "%u cells, only 9x9 is supported", len };
	if (strays)
		return (struct sudoku_fault){ "stray character at column %u",
					      column_of(stray, line_start), gaps || strays > 1 };
	if (cells == (is_row ? SUDOKU_DIGITS : SUDOKU_CELLS))
		return (struct sudoku_fault){ "the cells are unevenly separated", 0, true };
	return (struct sudoku_fault){ is_row ? "%u cells, a row has 9" :
				      "%u cells, a puzzle has 81", cells, gaps || cells > 82 };
}

/* Column 1 is at @line_start. @fields counts the fields, if each is a given or is empty. */
struct sudoku_fault sudoku_find_fault(struct sudoku_span text, const u8 *line_start,
				      unsigned int fields, bool is_row)
{
	struct sudoku_span rest = text, word;
	unsigned int grids = 0, puzzles = 0;

	if (span_count_byte(text, '\0'))
		return SUDOKU_BINARY;
	while (span_len(word = span_take_word(&rest, CLASS_GAP))) {
		/* A label at the start, as in "board = [[", is not what is wrong. */
		if (word.start == span_skip(text, CLASS_GAP).start && span_len(word) > 1 &&
		    span_count(word, CLASS_LETTER) == span_len(word) && span_len(rest))
			text = rest;
		if (span_len(word) < LONG_WORD)
			continue;
		if (span_len(word) != SUDOKU_CELLS || span_count(word, CLASS_CELL) != SUDOKU_CELLS)
			return miscounted(word, line_start, 0, is_row);
		grids++;
		puzzles += !!span_count(word, CLASS_BLANK);
	}
	if (puzzles > 1)
		return (struct sudoku_fault){ "%u puzzles on one line", puzzles, true };
	return grids ? SUDOKU_ORPHAN : miscounted(text, line_start, fields, is_row);
}
