// SPDX-License-Identifier: GPL-2.0
/*
 * Sometimes lines among the nine are suspect: "---------" may be a rule,
 * "1,2,3,4,5,6,7,8,9" a header, and the rows before a blank line a grid that
 * lacks some. Then there are two readings, with the suspects and without. Rows
 * in the wrong place mostly repeat a digit in a box, which decides. If it does
 * not, the grid waits: the nine stand unless the next line is a tenth row.
 */
#include <linux/kernel.h>

#include "doubt.h"
#include "gather.h"

#define NINE_ROWS	((struct sudoku_choice){ .answer = ROWS })

/* Could this set of rows be a grid, or the top of one, with @suspects as rows? */
static noinline_for_stack bool is_plausible(const struct sudoku_rows *rows, unsigned int set,
					    unsigned int suspects)
{
	u8 cell[SUDOKU_CELLS];

	return !(sudoku_gather(rows, set, cell) & suspects) &&
	       !sudoku_cells_clash(cell, SUDOKU_CELLS);
}

/* From row @top on, are the gaps alike between the bands, and alike within them? */
static bool is_regular(const struct sudoku_rows *rows, unsigned int top)
{
	for (unsigned int i = 2; i < ROWS; i++)
		if (row_step(rows, top + i) != row_step(rows, top + (i % 3 ? 1 : 3)))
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
		if (row_is_ruled(&rows->row[i]))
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
	if (row_is_header(first))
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
		if (row_step(rows, i) >= row_step(rows, end))
			end = i;
	for (unsigned int i = 1; i < rows->count; i++)
		gaps += row_step(rows, i) == row_step(rows, end);
	/* Two gaps early on are those between the bands, so one more band follows. */
	if (gaps == 2 && end == 5)
		end += 3;
	return end < ROWS ? FIRST(end) : 0;
}

/* Ten rows, and they are plausible both with the suspect @lines and without. */
static struct sudoku_choice break_tie(const struct sudoku_rows *rows, unsigned int lines)
{
	const struct sudoku_row *first = &rows->row[__ffs(lines)];
	struct sudoku_choice without = { .drop = lines };

	/* Among rows with no blanks, a row of nothing else is a rule. */
	if (row_is_ruled(first) && !rows_have_blanks(rows))
		return without;
	if (lines == BIT(0) && is_regular(rows, 0) != is_regular(rows, 1))
		return is_regular(rows, 0) ? NINE_ROWS : without;
	if (!first->named)
		without.ambiguity = row_is_ruled(first) ? CAUSE_RULE_OR_ROW : CAUSE_HEADING_OR_ROW;
	return without;
}

/* There are nine rows or ten. */
struct sudoku_choice sudoku_doubt_choose(const struct sudoku_rows *rows)
{
	unsigned int lines = suspect_lines(rows), suspects = lines ?: suspect_stub(rows);
	bool with, without;

	if (!suspects)
		return NINE_ROWS;
	/* Bad rows clash with nothing, so they cannot show that a header is a row. */
	with = is_plausible(rows, FIRST(ROWS), row_is_header(rows->row) ? FIRST(ROWS) : lines);
	/* If the second line may be a rule too, a clash proves nothing. */
	without = (lines == BIT(0) && row_is_ruled(&rows->row[1])) ||
		  is_plausible(rows, FIRST(rows->count) & ~suspects, 0);

	if (with && !without)
		return NINE_ROWS;
	if (rows->count == ROWS)
		return (struct sudoku_choice){};
	if (!lines)
		return (struct sudoku_choice){ .answer = hweight32(suspects) };
	if (with)
		return break_tie(rows, lines);
	/* If both clash, so does the puzzle, and blank rows are commoner than rules. */
	if (!without && row_is_ruled(&rows->row[__ffs(lines)]))
		return NINE_ROWS;
	return (struct sudoku_choice){ .drop = lines };
}
