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
	bool keyed = best->first.gap.opened && sudoku_is_opening(line->bracket);

	if (best->first.size != 1 || (best->words != line->words && !keyed))
		return 0;
	if (best->words == 1 || best->count == best->words)
		return best->words;
	return best->count == best->words + 1 && best->last_blank == best->count ? best->words : 0;
}

static bool is_one_name(const struct sudoku_line *line)
{
	return line->words == 1 && line->names && line->label < LABEL_SOLUTION;
}

/* Sees every line with no puzzle on it, once that has been dealt with. */
void sudoku_list_note(struct sudoku_list *list, const struct sudoku_line *line, u64 number)
{
	if (line->bracket)
		list->in_brackets = sudoku_is_opening(line->bracket);
	if (is_one_name(line)) {
		list->name_line = number;
		list->name_size = line->widest.first.size;
	}
}

/* A name that soon comes again, among no other blanks, is an unknown blank and no title. */
static bool is_unknown_blank(const struct sudoku_list *list, const struct sudoku_line *line,
			     u64 number)
{
	return is_one_name(line) && !(list->classes & CLASS_BLANK) &&
	       (list->count > HEADING_MAX ||
		(line->widest.first.size == list->name_size && number - list->name_line <= HEADING_MAX + 1));
}

/* Does this line start a list, or go on with the one that is open? */
bool sudoku_list_takes(const struct sudoku_list *list, const struct sudoku_line *line, u64 number,
		       const struct sudoku_verdict *verdict, const struct sudoku_rows *rows)
{
	bool is_row = verdict->kind == LINE_ROW && !verdict->row.cause;
	/* A cell, or a bad one. */
	bool is_one = line->words == 1 && !is_row && (line->cells + line->strays <= 2 || line->names);

	if (line->is_comment)
		return false;
	if (list->count)
		return list->bracketed ? line->words <= 1 || !line->names :
					 is_one && (!line->names || is_unknown_blank(list, line, number));
	if (line->names && !sudoku_is_opening(line->bracket))
		return !list->in_brackets && !rows->count && is_unknown_blank(list, line, number);
	if (!is_open(list, line))
		return cells_of(line) == 1 && line->best.count == 1 && sudoku_rows_weight(rows) < ROW_LIKELY;
	if (is_one || (cells_of(line) == 1 && !is_row))
		return !line->names || cells_of(line);
	/* Not a row, nor a bad one among others. */
	return (cells_of(line) || (line->widest.words > SUDOKU_DIGITS && line->best.first.size == 1)) &&
	       (verdict->kind != LINE_ROW || (!is_row && (!rows->count || line->widest.words < 7)));
}

/* Adds a line for which sudoku_list_takes() holds. */
void sudoku_list_add(struct sudoku_list *list, const struct sudoku_line *line, u64 number,
		     struct sudoku_rows *rows, struct sudoku_chain *chain)
{
	const struct sudoku_group *best = &line->best;
	unsigned int cells = cells_of(line), classes = cells == 1 ? best->first.classes : best->classes;
	bool ends = list->count && list->bracketed && line->bracket;

	if (!list->count) {
		list->line = number;
		list->bracketed = is_open(list, line);
	}
	list->last_line = number;
	list->has_cells |= line->cells;
	for (unsigned int i = 0; i < (cells ?: line->words) && list->count < SUDOKU_LINE_MAX; i++) {
		if (list->count < SUDOKU_CELLS)
			list->cell[list->count] = cells == 1 ? best->first.value : best->cell[i];
		list->count++;
	}
	if (cells)
		list->classes |= classes;
	if (cells && (classes & CLASS_LONE))
		list->lone = list->lone ?: number;
	if (!cells && line->words)
		list->bad = list->bad ?: number;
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

	if (list->bad)
		sudoku_chain_refuse(chain, list->line, (struct sudoku_fault){ CAUSE_BAD_LINE, .line = list->bad });
	else if (list->count > SUDOKU_CELLS)
		sudoku_chain_refuse(chain, list->line, (struct sudoku_fault){ CAUSE_CELLS, .count = list->count });
	else
		sudoku_chain_add(chain, &piece);
}

/* No more cells belong to this list. */
void sudoku_list_end(struct sudoku_list *list, struct sudoku_rows *rows, struct sudoku_chain *chain)
{
	/* Cells straight after 81 others are too many, and may have shifted those. */
	bool heading = (list->count <= HEADING_MAX && list->line != list->after) || !list->has_cells;

	if (!list->count)
		return;
	if (sudoku_blanks_disagree(list->classes))
		list->bad = list->bad ?: list->lone;
	if (list->bracketed && list->count <= SUDOKU_CELLS / 2 && (!heading || sudoku_rows_begun(rows))) {
		make_row(list, rows, chain);
	} else {
		sudoku_rows_end(rows, chain);
		if (!heading)
			make_puzzle(list, chain);
	}
	*list = (struct sudoku_list){
		.in_brackets = list->in_brackets, .name_line = list->name_line, .name_size = list->name_size,
		.after = !list->bracketed && list->count == SUDOKU_CELLS ? list->last_line + 1 : 0,
	};
}
