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
 */
#include "../sudoku_compat.h"
#include "parse.h"

#define ID_MAX		32
#define TAIL_MAX	(MANY_CELLS - 2)

#define EACH_BYTE(b)	(0x0101010101010101ULL * (b))

/* Sets the top bit of each byte that is above 9. A carry can only set one more. */
static u64 above_nine(u64 bytes)
{
	return (bytes | (bytes + EACH_BYTE(0x7f - 9))) & EACH_BYTE(0x80);
}

/* Turns eight characters into cells. Returns nonzero if one is neither digit nor dot. */
static u64 read_eight(const u8 *text, u8 *cell)
{
	/* Now a digit is its value and a dot is 0x1e, which has bit 4 set. */
	u64 bytes = get_unaligned_le64(text) ^ EACH_BYTE('0');
	u64 dots = bytes >> 4 & EACH_BYTE(1);

	bytes ^= dots * ('.' ^ '0');
	put_unaligned_le64(bytes, cell);
	return above_nine(bytes) | (bytes & dots * 0xff);
}

static bool read_puzzle(const u8 *text, u8 *cell)
{
	/* The last eight first: they overlap, and most other lines fail there. */
	u64 bad = read_eight(text + SUDOKU_CELLS - 8, cell + SUDOKU_CELLS - 8);
	unsigned int i;

	if (bad)
		return false;
	for (i = 0; i + 8 <= SUDOKU_CELLS; i += 8)
		bad |= read_eight(text + i, cell + i);
	return !bad;
}

static bool is_solution(const u8 *text)
{
	u64 bytes, bad = 0;
	unsigned int i;

	for (i = 0; i + 8 <= SUDOKU_CELLS; i += 8) {
		bytes = get_unaligned_le64(text + i) ^ EACH_BYTE('0');
		/* A zero borrows, and so is above 9 as well. */
		bad |= above_nine(bytes) | above_nine(bytes - EACH_BYTE(1));
	}
	return !bad && sudoku_class[text[SUDOKU_CELLS - 1]] == CLASS_GIVEN;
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
	if (text[pos] == '\r' && pos + 1 < len && text[pos + 1] == '\n')
		pos++;
	return text[pos] == '\n' ? pos + 1 : 0;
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
	if (text[id + SUDOKU_CELLS] == '\n')
		return id + SUDOKU_CELLS + 1;
	return skip_columns(text, len, id + SUDOKU_CELLS);
}
