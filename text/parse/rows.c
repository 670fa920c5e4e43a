// SPDX-License-Identifier: GPL-2.0
/*
 * Rows to a grid. Nine rows are a puzzle, and a bad row counts as a row, so the
 * grids after it stay in step even if they abut.
 *
 * Sometimes a line among the nine is suspect: "---------" may be a rule,
 * "1,2,3,4,5,6,7,8,9" a header, and the rows before a blank line a grid that
 * lacks some. Then the grid waits for the next line. If that is no row, the nine
 * stand. If it is one, there are two readings, with the suspects and without.
 * Rows in the wrong place nearly always repeat a digit in a box, which decides.
 * If it does not, and nor do the gaps between the rows, the answer is "ambiguous".
 */
#include "parse.h"

#define ROWS		SUDOKU_DIGITS
#define FIRST_NINE	(BIT(ROWS) - 1)

/* A set of rows is a bit mask. */
static void drop_rows(struct sudoku_rows *rows, unsigned int set)
{
	unsigned int i, kept = 0;

	for (i = 0; i < rows->count; i++)
		if (!(set & BIT(i)))
			rows->row[kept++] = rows->row[i];
	rows->count = kept;
}

static bool is_ruled(const struct sudoku_row *row)
{
	return sudoku_is_ruled(row->classes) &&
	       (!row->fault.cause || row->fault.cause == SUDOKU_CAUSE_COUNT);
}

/* 1 to 9 or 0 to 8, in separate fields. */
static bool is_header(const struct sudoku_row *row)
{
	unsigned int i;

	for (i = 1; i < SUDOKU_DIGITS; i++)
		if (row->cell[i] != row->cell[0] + i)
			return false;
	return row->width == 1 && !row->fault.cause;
}

/*
 * The rows of a grid write their blanks alike. So "---------" is a rule unless
 * other rows have dashes, and in "53 | 7.|..." the spaces are cells that are lost.
 */
static void compare_blanks(struct sudoku_rows *rows)
{
	unsigned int i, blanks = 0, width = 0, rules = 0;
	struct sudoku_row *row;

	for (i = 0; i < rows->count && i < ROWS; i++) {
		row = &rows->row[i];
		if (is_ruled(row) || (!i && (row->doubtful || is_header(row))))
			continue;
		blanks |= row->classes & CLASS_BLANK;
		if (!row->fault.cause)
			width = row->width;
	}
	for (i = 0; i < rows->count; i++) {
		row = &rows->row[i];
		if (is_ruled(row) && ((blanks && (row->classes & CLASS_BLANK & ~blanks)) ||
				      (width && row->width != width)))
			rules |= BIT(i);
		else if ((row->classes & CLASS_SPACE) && (blanks & ~CLASS_EMPTY) && i < ROWS)
			row->fault.cause = SUDOKU_CAUSE_SPACES;
	}
	if (rules)
		drop_rows(rows, rules);
}

/* Adds a row. There is room, because sudoku_rows_due() holds for a tenth. */
void sudoku_rows_add(struct sudoku_rows *rows, const struct sudoku_row *row)
{
	if (rows->skip) {
		rows->skip--;
		return;
	}
	/* Column numbers, over rows that start with their own number. */
	if (rows->count == 1 && is_header(&rows->row[0]) &&
	    row->fault.count == SUDOKU_DIGITS + 1 && row->cell[0] == rows->row[0].cell[0])
		rows->count = 0;
	rows->row[rows->count++] = *row;
	rows->classes = row->classes | (rows->count > 1 ? rows->classes : 0);
	if (rows->classes & CLASS_STROKE)
		compare_blanks(rows);
}

/* Is there a row that is surely one? */
bool sudoku_rows_begun(const struct sudoku_rows *rows)
{
	unsigned int i, doubtful = 0;

	for (i = 0; i < rows->count; i++)
		if (!is_ruled(&rows->row[i]) && (!rows->row[i].doubtful || doubtful++))
			return true;
	return false;
}

