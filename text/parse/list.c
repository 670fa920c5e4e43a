// SPDX-License-Identifier: GPL-2.0
/*
 * Cells that go on over line ends: one on each line, or a list in brackets that
 * a program has wrapped. When the list ends, it is a row or a whole puzzle.
 */
#include "parse.h"

/* A list this short is no puzzle but a count, a number or a size such as [9, 9]. */
#define HEADING_MAX	3

static bool is_open(const struct sudoku_parser *parser, const struct sudoku_line *line)
{
	return line->bracket ? sudoku_is_opening(line->bracket) : parser->in_brackets;
}

/* The cells that the line gives a list. Its empty fields are only commas and tabs. */
static unsigned int cells_of(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;
	bool labelled = (run->first.gap & CLASS_BRACKET) && sudoku_is_opening(line->bracket);

	if (run->first.cells != 1 || run->first.strays || (run->words != line->words && !labelled))
		return 0;
	if (run->words == 1 || run->count == run->words)
		return run->words;
	return run->count == run->words + 1 && run->last_blank == run->count ? run->words : 0;
}

/* Does this line start a list, or go on with the one that is open? */
bool sudoku_list_takes(const struct sudoku_parser *parser, const struct sudoku_line *line)
{
	const struct sudoku_list *list = &parser->list;
	unsigned int cells = cells_of(line);

	if (line->kind == LINE_PUZZLE || line->kind == LINE_COMMENT || line->kind == LINE_BLANK)
		return false;
	if (list->bracketed)
		return line->kind == LINE_RULE || line->words == 1 || !line->name;
	/* A cell, or a bad one. */
	if (line->words == 1 && line->cells + line->strays <= 2 &&
	    (line->kind != LINE_ROW || line->strays) && (list->count || is_open(parser, line)))
		return true;

	if (line->name && !sudoku_is_opening(line->bracket))
		return false;
	/* Not a row, nor a bad one among others. */
	if (is_open(parser, line))
		return (cells || (line->words > SUDOKU_DIGITS && line->run.first.cells == 1)) &&
		       (line->kind != LINE_ROW || (line->fault.cause && !parser->rows.count));
	return cells == 1 && line->run.count == 1 && !sudoku_rows_begun(&parser->rows);
}

static void add_cell(struct sudoku_list *list, u8 value)
{
	if (list->count < SUDOKU_CELLS)
		list->cell[list->count] = value;
	if (list->count < SUDOKU_LINE_MAX)
		list->count++;
}

/* The value of the line's cell @i, where a lone cell may follow indenting tabs. */
static u8 cell_of(const struct sudoku_line *line, unsigned int i)
{
	if (line->run.words == 1)
		return line->run.first.value;
	return i < SUDOKU_CELLS ? line->run.cell[i] : 0;
}

/* Adds a line for which sudoku_list_takes() holds. */
void sudoku_list_add(struct sudoku_parser *parser, const struct sudoku_line *line)
{
	struct sudoku_list *list = &parser->list;
	unsigned int cells = cells_of(line), i;

	if (!list->count) {
		list->line = parser->number;
		list->bracketed = is_open(parser, line);
	} else if (list->bracketed) {
		list->closed = line->bracket;
	}
	for (i = 0; i < cells; i++)
		add_cell(list, cell_of(line, i));
	if (cells) {
		list->classes |= cells == 1 ? line->run.first.classes : line->run.classes;
	} else if (line->words) {
		for (i = 0; i < line->words; i++)
			add_cell(list, 0);
		list->bad = list->bad ?: parser->number;
	}
	if (!list->bracketed)
		list->closed = list->count == SUDOKU_CELLS;
}

/* Would this line end the list, and make a puzzle of it or the last row of one? */
bool sudoku_list_completes(const struct sudoku_parser *parser,
			   const struct sudoku_line *line)
{
	const struct sudoku_list *list = &parser->list;
	unsigned int count = list->count + cells_of(line);

	if (list->bad || (line->words && !cells_of(line)))
		return false;
	if (!list->bracketed)
		return count == SUDOKU_CELLS;
	return line->bracket && (count == SUDOKU_CELLS ||
				 (count == SUDOKU_DIGITS && parser->rows.count == 8));
}

static void list_to_row(const struct sudoku_list *list, struct sudoku_rows *rows)
{
	struct sudoku_row row = { .line = list->line, .classes = list->classes, .width = 1 };

	memcpy(row.cell, list->cell, sizeof(row.cell));
	if (list->bad)
		row.fault = (struct sudoku_fault){ SUDOKU_CAUSE_STRAY, list->count, 0 };
	else if (list->count != SUDOKU_DIGITS)
		row.fault = (struct sudoku_fault){ SUDOKU_CAUSE_COUNT, list->count, 0 };
	sudoku_rows_add(rows, &row);
}

static void list_to_item(const struct sudoku_list *list, struct sudoku_item *item)
{
	struct sudoku_fault fault = { SUDOKU_CAUSE_COUNT, list->count, 0 };

	if (list->bad) {
		sudoku_reject(item, list->line, "line %llu has something that is no cell",
			      list->bad);
	} else if (list->count != SUDOKU_CELLS) {
		sudoku_reject_puzzle(item, list->line, &fault);
	} else {
		item->kind = SUDOKU_ITEM_PUZZLE;
		item->line = list->line;
		item->layout = SUDOKU_LAYOUT_SPACED;
		memcpy(item->query.puzzle.cell, list->cell, SUDOKU_CELLS);
	}
}

/**
 * sudoku_list_take() - make a row or an item of the list, which has ended
 * @parser: the parser
 * @item: filled in if there is one
 *
 * If rows before the list must have their answer first, this closes them
 * instead, and the list stays.
 */
void sudoku_list_take(struct sudoku_parser *parser, struct sudoku_item *item)
{
	struct sudoku_list *list = &parser->list;
	/* Cells straight after 81 others are too many, and may have shifted those. */
	bool heading = list->count <= HEADING_MAX && list->line != list->after;
	bool whole = !list->bracketed && list->count == SUDOKU_CELLS;

	if (list->bracketed && list->count < MANY_CELLS &&
	    (!heading || sudoku_rows_begun(&parser->rows))) {
		list_to_row(list, &parser->rows);
	} else if (parser->rows.count) {
		parser->rows.closed = true;
		return;
	} else if (!heading) {
		list_to_item(list, item);
	}
	memset(list, 0, sizeof(*list));
	list->after = whole ? parser->number : 0;
}
