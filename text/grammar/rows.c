// SPDX-License-Identifier: GPL-2.0
/*
 * Nine rows are a puzzle. A bad row counts as a row, so that the grids after it
 * stay in step even if they abut.
 *
 * This file finds where a grid starts and ends. doubt.c chooses among its lines
 * if some may be no rows, and gather.c makes cells or a fault of the chosen ones.
 */
#include <linux/kernel.h>

#include "doubt.h"
#include "gather.h"
#include "rows.h"

static void drop_rows(struct sudoku_rows *rows, unsigned int set)
{
	unsigned int kept = 0;

	for (unsigned int i = 0; i < rows->count; i++)
		if (!(set & BIT(i)))
			rows->row[kept++] = rows->row[i];
	rows->count = kept;
	rows->has_ruled &= kept > 0;
}

unsigned int sudoku_rows_weight(const struct sudoku_rows *rows)
{
	unsigned int weight = 0;

	for (unsigned int i = 0; i < rows->count && weight < ROW_SURE; i++)
		weight += row_is_ruled(&rows->row[i]) ? 0 : rows->row[i].weight;
	return weight;
}

/* Amid a grid, a line that is laid out like the row before it is a row, whatever it holds. */
bool sudoku_rows_resemble(const struct sudoku_rows *rows, const struct sudoku_row *row)
{
	const struct sudoku_row *last;

	if (!row->words || rows->count >= ROWS || !sudoku_rows_begun(rows))
		return false;
	last = &rows->row[rows->count - 1];
	return row->fields == last->fields &&
	       (row->fields > 1 || (row->words == last->words && (row->words > 2 || last->named)));
}

/* The rows of a grid are written alike, so "---------" is a rule unless others have dashes. */
static void drop_rules(struct sudoku_rows *rows)
{
	unsigned int blanks = 0, width = 0, rules = 0;

	for (unsigned int i = 0; i < rows->count && i < ROWS; i++) {
		const struct sudoku_row *row = &rows->row[i];

		if (row_is_ruled(row) || (!i && row->weight < ROW_SURE))
			continue;
		blanks |= row->classes & CLASS_BLANK;
		width = row->cause ? width : row->width;
	}
	for (unsigned int i = 0; i < rows->count; i++) {
		const struct sudoku_row *row = &rows->row[i];

		if (row_is_ruled(row) && ((blanks && (row->classes & CLASS_BLANK & ~blanks)) ||
					  (width && row->width != width)))
			rules |= BIT(i);
	}
	if (rules)
		drop_rows(rows, rules);
}

static void refuse_once(struct sudoku_rows *rows, struct sudoku_fault fault,
			struct sudoku_chain *chain)
{
	if (!rows->refused)
		sudoku_chain_refuse(chain, rows->row[0].line, fault);
	rows->refused = true;
}

/* Gives the first @count rows their one answer. */
static void answer(struct sudoku_rows *rows, unsigned int count, struct sudoku_chain *chain)
{
	unsigned int size = sudoku_gather_answer(rows, count, chain);

	if (size > rows->count) {
		rows->skip = size - rows->count;
		count = rows->count;
	}
	rows->refused = false;
	drop_rows(rows, FIRST(count));
}

/* With nine rows or ten, answers or drops some. Returns false if it must wait for a tenth. */
static bool decide(struct sudoku_rows *rows, struct sudoku_chain *chain)
{
	struct sudoku_choice choice = sudoku_doubt_choose(rows);

	if (choice.ambiguity) {
		u64 line = rows->row[__ffs(choice.drop)].line;

		refuse_once(rows, (struct sudoku_fault){ choice.ambiguity, .line = line }, chain);
	}
	if (choice.answer)
		answer(rows, choice.answer, chain);
	else if (choice.drop)
		drop_rows(rows, choice.drop);
	return choice.answer || choice.drop;
}

static unsigned int count_bad(const struct sudoku_rows *rows)
{
	unsigned int bad = 0;

	for (unsigned int i = 0; i < rows->count; i++)
		bad += !!rows->row[i].cause;
	return bad;
}

static bool is_numbered(const struct sudoku_row *row)
{
	return row->cause ? row->count == ROWS + 1 : row->labelled;
}

/* Does @row show that the lines before it are no part of its grid? */
static bool starts_anew(const struct sudoku_rows *rows, const struct sudoku_row *row)
{
	const struct sudoku_row *last = &rows->row[rows->count - 1];

	/* A title, or "grid = [[", after rows with no label. */
	if (row->named && !last->named && (row->cause || row->weight != ROW_LIKELY))
		return !row->cause || !sudoku_rows_resemble(rows, row);
	/* Column numbers, over or under rows that have a label or their own number. */
	if (row_is_header(last) && rows->count == 1)
		return is_numbered(row) && (!row->cause || row->cell[0] == last->cell[0]);
	if (row_is_header(row) && is_numbered(last) && !last->named)
		return true;
	if (!sudoku_rows_begun(rows)) {
		/* A short number; or a sentence; or "size": 1024000, over a line like it. */
		if (!last->named)
			return last->count <= 3 && (last->weight < ROW_LIKELY || !row->cause);
		if (!row->named)
			return last->cause || last->counts_up;
		return row->cause && last->weight == ROW_UNLIKELY &&
		       last->cause <= CAUSE_LOST_ZEROS && last->width > 1;
	}
	/* A grid whose blanks are all unreadable, before one whose blanks are not. */
	return !row->cause && !rows_have_blanks(rows) && (row->classes & CLASS_BLANK) &&
	       !row_is_ruled(row) && count_bad(rows) > 2;
}

/* Refuses the grid that is under way, if there is one, for its next row. That is on @line. */
bool sudoku_rows_refuse(struct sudoku_rows *rows, u64 line, struct sudoku_fault fault,
			struct sudoku_chain *chain)
{
	if (rows->count == ROWS || !sudoku_rows_begun(rows))
		return false;
	fault.row = rows->count + 1;
	fault.line = line;
	refuse_once(rows, fault, chain);
	return true;
}

void sudoku_rows_add(struct sudoku_rows *rows, const struct sudoku_row *row,
		     struct sudoku_chain *chain)
{
	if (rows->count && starts_anew(rows, row))
		sudoku_rows_end(rows, chain);
	if (row->label && !sudoku_rows_begun(rows))
		sudoku_chain_label(chain, row->label);
	rows->refused |= row->refused;
	if (rows->skip) {
		rows->skip--;
		return;
	}
	rows->row[rows->count++] = *row;
	rows->has_ruled |= row_is_ruled(row);
	if (rows->has_ruled)
		drop_rules(rows);
	while (rows->count >= ROWS && decide(rows, chain))
		;
}

/* No more rows belong to this grid. */
void sudoku_rows_end(struct sudoku_rows *rows, struct sudoku_chain *chain)
{
	if (rows->count == ROWS || sudoku_rows_begun(rows))
		answer(rows, rows->count, chain);
	drop_rows(rows, FIRST(rows->count));
	rows->skip = 0;
	rows->refused = false;
}

/* A blank line ends a grid of another size, and one that waits unless it is double-spaced. */
void sudoku_rows_blank_line(struct sudoku_rows *rows, struct sudoku_chain *chain)
{
	unsigned int count = rows->count;

	if (count == ROWS ? row_step(rows, ROWS - 1) == 1 :
			    count && sudoku_gather_size(rows, count) == count)
		sudoku_rows_end(rows, chain);
}
