// SPDX-License-Identifier: GPL-2.0
/* The cells of some rows, without their margins, or what is wrong with them. */
#include <linux/kernel.h>
#include <linux/string.h>

#include "gather.h"

/* The set of fields in which some of these rows have a digit. */
static unsigned int used_fields(const struct sudoku_rows *rows, unsigned int set)
{
	unsigned int used = 0;

	for (unsigned int i = 0; i < rows->count; i++)
		for (unsigned int field = 0; field < SUDOKU_ROW_MAX && (set & BIT(i)); field++)
			if (rows->row[i].cell[field] || (rows->row[i].classes & CLASS_ZERO))
				used |= BIT(field);
	return used;
}

/*
 * Rows that all have a few fields too many are sound if those are row numbers
 * or empty margins. Returns the field at which the cells start, or -1.
 */
static int find_margin(const struct sudoku_rows *rows, unsigned int set)
{
	const struct sudoku_row *first = &rows->row[__ffs(set)];
	bool numbered = first->count == ROWS + 1 && first->cell[0] <= 1;
	unsigned int number = first->cell[0], used;

	if (first->count <= ROWS || first->count > SUDOKU_ROW_MAX)
		return -1;
	for (unsigned int i = 0; i < rows->count; i++) {
		const struct sudoku_row *row = &rows->row[i];

		if (!(set & BIT(i)))
			continue;
		if (row->cause != CAUSE_CELLS || row->count != first->count || row->width != 1)
			return -1;
		numbered &= row->cell[0] == number++;
	}
	if (numbered)
		return 1;
	used = used_fields(rows, set);
	if (!(first->classes & CLASS_EMPTY) || !used || fls(used) - __ffs(used) != ROWS)
		return -1;
	return __ffs(used);
}

/* Copies a set of at most nine rows to @cell, with bad ones blank. Returns the set of those. */
unsigned int sudoku_gather(const struct sudoku_rows *rows, unsigned int set, u8 *cell)
{
	int margin = find_margin(rows, set);
	unsigned int bad = 0;

	memset(cell, 0, SUDOKU_CELLS);
	for (unsigned int i = 0; i < rows->count; i++) {
		if (!(set & BIT(i)))
			continue;
		if (margin < 0 && rows->row[i].cause)
			bad |= BIT(i);
		else
			memcpy(cell, rows->row[i].cell + max(margin, 0), ROWS);
		cell += ROWS;
	}
	return bad;
}

/* The side of the grid if its first @count rows say that it is not 9, or else 0. */
unsigned int sudoku_gather_size(const struct sudoku_rows *rows, unsigned int count)
{
	unsigned int size = rows->row[count - 1].count, alike = 0;

	for (unsigned int i = 0; i < count; i++)
		alike += rows->row[i].count == size && rows->row[i].words != ROWS &&
			 rows->row[i].cause != CAUSE_LOST_SPACES;
	if (count < 4 || 2 * alike <= count)
		return 0;
	return (size == count && size != ROWS) || size == 16 || size == 25 ? size : 0;
}

/* Among other blanks, a space or one of CLASS_LONE is a lost cell. Returns a set with its row. */
static unsigned int compare_blanks(struct sudoku_rows *rows, unsigned int count)
{
	unsigned int classes = 0;

	for (unsigned int i = 0; i < count; i++)
		classes |= rows->row[i].classes;
	for (unsigned int i = 0; i < count; i++) {
		struct sudoku_row *row = &rows->row[i];

		if ((row->classes & CLASS_SPACE) && (classes & CLASS_BLANK & ~CLASS_EMPTY))
			row->cause = CAUSE_ODD_SPACE;
		else if ((row->classes & CLASS_LONE) && sudoku_blanks_disagree(classes))
			row->cause = row->lone ? CAUSE_STRAY : CAUSE_NO_CELL;
		else
			continue;
		row->column = row->lone;
		return BIT(i);
	}
	return 0;
}

/* Refuses @count rows for row @bad, or as a grid of another @size. */
static void refuse(const struct sudoku_rows *rows, unsigned int count, unsigned int bad,
		   unsigned int size, struct sudoku_chain *chain)
{
	const struct sudoku_row *row = &rows->row[bad];
	struct sudoku_fault fault = {
		.cause = row->cause, .row = count > 1 ? bad + 1 : 0,
		.count = row->count, .column = row->column, .line = row->line,
	};

	if (size)
		fault = (struct sudoku_fault){ CAUSE_SIZE, .count = size };
	sudoku_chain_refuse(chain, rows->row[0].line, fault);
}

static void accept(const struct sudoku_rows *rows, unsigned int count, const u8 *cell,
		   struct sudoku_chain *chain)
{
	struct sudoku_piece piece = {
		.line = rows->row[0].line, .last_line = rows->row[count - 1].line, .step = 1,
		.unit = ROWS, .count = count * ROWS, .layout = SUDOKU_LAYOUT_ROWS, .cell = cell,
	};

	for (unsigned int i = 0; i < count; i++) {
		if (rows->row[i].width != ROWS)
			piece.layout = SUDOKU_LAYOUT_SPACED;
		if (i && (i == 1 || row_step(rows, i) < piece.step))
			piece.step = row_step(rows, i);
	}
	sudoku_chain_add(chain, &piece);
}

/*
 * Hands on the first @count rows, unless they have been refused already. Returns
 * the side of their grid if they are bad and it is not 9, or else 0.
 */
noinline_for_stack unsigned int sudoku_gather_answer(struct sudoku_rows *rows, unsigned int count,
						     struct sudoku_chain *chain)
{
	u8 cell[SUDOKU_CELLS];
	unsigned int bad = sudoku_gather(rows, FIRST(count), cell) ?: compare_blanks(rows, count);
	unsigned int size = bad ? sudoku_gather_size(rows, count) : 0;

	if (bad && !rows->refused)
		refuse(rows, count, __ffs(bad), size, chain);
	else if (!rows->refused)
		accept(rows, count, cell, chain);
	return size;
}