static bool column_is_empty(const struct sudoku_rows *rows, unsigned int set,
			    unsigned int column)
{
	unsigned int i;

	for (i = 0; i < rows->count; i++)
		if ((set & BIT(i)) &&
		    (rows->row[i].cell[column] || (rows->row[i].classes & CLASS_ZERO)))
			return false;
	return true;
}

/*
 * Rows that all have a few fields too many are sound if those are row numbers
 * or empty margins. Returns the field at which the cells start, or -1.
 */
static int find_margin(const struct sudoku_rows *rows, unsigned int set)
{
	const struct sudoku_row *row, *first = &rows->row[__ffs(set)];
	unsigned int i, n = 0, left = 0, right = 0, size = first->fault.count;
	bool numbered = size == SUDOKU_DIGITS + 1 && first->cell[0] <= 1;

	if (size <= SUDOKU_DIGITS || size > SUDOKU_ROW_MAX)
		return -1;
	for (i = 0; i < rows->count; i++) {
		row = &rows->row[i];
		if (!(set & BIT(i)))
			continue;
		if (row->fault.cause != SUDOKU_CAUSE_COUNT || row->fault.count != size ||
		    row->width != 1)
			return -1;
		numbered &= row->cell[0] == first->cell[0] + n++;
	}
	if (numbered)
		return 1;
	if (!(first->classes & CLASS_EMPTY))
		return -1;

	size -= SUDOKU_DIGITS;
	while (left < size && column_is_empty(rows, set, left))
		left++;
	while (right < size && column_is_empty(rows, set, SUDOKU_DIGITS + size - 1 - right))
		right++;
	return left + right == size ? (int)left : -1;
}

static unsigned int bad_rows(const struct sudoku_rows *rows, unsigned int set)
{
	unsigned int i, bad = 0;

	for (i = 0; i < rows->count; i++)
		if (rows->row[i].fault.cause)
			bad |= BIT(i);
	return (bad & set) && find_margin(rows, set) < 0 ? bad & set : 0;
}

/* Puts a set of at most nine rows into @grid. Bad ones are left blank. */
static void gather(const struct sudoku_rows *rows, unsigned int set, struct sudoku_grid *grid)
{
	int margin = find_margin(rows, set);
	u8 *cell = grid->cell;
	unsigned int i;

	memset(grid, 0, sizeof(*grid));
	for (i = 0; i < rows->count; i++) {
		if (!(set & BIT(i)))
			continue;
		if (margin >= 0 || !rows->row[i].fault.cause)
			memcpy(cell, rows->row[i].cell + max(margin, 0), SUDOKU_DIGITS);
		cell += SUDOKU_DIGITS;
	}
}

/* Could this set of rows be a grid, or the top of one, with @suspects as rows? */
static bool is_plausible(const struct sudoku_rows *rows, unsigned int set,
			 unsigned int suspects)
{
	struct sudoku_clash clash;
	struct sudoku_grid grid;

	gather(rows, set, &grid);
	return !(bad_rows(rows, set) & suspects) && !sudoku_grid_find_clash(&grid, &clash);
}

/* The lines from the row before to row @i. */
static u64 step(const struct sudoku_rows *rows, unsigned int i)
{
	return rows->row[i].line - rows->row[i - 1].line;
}

/* The rows that stand where rules or a heading would, and look like them. */
static unsigned int suspect_lines(const struct sudoku_rows *rows)
{
	static const u16 places[] = {
		BIT(0) | BIT(4) | BIT(8),	/* above each band */
		BIT(3) | BIT(7),		/* between the bands */
		BIT(0),
	};
	unsigned int i, ruled = 0, doubtful = 0;

	for (i = 0; i < ROWS; i++) {
		if (is_ruled(&rows->row[i]))
			ruled |= BIT(i);
		else
			doubtful += rows->row[i].doubtful;
	}
	for (i = 0; i < ARRAY_SIZE(places); i++)
		if ((ruled & places[i]) == places[i])
			return places[i];
	/* The rule under the first row of a Markdown table. */
	if ((ruled & BIT(1)) && rows->row[1].classes == CLASS_DASH && rows->row[1].width == 1)
		return BIT(1);
	/* If many rows have a label, so has the first. Eight digits are a row cut short. */
	if (doubtful > 2 || rows->row[0].fault.count == SUDOKU_DIGITS - 1)
		return 0;
	return rows->row[0].doubtful || is_header(&rows->row[0]);
}

