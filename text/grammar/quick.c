// SPDX-License-Identifier: GPL-2.0
/*
 * Each function takes the start of a line in UTF-8, and returns the length of the
 * line with its newline, or 0 if the stages must read it. They would read it in
 * the same way, which a test checks for every byte in every place.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "quick.h"

#define QUICK_MAX	32
#define QUICK_CLASSES	(CLASS_DIGIT | CLASS_DOT | CLASS_UNDER | CLASS_FIELD)

/* Blanks come at random, so nothing here branches on them. */
static u8 value_of(u8 c)
{
	return (c - '0') * (sudoku_class[c] == CLASS_GIVEN);
}

/* Nine cells, packed or apart. @cells and @fields have a bit for each character. */
static bool read_written(struct sudoku_row *row, const u8 *text, u32 cells, u32 fields)
{
	unsigned int separated = 0, crowded = 0, packed = cells >> __ffs(cells) == 0x1ff;

	if (!packed && (cells & (cells >> 1)))
		return false;
	for (unsigned int i = 0; i < SUDOKU_DIGITS; i++, cells &= cells - 1) {
		u32 before = fields & (cells - 1) & ~cells;

		row->cell[i] = value_of(text[__ffs(cells)]);
		separated |= !!before << i;
		crowded |= i ? before & (before - 1) : 0;
		fields ^= before;
	}
	row->width = packed ? SUDOKU_DIGITS : 1;
	row->words = packed ? 1 : SUDOKU_DIGITS;
	/* An empty field could be a cell, and an odd first separator sets off a label. */
	return !crowded && !((separated >> 1 ^ separated >> 2) & 1);
}

/* Givens, and nothing else but eight separators. */
static bool read_fields(struct sudoku_row *row, const u8 *text, unsigned int len, u32 cells)
{
	if (row->fields != SUDOKU_DIGITS - 1 || len != row->fields + row->words ||
	    row->classes != CLASS_GIVEN || (cells & (cells >> 1)))
		return false;
	for (unsigned int i = 0; cells; i++, cells &= cells - 1)
		row->cell[__ffs(cells) - i] = text[__ffs(cells)] - '0';
	row->classes |= CLASS_EMPTY;
	row->width = 1;
	return true;
}

size_t sudoku_quick_row(const u8 *text, size_t len, struct sudoku_row *row)
{
	unsigned int classes = 0, pos, end = min_t(size_t, len, QUICK_MAX);
	u32 cells = 0, fields = 0;
	u8 separator;

	for (pos = 0; pos < end; pos++) {
		unsigned int class = sudoku_class[text[pos]];

		if (!(class & QUICK_CLASSES) && text[pos] != ' ')
			break;
		cells |= (u32)!!(class & CLASS_CELL) << pos;
		fields |= (u32)(class == CLASS_FIELD) << pos;
		classes |= class;
	}
	len = sudoku_skip_newline(text, len, pos);
	if (!len || !cells)
		return 0;
	separator = fields ? text[__ffs(fields)] : 0;
	for (u32 rest = fields; rest; rest &= rest - 1)
		if (text[__ffs(rest)] != separator)
			return 0;

	*row = (struct sudoku_row){
		.count = SUDOKU_DIGITS, .classes = classes & CLASS_CELL, .weight = ROW_SURE,
		.words = hweight32(cells), .fields = hweight32(fields),
	};
	if (row->words == SUDOKU_DIGITS ? !read_written(row, text, cells, fields) :
					  separator == '|' || !read_fields(row, text, pos, cells))
		return 0;
	return sudoku_counts_up(row->cell) ? 0 : len;
}

/* Such as "+-------+-------+". One dash could be a cell, and nine a row. */
size_t sudoku_quick_rule(const u8 *text, size_t len)
{
	unsigned int pos, dashes = 0;

	for (pos = 0; pos < min_t(size_t, len, QUICK_MAX); pos++) {
		if (text[pos] == '-') {
			dashes++;
			continue;
		}
		if (dashes == 1 || dashes == SUDOKU_DIGITS)
			return 0;
		if (text[pos] != '+' && text[pos] != '=')
			return pos ? sudoku_skip_newline(text, len, pos) : 0;
		dashes = 0;
	}
	return 0;
}
