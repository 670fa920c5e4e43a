// SPDX-License-Identifier: GPL-2.0
/*
 * Nine rows are a puzzle. A bad row counts as a row, so that the grids after it
 * stay in step even if they abut.
 *
 * Sometimes lines among the nine are suspect: "---------" may be a rule,
 * "1,2,3,4,5,6,7,8,9" a header, and the rows before a blank line a grid that
 * lacks some. Then there are two readings, with the suspects and without. Rows
 * in the wrong place mostly repeat a digit in a box, which decides. If it does
 * not, the grid waits: the nine stand unless the next line is a tenth row.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "rows.h"

/* A set of rows is a bit mask. */
#define ROWS		SUDOKU_DIGITS
#define FIRST(n)	(BIT(n) - 1)

static void drop_rows(struct sudoku_rows *rows, unsigned int set)
{
	unsigned int kept = 0;

	for (unsigned int i = 0; i < rows->count; i++)
		if (!(set & BIT(i)))
			rows->row[kept++] = rows->row[i];
	rows->count = kept;
	rows->has_ruled &= kept > 0;
}

static bool is_ruled(const struct sudoku_row *row)
{
	return sudoku_is_ruled(row->classes) && row->cause <= CAUSE_CELLS;
}

static bool is_header(const struct sudoku_row *row)
{
	return row->counts_up && row->weight == ROW_DECOR && !row->labelled;
}

unsigned int sudoku_rows_weight(const struct sudoku_rows *rows)
{
	unsigned int weight = 0;

	for (unsigned int i = 0; i < rows->count && weight < ROW_SURE; i++)
		weight += is_ruled(&rows->row[i]) ? 0 : rows->row[i].weight;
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

		if (is_ruled(row) || (!i && row->weight < ROW_SURE))
			continue;
		blanks |= row->classes & CLASS_BLANK;
		width = row->cause ? width : row->width;
	}
	for (unsigned int i = 0; i < rows->count; i++) {
		const struct sudoku_row *row = &rows->row[i];

		if (is_ruled(row) && ((blanks && (row->classes & CLASS_BLANK & ~blanks)) ||
				      (width && row->width != width)))
			rules |= BIT(i);
	}
	if (rules)
		drop_rows(rows, rules);
}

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
static unsigned int gather(const struct sudoku_rows *rows, unsigned int set, u8 *cell)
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

/* Could this set of rows be a grid, or the top of one, with @suspects as rows? */
static noinline_for_stack bool is_plausible(const struct sudoku_rows *rows, unsigned int set,
					    unsigned int suspects)
{
	u8 cell[SUDOKU_CELLS];

	return !(gather(rows, set, cell) & suspects) && !sudoku_cells_clash(cell, SUDOKU_CELLS);
}

/* The lines from the row before to row @i. */
static u64 step(const struct sudoku_rows *rows, unsigned int i)
{
	return rows->row[i].line - rows->row[i - 1].line;
}

/* From row @top on, are the gaps alike between the bands, and alike within them? */
static bool is_regular(const struct sudoku_rows *rows, unsigned int top)
{
	for (unsigned int i = 2; i < ROWS; i++)
		if (step(rows, top + i) != step(rows, top + (i % 3 ? 1 : 3)))
			return false;
	return true;
}

/* The rows that stand where rules or a heading would, and look like them. */
static unsigned int suspect_lines(const struct sudoku_rows *rows)
{
	static const u16 places[] = {
		BIT(0) | BIT(4) | BIT(8),	/* above each band */
		BIT(3) | BIT(7),		/* between the bands */
		BIT(0),
	};
	const struct sudoku_row *first = &rows->row[0];
	unsigned int ruled = 0, doubtful = 0;

	for (unsigned int i = 0; i < ROWS; i++) {
		if (is_ruled(&rows->row[i]))
			ruled |= BIT(i);
		else
			doubtful += rows->row[i].weight < ROW_SURE;
	}
	for (unsigned int i = 0; i < ARRAY_SIZE(places); i++)
		if ((ruled & places[i]) == places[i])
			return places[i];
	/* The rule under the first row of a Markdown table. */
	if ((ruled & BIT(1)) && rows->row[1].classes == CLASS_DASH && rows->row[1].width == 1)
		return BIT(1);
	if (is_header(first))
		return BIT(0);
	/* If many rows have a label, so has the first. Eight digits are a row cut short. */
	if (doubtful > 2 || first->count == ROWS - 1)
		return 0;
	return first->weight < ROW_SURE ||
	       (first->counts_up && !is_plausible(rows, FIRST(ROWS), 0));
}

/* The rows of a grid that lacks some, as the gaps between the rows suggest. */
static unsigned int suspect_stub(const struct sudoku_rows *rows)
{
	unsigned int end = 1, gaps = 0;

	if (is_regular(rows, 0))
		return 0;
	for (unsigned int i = 2; i < rows->count; i++)
		if (step(rows, i) >= step(rows, end))
			end = i;
	for (unsigned int i = 1; i < rows->count; i++)
		gaps += step(rows, i) == step(rows, end);
	/* Two gaps early on are those between the bands, so one more band follows. */
	if (gaps == 2 && end == 5)
		end += 3;
	return end < ROWS ? FIRST(end) : 0;
}