/* From row @top on, are the gaps alike between the bands, and alike within them? */
static bool is_regular(const struct sudoku_rows *rows, unsigned int top)
{
	unsigned int i;

	for (i = 2; i < ROWS; i++)
		if (step(rows, top + i) != step(rows, top + (i % 3 ? 1 : 3)))
			return false;
	return true;
}

/* The rows before the widest gap, unless the gaps are those of a regular grid. */
static unsigned int suspect_stub(const struct sudoku_rows *rows)
{
	unsigned int i, widest = 1;

	if (is_regular(rows, 0))
		return 0;
	for (i = 2; i < rows->count; i++)
		if (step(rows, i) >= step(rows, widest))
			widest = i;
	return widest < ROWS ? BIT(widest) - 1 : 0;
}

/* The side of the grid if its rows say that it is not 9, or else 0. */
static unsigned int other_size(const struct sudoku_rows *rows, unsigned int count)
{
	unsigned int i, size = rows->row[count - 1].fault.count, alike = 0;

	for (i = 0; i < count; i++)
		alike += rows->row[i].fault.count == size;
	if (count < 4 || 2 * alike <= count)
		return 0;
	return (size == count && size != SUDOKU_DIGITS) || size == 16 || size == 25 ? size : 0;
}

/* A blank line ends a grid of another size, and one that waits unless it is double-spaced. */
void sudoku_rows_blank_line(struct sudoku_rows *rows)
{
	if (rows->count == ROWS ? step(rows, ROWS - 1) == 1 :
				  rows->count && other_size(rows, rows->count) == rows->count)
		rows->closed = true;
}

/* Has sudoku_rows_take() something to do? */
bool sudoku_rows_due(const struct sudoku_rows *rows)
{
	if (rows->closed || rows->count > ROWS)
		return true;
	return rows->count == ROWS && !suspect_lines(rows) && !suspect_stub(rows);
}

static bool is_answered(const struct sudoku_rows *rows, unsigned int count)
{
	while (count--)
		if (rows->row[count].answered)
			return true;
	return false;
}

/* Are there nine sound rows? If they are waiting, they must not clash either. */
bool sudoku_rows_complete(const struct sudoku_rows *rows)
{
	if (rows->count != ROWS || is_answered(rows, ROWS) || bad_rows(rows, FIRST_NINE))
		return false;
	return sudoku_rows_due(rows) || is_plausible(rows, FIRST_NINE, 0);
}

static void accept_grid(const struct sudoku_rows *rows, struct sudoku_item *item)
{
	unsigned int i;

	gather(rows, FIRST_NINE, &item->query.puzzle);
	item->kind = SUDOKU_ITEM_PUZZLE;
	item->line = rows->row[0].line;
	item->layout = SUDOKU_LAYOUT_ROWS;
	for (i = 0; i < ROWS; i++)
		if (rows->row[i].width != SUDOKU_DIGITS)
			item->layout = SUDOKU_LAYOUT_SPACED;
}

