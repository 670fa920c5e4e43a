// SPDX-License-Identifier: GPL-2.0
/*
 * Results to text. Scripts depend on every byte of it.
 *
 * Each function writes at most SUDOKU_ANSWER_MAX bytes and returns how many.
 * The text ends in a newline, and need not have a NUL.
 */

#include <linux/kernel.h>
#include <linux/string.h>

#include "compat/kernel.h"
#include "text/format.h"

#define RULE	"+-------+-------+-------+\n"

/* In a row's pattern, each # stands for a digit. */
static const char * const row_patterns[] = {
	[SUDOKU_LAYOUT_ROWS]	= "#########\n",
	[SUDOKU_LAYOUT_SPACED]	= "# # # # # # # # #\n",
	[SUDOKU_LAYOUT_BOXED]	= "| # # # | # # # | # # # |\n",
};

static char *put_row(char *to, const char *pattern, const u8 *cells)
{
	for (; *pattern; pattern++)
		*to++ = *pattern == '#' ? '0' + *cells++ : *pattern;
	return to;
}

/* Batches use this layout, so it converts eight digits at a time. */
static size_t format_line(char *text, const struct sudoku_grid *grid)
{
	for (int i = 0; i < SUDOKU_CELLS - 1; i += 8)
		put_unaligned_le64(get_unaligned_le64(&grid->cell[i]) + '0' * 0x0101010101010101ULL,
				   &text[i]);
	text[SUDOKU_CELLS - 1] = '0' + grid->cell[SUDOKU_CELLS - 1];
	text[SUDOKU_CELLS] = '\n';
	return SUDOKU_CELLS + 1;
}

/* A solution on several lines starts with a blank one. */
size_t sudoku_format_solution(char *text, const struct sudoku_grid *grid,
			      enum sudoku_layout layout)
{
	const char *rule = layout == SUDOKU_LAYOUT_BOXED ? RULE : "";
	char *end = text;

	if (layout == SUDOKU_LAYOUT_LINE)
		return format_line(text, grid);

	*end++ = '\n';
	for (int row = 0; row < 9; row++) {
		if (row % 3 == 0)
			end = put_row(end, rule, NULL);
		end = put_row(end, row_patterns[layout], &grid->cell[row * 9]);
	}
	return put_row(end, rule, NULL) - text;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_format_solution);

/* "KEYWORD: line N: REASON" */
size_t sudoku_format_problem(char *text, const char *keyword, u64 line,
			     const char *reason)
{
	return scnprintf(text, SUDOKU_ANSWER_MAX, "%s: line %llu: %s\n", keyword, line, reason);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_format_problem);

static size_t format_clash(char *text, u64 line, const struct sudoku_clash *clash)
{
	static const char * const kinds[] = { "row", "column", "box" };

	return scnprintf(text, SUDOKU_ANSWER_MAX,
			 "invalid: line %llu: %d appears twice in %s %d (r%dc%d, r%dc%d)\n",
			 line, clash->digit, kinds[clash->unit / 9], clash->unit % 9 + 1,
			 clash->first / 9 + 1, clash->first % 9 + 1,
			 clash->second / 9 + 1, clash->second % 9 + 1);
}

/* The answer to a puzzle; for @all, the line that follows the solutions. */
size_t sudoku_format_result(char *text, const struct sudoku_item *item,
			    const struct sudoku_result *result)
{
	const struct sudoku_query *query = &item->query;

	if (result->status == SUDOKU_INVALID)
		return format_clash(text, item->line, &result->clash);
	if (result->status == SUDOKU_GAVE_UP)
		return scnprintf(text, SUDOKU_ANSWER_MAX,
				 "gave-up: line %llu: no verdict after %llu guesses\n",
				 item->line, result->guesses);
	if (query->mode == SUDOKU_MODE_COUNT)
		return scnprintf(text, SUDOKU_ANSWER_MAX, "%s%llu%s\n",
				 query->list ? "total: " : "", result->count,
				 result->count == query->limit ? "+" : "");
	if (result->status == SUDOKU_SOLVED)
		return sudoku_format_solution(text, &result->solution, item->layout);
	return scnprintf(text, SUDOKU_ANSWER_MAX, "%s: line %llu\n",
			 result->status == SUDOKU_MULTIPLE ? "multiple" : "unsolvable",
			 item->line);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_format_result);
