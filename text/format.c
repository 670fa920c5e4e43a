// SPDX-License-Identifier: GPL-2.0
/*
 * Results to text. Scripts depend on every byte of it.
 *
 * Each sudoku_format_*() writes at most SUDOKU_ANSWER_MAX bytes and returns how many.
 * The text ends in a newline, and need not have a NUL.
 */

#include <linux/kernel.h>

#include "reader.h"
#include "solver/eights.h"

#define RULE	"+-------+-------+-------+\n"

/* A row without its digits, and where they go. */
static const struct row_pattern {
	const char *text;
	u8 len, place[SUDOKU_DIGITS];
} patterns[] = {
	[SUDOKU_LAYOUT_ROWS]	= { "#########\n", 10, { 0, 1, 2, 3, 4, 5, 6, 7, 8 } },
	[SUDOKU_LAYOUT_SPACED]	= { "# # # # # # # # #\n", 18, { 0, 2, 4, 6, 8, 10, 12, 14, 16 } },
	[SUDOKU_LAYOUT_BOXED]	= { "| # # # | # # # | # # # |\n", 26,
				    { 2, 4, 6, 10, 12, 14, 18, 20, 22 } },
};

/* Writes 81 digits and nothing after them. Batches need it, so it converts eight at a time. */
void sudoku_write_plain(char *text, const u8 *cell)
{
	for (int i = 0; i < SUDOKU_CELLS - 1; i += 8)
		put_unaligned_le64(get_unaligned_le64(&cell[i]) + EACH_BYTE('0'), &text[i]);
	text[SUDOKU_CELLS - 1] = '0' + cell[SUDOKU_CELLS - 1];
}

/* A solution on several lines starts with a blank one. */
size_t sudoku_format_solution(char *text, const struct sudoku_grid *grid,
			      enum sudoku_layout layout)
{
	const struct row_pattern *pattern = &patterns[layout];
	char *end = text;

	if (layout == SUDOKU_LAYOUT_LINE) {
		sudoku_write_plain(text, grid->cell);
		text[SUDOKU_CELLS] = '\n';
		return SUDOKU_CELLS + 1;
	}

	*end++ = '\n';
	for (int row = 0; ; row++, end += pattern->len) {
		if (layout == SUDOKU_LAYOUT_BOXED && row % 3 == 0)
			end = memcpy(end, RULE, strlen(RULE)) + strlen(RULE);
		if (row == 9)
			return end - text;
		memcpy(end, pattern->text, pattern->len);
		for (int i = 0; i < SUDOKU_DIGITS; i++)
			end[pattern->place[i]] = '0' + grid->cell[9 * row + i];
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_format_solution);

size_t sudoku_format_invalid(char *text, const struct sudoku_item *item)
{
	return scnprintf(text, SUDOKU_ANSWER_MAX, "invalid: line %llu: %s%s\n", item->line,
			 item->reason, item->readable ? "; try sudokuctl solve" : "");
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_format_invalid);

/* The answer to a puzzle; for @all, the line that follows the solutions. */
size_t sudoku_format_result(char *text, const struct sudoku_item *item,
			    const struct sudoku_result *result)
{
	static const char * const units[] = { "row", "column", "box" };
	const struct sudoku_clash *clash = &result->clash;
	const struct sudoku_query *query = &item->query;

	if (result->status == SUDOKU_INVALID)
		return scnprintf(text, SUDOKU_ANSWER_MAX,
				 "invalid: line %llu: %d appears twice in %s %d (r%dc%d, r%dc%d)\n",
				 item->line, clash->digit, units[clash->unit / 9],
				 clash->unit % 9 + 1, clash->first / 9 + 1, clash->first % 9 + 1,
				 clash->second / 9 + 1, clash->second % 9 + 1);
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