/* Gives the first @count rows their one answer. */
static void answer(struct sudoku_rows *rows, unsigned int count, struct sudoku_item *item)
{
	unsigned int bad = bad_rows(rows, BIT(count) - 1);
	unsigned int size = bad ? other_size(rows, count) : 0;
	u64 line = rows->row[0].line;

	if (size)
		sudoku_reject(item, line, "a %ux%u grid, only 9x9 is supported", size, size);
	else if (bad && count == 1)
		sudoku_reject_puzzle(item, line, &rows->row[0].fault);
	else if (bad)
		sudoku_reject_row(item, line, __ffs(bad), &rows->row[__ffs(bad)]);
	else if (count < ROWS)
		sudoku_reject(item, line, "the grid ends after %u %s, a puzzle has 9",
			      count, count == 1 ? "row" : "rows");
	else
		accept_grid(rows, item);

	if (is_answered(rows, count))
		item->kind = SUDOKU_ITEM_NONE;
	if (size > rows->count && !rows->closed) {
		rows->skip = size - rows->count;
		count = rows->count;
	}
	drop_rows(rows, BIT(count) - 1);
}

enum reading {
	READ_ALL,	/* the nine rows are a grid */
	READ_STUB,	/* the suspects are a grid that lacks rows */
	READ_WITHOUT,	/* they are no rows */
	READ_EITHER,
};

/* Nine rows and a tenth: picks a reading, and sets @suspects. */
static enum reading choose(const struct sudoku_rows *rows, unsigned int *suspects)
{
	unsigned int lines = suspect_lines(rows);
	bool with, without;

	*suspects = lines ?: suspect_stub(rows);
	if (!*suspects)
		return READ_ALL;

	with = is_plausible(rows, FIRST_NINE, lines);
	/* If the second line may be a rule too, a clash without the first proves nothing. */
	without = (lines == BIT(0) && is_ruled(&rows->row[1])) ||
		  is_plausible(rows, (BIT(ROWS + 1) - 1) & ~*suspects, 0);

	if (with && without && lines == BIT(0) && is_regular(rows, 0) != is_regular(rows, 1))
		return is_regular(rows, 0) ? READ_ALL : READ_WITHOUT;
	if (with && !without)
		return READ_ALL;
	if (!lines)
		return READ_STUB;
	if (with)
		return READ_EITHER;
	/* If both clash, so does the puzzle, and blank rows are commoner than headings. */
	return !without && is_ruled(&rows->row[__ffs(lines)]) ? READ_ALL : READ_WITHOUT;
}

static void settle(struct sudoku_rows *rows, struct sudoku_item *item)
{
	const struct sudoku_row *first;
	unsigned int suspects;

	switch (choose(rows, &suspects)) {
	case READ_ALL:
		answer(rows, ROWS, item);
		break;
	case READ_STUB:
		answer(rows, hweight32(suspects), item);
		break;
	case READ_EITHER:
		first = &rows->row[__ffs(suspects)];
		if (!is_answered(rows, ROWS))
			sudoku_reject(item, rows->row[0].line,
				      "ambiguous: line %llu may be a row or a %s",
				      first->line, is_ruled(first) ? "rule" : "heading");
		rows->row[ROWS].answered = true;
		fallthrough;
	case READ_WITHOUT:
		drop_rows(rows, suspects);
	}
}

/* Would @row make a puzzle of the grid? Tries it on a copy. */
bool sudoku_rows_would_complete(const struct sudoku_rows *rows, const struct sudoku_row *row)
{
	struct sudoku_rows copy = *rows;
	unsigned int suspects;

	sudoku_rows_add(&copy, row);
	if (copy.count > ROWS) {
		if (choose(&copy, &suspects) != READ_WITHOUT)
			return false;
		drop_rows(&copy, suspects);
	}
	return sudoku_rows_complete(&copy);
}

/**
 * sudoku_rows_take() - take one step with rows for which sudoku_rows_due() holds
 * @rows: the rows
 * @item: filled in if the step gives one
 */
void sudoku_rows_take(struct sudoku_rows *rows, struct sudoku_item *item)
{
	if (rows->count > ROWS)
		settle(rows, item);
	else if (rows->count == ROWS || sudoku_rows_begun(rows))
		answer(rows, rows->count, item);
	else
		rows->count = 0;	/* rules, and perhaps a heading */

	if (!rows->count)
		rows->closed = false;
}