/* The side of the grid if its first @count rows say that it is not 9, or else 0. */
static unsigned int other_size(const struct sudoku_rows *rows, unsigned int count)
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
		if (i && (i == 1 || step(rows, i) < piece.step))
			piece.step = step(rows, i);
	}
	sudoku_chain_add(chain, &piece);
}

/* Gives the first @count rows their one answer. */
static noinline_for_stack void answer(struct sudoku_rows *rows, unsigned int count,
				      struct sudoku_chain *chain)
{
	u8 cell[SUDOKU_CELLS];
	unsigned int bad, size;

	bad = gather(rows, FIRST(count), cell) ?: compare_blanks(rows, count);
	size = bad ? other_size(rows, count) : 0;
	if (bad && !rows->refused)
		refuse(rows, count, __ffs(bad), size, chain);
	else if (!rows->refused)
		accept(rows, count, cell, chain);

	if (size > rows->count) {
		rows->skip = size - rows->count;
		count = rows->count;
	}
	rows->refused = false;
	drop_rows(rows, FIRST(count));
}

static unsigned int count_bad(const struct sudoku_rows *rows)
{
	unsigned int bad = 0;

	for (unsigned int i = 0; i < rows->count; i++)
		bad += !!rows->row[i].cause;
	return bad;
}

static bool has_blanks(const struct sudoku_rows *rows)
{
	for (unsigned int i = 0; i < rows->count; i++)
		if (!is_ruled(&rows->row[i]) && (rows->row[i].classes & CLASS_BLANK))
			return true;
	return false;
}

/* Ten rows, and both readings are plausible. Returns whether the suspect @lines are rows. */
static bool break_tie(struct sudoku_rows *rows, unsigned int lines, struct sudoku_chain *chain)
{
	const struct sudoku_row *first = &rows->row[__ffs(lines)];
	struct sudoku_fault fault = {
		is_ruled(first) ? CAUSE_RULE_OR_ROW : CAUSE_HEADING_OR_ROW, .line = first->line,
	};

	/* Among rows with no blanks, a row of nothing else is a rule. */
	if (is_ruled(first) && !has_blanks(rows))
		return false;
	if (lines == BIT(0) && is_regular(rows, 0) != is_regular(rows, 1))
		return is_regular(rows, 0);
	if (!first->named && !rows->refused)
		sudoku_chain_refuse(chain, rows->row[0].line, fault);
	rows->refused |= !first->named;
	return false;
}

/* With nine rows or ten, answers or drops some. Returns false if it must wait for a tenth. */
static bool decide(struct sudoku_rows *rows, struct sudoku_chain *chain)
{
	unsigned int lines = suspect_lines(rows), suspects = lines ?: suspect_stub(rows);
	bool with = true, without = false;

	if (suspects) {
		/* Bad rows clash with nothing, so they cannot show that a header is a row. */
		with = is_plausible(rows, FIRST(ROWS), is_header(rows->row) ? FIRST(ROWS) : lines);
		/* If the second line may be a rule too, a clash proves nothing. */
		without = (lines == BIT(0) && is_ruled(&rows->row[1])) ||
			  is_plausible(rows, FIRST(rows->count) & ~suspects, 0);
	}
	if (with && !without) {
		answer(rows, ROWS, chain);
	} else if (rows->count == ROWS) {
		return false;
	} else if (!lines) {
		answer(rows, hweight32(suspects), chain);
	} else if (with && break_tie(rows, lines, chain)) {
		answer(rows, ROWS, chain);
	} else if (!without && is_ruled(&rows->row[__ffs(lines)])) {
		/* If both clash, so does the puzzle, and blank rows are commoner than rules. */
		answer(rows, ROWS, chain);
	} else {
		drop_rows(rows, lines);
	}
	return true;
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
	if (is_header(last) && rows->count == 1)
		return is_numbered(row) && (!row->cause || row->cell[0] == last->cell[0]);
	if (is_header(row) && is_numbered(last) && !last->named)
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
	return !row->cause && !has_blanks(rows) && (row->classes & CLASS_BLANK) && !is_ruled(row) &&
	       count_bad(rows) > 2;
}

/* Refuses the grid that is under way, if there is one, for its next row. That is on @line. */
bool sudoku_rows_refuse(struct sudoku_rows *rows, u64 line, struct sudoku_fault fault,
			struct sudoku_chain *chain)
{
	if (rows->count == ROWS || !sudoku_rows_begun(rows))
		return false;
	fault.row = rows->count + 1;
	fault.line = line;
	if (!rows->refused)
		sudoku_chain_refuse(chain, rows->row[0].line, fault);
	rows->refused = true;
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
	rows->has_ruled |= is_ruled(row);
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
	if (rows->count == ROWS ? step(rows, ROWS - 1) == 1 :
				  rows->count && other_size(rows, rows->count) == rows->count)
		sudoku_rows_end(rows, chain);
}
