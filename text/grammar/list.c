// SPDX-License-Identifier: GPL-2.0
/* A list is one cell on each line, or cells in brackets that a program has wrapped. */
#include <linux/kernel.h>
#include <linux/string.h>

#include "list.h"

/* A list this short is no puzzle but a count, a number or a size such as [9, 9]. */
#define HEADING_MAX	3

static bool is_open(const struct sudoku_list *list, const struct sudoku_line *line)
{
	return line->bracket ? sudoku_is_opening(line->bracket) : list->in_brackets;
}

/* The cells that the line gives a list. Its empty fields are only commas and indentation. */
static unsigned int cells_of(const struct sudoku_line *line)
{
	const struct sudoku_group *best = &line->best;
	unsigned int key = sudoku_is_opening(line->bracket) ? line->names : 0;

	if (best->first.size != 1 || best->words + key != line->words)
		return 0;
	if (best->words == 1 || best->count == best->words)
		return best->words;
	return best->count == best->words + 1 && best->last_blank == best->count ? best->words : 0;
}

/* Is the line one cell, or what stands in the place of one? */
static bool is_one(const struct sudoku_list *list, const struct sudoku_line *line,
		   const struct sudoku_rows *rows)
{
	if (line->words != 1 || !line->names)
		return line->words == 1 && line->cells + line->strays <= 2;
	/* Where no blank has been seen, a name is more likely an unknown one than a title. */
	if (line->label >= LABEL_SOLUTION || line->bracket)
		return false;
	return list->count ? !(list->classes & CLASS_BLANK) : sudoku_rows_begun(rows);
}

/* Does this line start a list, or go on with the one that is open? */
bool sudoku_list_takes(const struct sudoku_list *list, const struct sudoku_line *line,
		       const struct sudoku_verdict *verdict, const struct sudoku_rows *rows)
{
	bool is_row = verdict->kind == LINE_ROW && !verdict->row.cause;
	unsigned int cells = cells_of(line);

	if (line->is_comment || line->refused || rows->skip)
		return false;
	if (list->count && list->bracketed)
		return line->words <= 1 || !line->names;
	if (is_row)
		return false;
	if (is_one(list, line, rows) && (list->count || is_open(list, line)))
		return true;
	if (list->count || (line->names && !sudoku_is_opening(line->bracket)))
		return false;
	if (!is_open(list, line))
		return cells == 1 && line->best.count == 1 && sudoku_rows_weight(rows) < ROW_LIKELY;
	/* Some single cells, but not a bad row among others. */
	return (cells || (line->widest.words > SUDOKU_DIGITS && line->best.first.size == 1)) &&
	       (verdict->kind != LINE_ROW || !rows->count || line->widest.words < SUDOKU_ROW_MIN);
}

/* Adds a line for which sudoku_list_takes() holds. */
void sudoku_list_add(struct sudoku_list *list, const struct sudoku_line *line,
		     struct sudoku_rows *rows, struct sudoku_chain *chain)
{
	const struct sudoku_group *best = &line->best;
	bool ends = list->count && list->bracketed && line->bracket;
	unsigned int cells = cells_of(line), end = list->count + (cells ?: line->words);

	if (!list->count) {
		list->line = line->number;
		list->bracketed = is_open(list, line);
	}
	list->last_line = line->number;
	for (unsigned int i = 0; list->count + i < min_t(unsigned int, end, SUDOKU_CELLS); i++)
		list->cell[list->count + i] = cells == 1 ? best->first.value : best->cell[i];
	list->count = min_t(unsigned int, end, SUDOKU_LINE_MAX);

	if (cells)
		list->classes |= cells == 1 ? best->first.classes : best->classes;
	else if (line->words)
		list->bad = list->bad ?: line->number;
	if (list->classes & CLASS_LONE)
		list->lone = list->lone ?: line->number;
	if (ends || (!list->bracketed && list->count == SUDOKU_CELLS))
		sudoku_list_end(list, rows, chain);
}

static bool has_gaps(const struct sudoku_list *list)
{
	return list->last_line - list->line != list->count - 1U;
}

/* A @blank line may part the rows of a list, and a rule its bands. But not first near its end. */
void sudoku_list_gap(struct sudoku_list *list, bool blank, struct sudoku_rows *rows,
		     struct sudoku_chain *chain)
{
	if (!list->bracketed && ((blank && list->count % SUDOKU_DIGITS) ||
				 (list->count > 6 * SUDOKU_DIGITS && !has_gaps(list))))
		sudoku_list_end(list, rows, chain);
}

static void make_row(const struct sudoku_list *list, struct sudoku_rows *rows,
		     struct sudoku_chain *chain)
{
	struct sudoku_row row = {
		.line = list->line, .count = list->count, .classes = list->classes,
		.width = 1, .weight = ROW_SURE,
	};

	memcpy(row.cell, list->cell, SUDOKU_DIGITS);
	if (list->bad || list->count != SUDOKU_DIGITS)
		row.cause = list->bad ? CAUSE_NO_CELL : CAUSE_CELLS;
	sudoku_rows_add(rows, &row, chain);
}

static void make_puzzle(const struct sudoku_list *list, struct sudoku_chain *chain)
{
	struct sudoku_piece piece = {
		.line = list->line, .last_line = list->last_line, .unit = 1, .count = list->count,
		.step = !list->bracketed && !has_gaps(list),
		.may_be_counted = list->is_first_text && !list->bracketed,
		.layout = SUDOKU_LAYOUT_SPACED, .cell = list->cell,
	};
	struct sudoku_fault fault = {
		list->bad ? CAUSE_BAD_LINE : CAUSE_CELLS, .count = list->count, .line = list->bad,
	};

	if (list->bad || list->count > SUDOKU_CELLS)
		sudoku_chain_refuse(chain, list->line, fault);
	else
		sudoku_chain_add(chain, &piece);
}

/* No more cells belong to this list. */
void sudoku_list_end(struct sudoku_list *list, struct sudoku_rows *rows,
		     struct sudoku_chain *chain)
{
	/* Cells straight after 81 others are too many, and may have shifted those. */
	bool heading = list->count <= HEADING_MAX && list->line != list->after;

	if (!list->count)
		return;
	if (sudoku_blanks_disagree(list->classes))
		list->bad = list->bad ?: list->lone;
	if (list->bracketed && list->count <= SUDOKU_CELLS / 2 &&
	    (!heading || sudoku_rows_begun(rows))) {
		make_row(list, rows, chain);
	} else {
		sudoku_rows_end(rows, chain);
		if (!heading)
			make_puzzle(list, chain);
	}
	*list = (struct sudoku_list){
		.in_brackets = list->in_brackets,
		.after = !list->bracketed && list->count == SUDOKU_CELLS ? list->last_line + 1 : 0,
	};
}
