// SPDX-License-Identifier: GPL-2.0
/*
 * 81 digits or dots and a newline, read in place and eight bytes at a time. The
 * columns of the large data sets may stand around them:
 *
 *	[id S] puzzle [S solution] [S tail] newline
 *
 * S is one of " \t,;:". The id is hex digits and the tail printable ASCII, and
 * both are too short for the grammar to see a puzzle in them. So it reads such a
 * line in the same way, which a test checks for every byte in every place.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "compat/kernel.h"
#include "grammar/quick.h"
#include "plain.h"

#define COLUMN_MAX	26

/* Turns eight characters into cells. Sets the top bit of a byte that is neither digit nor dot. */
static __always_inline u64 read_eight(const u8 *text, u8 *cell, u64 *blanks)
{
	u64 bytes = get_unaligned_le64(text);
	/* Digits have bit 4. Adding 2 where it is clear makes '.' a '0', but '/' a '1'. */
	u64 others = ~bytes >> 4 & EACH_BYTE(1);
	u64 values = (bytes + 2 * others) ^ EACH_BYTE('0');

	put_unaligned_le64(values, cell);
	/* Only a zero has the top bit once 1 is taken from it. */
	*blanks |= values - EACH_BYTE(1);
	return values | (values + EACH_BYTE(0x7f - 9)) | (values & others) << 7;
}

/* Returns 1 for a grid with blanks, 0 for a full one and -1 for any other 81 bytes. */
static int read_grid(const u8 *text, u8 *cell)
{
	/* The last eight first: most other lines fail there. They overlap the rest. */
	u64 blanks = 0, bad = read_eight(text + SUDOKU_CELLS - 8, cell + SUDOKU_CELLS - 8, &blanks);

	if (bad & EACH_BYTE(0x80))
		return -1;
	for (unsigned int i = 0; i + 16 <= SUDOKU_CELLS; i += 16)
		bad |= read_eight(text + i, cell + i, &blanks) |
		       read_eight(text + i + 8, cell + i + 8, &blanks);
	return bad & EACH_BYTE(0x80) ? -1 : !!(blanks & EACH_BYTE(0x80));
}

static bool is_separator(u8 c)
{
	return c == ',' || c == ' ' || c == '\t' || c == ';' || c == ':';
}

/* Returns the length of the id and its separator, or 0. */
static size_t skip_id(const u8 *text)
{
	size_t n = 0;

	while (n < COLUMN_MAX && ((text[n] >= '0' && text[n] <= '9') ||
				  (text[n] >= 'a' && text[n] <= 'f')))
		n++;
	return n && is_separator(text[n]) ? n + 1 : 0;
}

/* Returns the end of the line whose puzzle ends at @pos, or 0. */
static noinline_for_stack size_t skip_columns(const u8 *text, size_t len, size_t pos)
{
	u8 solution[SUDOKU_CELLS];
	size_t limit;

	if (len - pos > 1 + SUDOKU_CELLS && is_separator(text[pos]) &&
	    read_grid(text + pos + 1, solution) == 0)
		pos += 1 + SUDOKU_CELLS;
	limit = is_separator(text[pos]) ? min_t(size_t, len - 1, pos + COLUMN_MAX) : pos;
	while (pos < limit && ((text[pos] >= ' ' && text[pos] <= '~') || text[pos] == '\t'))
		pos++;
	return sudoku_skip_newline(text, len, pos);
}

/**
 * sudoku_read_plain() - read a whole line, if it is a plain puzzle
 * @text: UTF-8, at the start of a line
 * @len: its length
 * @grid: the puzzle; of no use if there is none
 *
 * Return: the length of the line with its newline, or 0 if it is not such a line.
 */
size_t sudoku_read_plain(const u8 *text, size_t len, struct sudoku_grid *grid)
{
	size_t id = 0;
	int blanks;

	if (len <= SUDOKU_CELLS)
		return 0;
	blanks = read_grid(text, grid->cell);
	/* Beside other columns, a full grid may be a solution. */
	if (blanks == 0)
		return sudoku_skip_newline(text, len, SUDOKU_CELLS);
	if (blanks < 0) {
		id = skip_id(text);
		if (!id || len - id <= SUDOKU_CELLS || read_grid(text + id, grid->cell) != 1)
			return 0;
	}
	return sudoku_skip_newline(text, len, id + SUDOKU_CELLS) ?:
	       skip_columns(text, len, id + SUDOKU_CELLS);
}
