// SPDX-License-Identifier: GPL-2.0
/*
 * A shortcut for the lines that large files are made of, read in place and
 * eight bytes at a time:
 *
 *	[id S] puzzle [S solution] [S tail] newline
 *
 * S is one of " \t,;:". The id is at most 32 hex digits, the puzzle is 81 of
 * "0123456789.", the solution 81 of "123456789", and the tail is printable ASCII.
 *
 * The full grammar reads such a line the same way. It is no comment or directive.
 * S ends a word, so the puzzle is a word of 81 cells, which is a run of its own.
 * A full grid after a puzzle is skipped. The id and the tail have fewer than
 * MANY_CELLS characters, so neither holds a puzzle or anything near one.
 *
 * The two plainest kinds of row have a shortcut too.
 */
#include "compat/kernel.h"
#include "parse.h"

#define ID_MAX		32
#define TAIL_MAX	(MANY_CELLS - 2)

#define EACH_BYTE(b)	(0x0101010101010101ULL * (b))

/* Sets the top bit of each byte that is above 9. A carry can only set one more. */
static u64 above_nine(u64 bytes)
{
	return bytes | (bytes + EACH_BYTE(0x7f - 9));
}

/* Turns eight characters into cells. Sets a top bit if one is neither digit nor dot. */
static __always_inline u64 read_eight(const u8 *text, u8 *cell)
{
	u64 bytes = get_unaligned_le64(text);
	/* Digits have bit 4. Adding 2 where it is clear makes '.' a '0', but '/' a '1'. */
	u64 others = ~bytes >> 4 & EACH_BYTE(1);
	u64 values = (bytes + 2 * others) ^ EACH_BYTE('0');

	put_unaligned_le64(values, cell);
	return above_nine(values) | (values & others) << 7;
}

static bool read_puzzle(const u8 *text, u8 *cell)
{
	/* The last eight first: most other lines fail there. They overlap the rest. */
	u64 bad = read_eight(text + SUDOKU_CELLS - 8, cell + SUDOKU_CELLS - 8);
	unsigned int i;

	if (bad & EACH_BYTE(0x80))
		return false;
	for (i = 0; i + 16 <= SUDOKU_CELLS; i += 16)
		bad |= read_eight(text + i, cell + i) | read_eight(text + i + 8, cell + i + 8);
	return !(bad & EACH_BYTE(0x80));
}

static bool is_solution(const u8 *text)
{
	unsigned int i;
	u64 values;

	for (i = 0; i + 8 <= SUDOKU_CELLS; i += 8) {
		values = get_unaligned_le64(text + i) ^ EACH_BYTE('0');
		/* One less than a zero has the top bit too. */
		if ((above_nine(values) | (values - EACH_BYTE(1))) & EACH_BYTE(0x80))
			return false;
	}
	return sudoku_class[text[SUDOKU_CELLS - 1]] == CLASS_GIVEN;
}

static bool is_separator(u8 c)
{
	return c == ',' || c == ' ' || c == '\t' || c == ';' || c == ':';
}

/* Returns the length of the id and its separator, or 0. */
static size_t skip_id(const u8 *text)
{
	size_t n = 0;

	while (n < ID_MAX && ((text[n] >= '0' && text[n] <= '9') ||
			      (text[n] >= 'a' && text[n] <= 'f')))
		n++;
	return n && is_separator(text[n]) ? n + 1 : 0;
}

/* Returns the place after the LF or CRLF at @pos, or 0. */
static size_t skip_newline(const u8 *text, size_t len, size_t pos)
{
	if (text[pos] == '\r' && pos + 1 < len)
		pos++;
	return text[pos] == '\n' ? pos + 1 : 0;
}

/* Returns the end of the line whose puzzle ends at @pos, or 0. */
static size_t skip_columns(const u8 *text, size_t len, size_t pos)
{
	size_t limit;

	if (len - pos > 1 + SUDOKU_CELLS && is_separator(text[pos]) &&
	    is_solution(text + pos + 1))
		pos += 1 + SUDOKU_CELLS;

	if (is_separator(text[pos])) {
		limit = min_t(size_t, len - 1, pos + TAIL_MAX);
		while (pos < limit && ((text[pos] >= ' ' && text[pos] <= '~') || text[pos] == '\t'))
			pos++;
	}
	return skip_newline(text, len, pos);
}

/**
 * sudoku_read_plain() - read a whole line of the commonest kind
 * @text: UTF-8, at the start of a line
 * @len: its length
 * @grid: the puzzle; of no use if there is none
 *
 * Return: the length of the line with its newline, or 0 if it is not such a line.
 */
size_t sudoku_read_plain(const u8 *text, size_t len, struct sudoku_grid *grid)
{
	size_t id = 0;

	if (len <= SUDOKU_CELLS)
		return 0;
	if (!read_puzzle(text, grid->cell)) {
		id = skip_id(text);
		if (!id || len - id <= SUDOKU_CELLS || !read_puzzle(text + id, grid->cell))
			return 0;
	}
	return skip_newline(text, len, id + SUDOKU_CELLS) ?:
	       skip_columns(text, len, id + SUDOKU_CELLS);
}

/**
 * sudoku_read_plain_row() - read a line of nine cells, packed or with single spaces
 * @text: UTF-8, at the start of a line
 * @len: its length
 * @row: the row, but for its line number; of no use if there is none
 *
 * Return: the length of the line with its newline, or 0 if it is not such a line.
 */
size_t sudoku_read_plain_row(const u8 *text, size_t len, struct sudoku_row *row)
{
	unsigned int pitch = len > 1 && text[1] == ' ' ? 2 : 1, classes = 0, class, i;
	size_t end = (SUDOKU_DIGITS - 1) * pitch + 1;

	end = end < len ? skip_newline(text, len, end) : 0;
	if (!end)
		return 0;

	*row = (struct sudoku_row){ .width = pitch == 1 ? SUDOKU_DIGITS : 1 };
	for (i = 0; i < SUDOKU_DIGITS; i++, text += pitch) {
		class = sudoku_class[*text];
		if (!(class & CLASS_CELL) || (pitch == 2 && i && text[-1] != ' '))
			return 0;
		row->cell[i] = class == CLASS_GIVEN ? *text - '0' : 0;
		classes |= class;
	}
	row->classes = classes;
	return end;
}
