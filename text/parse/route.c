// SPDX-License-Identifier: GPL-2.0
/* What becomes of a line: its own items, a row of the grid, part of a list, or nothing. */
#include "parse.h"

/* The digits of a leading count. With nine, it is a row. */
#define COUNT_DIGITS_MAX	8

static struct sudoku_scan scan_line(const struct sudoku_parser *parser)
{
	return (struct sudoku_scan){ .text = parser->line, .len = parser->decoder.len };
}

/* Ends the open list and grid. Returns whether there was one, to be answered first. */
bool sudoku_interrupt(struct sudoku_parser *parser)
{
	parser->rows.skip = 0;
	if (parser->list.count)
		parser->list.closed = true;
	else if (parser->rows.count)
		parser->rows.closed = true;
	else
		return false;
	return true;
}

/* After a puzzle: is it a solution, perhaps a damaged one, or a long column of something else? */
static bool is_trailer(const struct sudoku_run *run)
{
	unsigned int i, blanks = 0;

	if (sudoku_run_is_puzzle(run))
		return !run->last_blank;
	for (i = 0; i < run->count && i < SUDOKU_CELLS; i++)
		blanks += !run->cell[i];
	return blanks < SUDOKU_DIGITS || run->count > 2 * SUDOKU_CELLS;
}

/* Finds the next run that gets an answer. @after says that a puzzle came before it. */
static bool find_puzzle(struct sudoku_scan *scan, struct sudoku_run *run, bool after)
{
	while (sudoku_next_run(scan, run)) {
		if (after && run->first.comment)
			break;
		if (after && is_trailer(run))
			continue;
		if (sudoku_run_is_puzzle(run) || sudoku_run_is_near(run))
			return true;
	}
	return false;
}

/* Gives the next puzzle on the line as @item. Returns whether it is the last. */
static noinline_for_stack bool read_puzzle(struct sudoku_parser *parser,
					   struct sudoku_scan *scan, struct sudoku_item *item)
{
	struct sudoku_fault fault;
	struct sudoku_run run;

	if (!find_puzzle(scan, &run, parser->resume || parser->trailing))
		return true;

	if (sudoku_run_is_puzzle(&run)) {
		item->kind = SUDOKU_ITEM_PUZZLE;
		item->line = parser->number;
		item->layout = SUDOKU_LAYOUT_LINE;
		memcpy(item->query.puzzle.cell, run.cell, SUDOKU_CELLS);
	} else {
		fault = sudoku_run_fault(&run, false);
		sudoku_reject_puzzle(item, parser->number, &fault);
	}
	parser->in_brackets = false;
	parser->resume = scan->pos;
	if (!find_puzzle(scan, &run, true))
		return true;

	/* The solution's column may also come first. */
	if (item->kind == SUDOKU_ITEM_PUZZLE && sudoku_run_is_puzzle(&run) &&
	    sudoku_solves(item->query.puzzle.cell, run.cell))
		item->kind = SUDOKU_ITEM_NONE;
	return false;
}

static bool is_count(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	/* A single digit may be the first of 81 cells. */
	return line->words == 1 && !line->strays && run->count == run->first.cells &&
	       !(run->classes & ~CLASS_DIGIT) && run->count > 1 &&
	       run->count <= COUNT_DIGITS_MAX && run->cell[0];
}

static bool is_row(const struct sudoku_rows *rows, const struct sudoku_line *line)
{
	if (line->kind == LINE_ROW)
		return true;
	if (rows->skip)
		return line->row_in_grid ||
		       (line->kind == LINE_DAMAGED && !sudoku_run_is_near(&line->run));
	return line->row_in_grid && rows->count < SUDOKU_DIGITS && sudoku_rows_begun(rows);
}

static struct sudoku_row make_row(const struct sudoku_parser *parser,
				  const struct sudoku_line *line)
{
	struct sudoku_row row = {
		.line = parser->number,
		.fault = line->fault,
		.classes = line->run.classes,
		.width = min_t(unsigned int, line->run.first.cells, SUDOKU_CELLS),
		.doubtful = line->doubtful || line->kind == LINE_TITLE,
		.answered = parser->muted,
	};

	memcpy(row.cell, line->run.cell, min_t(size_t, line->run.count, SUDOKU_ROW_MAX));
	return row;
}

enum route {
	ROUTE_LATER,	/* the open list or grid must have its answer first */
	ROUTE_DONE,
	ROUTE_ALONE,	/* the line stands for itself */
	ROUTE_PUZZLE,	/* the same, and it has a puzzle */
};

static noinline_for_stack enum route route_line(struct sudoku_parser *parser,
						const struct sudoku_line *line)
{
	struct sudoku_list *list = &parser->list;
	struct sudoku_row row;

	if (line->kind == LINE_BLANK) {
		list->closed = !list->bracketed && list->count % SUDOKU_DIGITS;
		sudoku_rows_blank_line(&parser->rows);
	} else if (!parser->muted && sudoku_list_takes(parser, line)) {
		sudoku_list_add(parser, line);
	} else if (line->kind == LINE_COMMENT || line->kind == LINE_RULE) {
		return ROUTE_DONE;
	} else if (!list->count && is_row(&parser->rows, line)) {
		row = make_row(parser, line);
		sudoku_rows_add(&parser->rows, &row);
	} else {
		return sudoku_interrupt(parser) ? ROUTE_LATER : ROUTE_ALONE;
	}
	return ROUTE_DONE;
}

/* Notes what the line says about those that follow. */
static void take_note(struct sudoku_parser *parser, const struct sudoku_line *line)
{
	if (line->kind != LINE_BLANK && line->kind != LINE_COMMENT)
		parser->saw_text = true;
	if (line->bracket)
		parser->in_brackets = sudoku_is_opening(line->bracket);
	if (line->name && parser->rows.count <= 1)
		parser->solution_next = line->topic == TOPIC_SOLUTION && parser->answered;
	if (line->topic == TOPIC_NOTES && line->kind == LINE_TITLE && parser->answered &&
	    !parser->rows.count)
		parser->rows.skip = SUDOKU_DIGITS;
}

static noinline_for_stack enum route read_text(struct sudoku_parser *parser,
					       const struct sudoku_scan *scan,
					       struct sudoku_item *item)
{
	struct sudoku_line line;
	enum route route;
	bool count;

	sudoku_judge_line(scan, &line);
	count = !parser->saw_text && !parser->answered && is_count(&line);
	line.doubtful |= count;
	route = route_line(parser, &line);
	if (route == ROUTE_LATER)
		return route;

	take_note(parser, &line);
	if (parser->muted)
		return ROUTE_DONE;
	if (count) {
		item->kind = SUDOKU_ITEM_COUNT;
		item->line = parser->number;
	} else if (route == ROUTE_ALONE && line.kind == LINE_DAMAGED) {
		sudoku_reject_puzzle(item, parser->number, &line.fault);
	}
	return line.kind == LINE_PUZZLE ? ROUTE_PUZZLE : ROUTE_DONE;
}

/* The directives of a line hold only if all are good. Returns whether they are. */
static noinline_for_stack bool obey(struct sudoku_parser *parser, struct sudoku_scan *scan,
				    struct sudoku_item *item)
{
	struct sudoku_settings settings = parser->settings;
	const char *error = sudoku_read_directives(scan, &settings);

	if (error)
		sudoku_reject(item, parser->number, "%s", error);
	else
		parser->settings = settings;
	return !error;
}

/**
 * sudoku_read_line() - take one step with a line that has ended
 * @parser: the parser
 * @item: filled in if the step gives one
 *
 * Return: whether that was the last step.
 */
bool sudoku_read_line(struct sudoku_parser *parser, struct sudoku_item *item)
{
	struct sudoku_scan scan = scan_line(parser);
	enum route route;

	if (parser->decoder.discard)
		return true;
	if (parser->resume || parser->trailing) {
		scan.pos = parser->resume;
		return parser->muted || read_puzzle(parser, &scan, item);
	}

	if (sudoku_has_directive(&scan) && !parser->muted) {
		if (sudoku_interrupt(parser))
			return false;
		if (!obey(parser, &scan, item))
			return true;
	}

	route = read_text(parser, &scan, item);
	return route == ROUTE_PUZZLE ? read_puzzle(parser, &scan, item) : route == ROUTE_DONE;
}

/* Rejects a line before its end. Returns false if earlier lines have answers due. */
bool sudoku_refuse_line(struct sudoku_parser *parser, struct sudoku_item *item)
{
	struct sudoku_row row = {
		.line = parser->number,
		.fault = { .cause = SUDOKU_CAUSE_CONTROL, .column = parser->decoder.len },
	};
	struct sudoku_scan scan = scan_line(parser);
	struct sudoku_rows *rows = &parser->rows;
	bool too_long = parser->event == SUDOKU_EVENT_TOO_LONG;

	if (sudoku_is_comment(&scan)) {
		parser->decoder.discard = true;
	} else if (parser->muted) {
		return true;
	} else if (!too_long && !parser->list.count && !parser->trailing &&
		   rows->count < SUDOKU_DIGITS && sudoku_rows_begun(rows)) {
		if (!rows->row[rows->count - 1].answered)
			sudoku_reject_row(item, rows->row[0].line, rows->count, &row);
		rows->row[rows->count - 1].answered = true;
	} else if (sudoku_interrupt(parser)) {
		return false;
	} else if (too_long) {
		sudoku_reject(item, parser->number, "the line is too long, over %u bytes",
			      SUDOKU_LINE_MAX);
	} else {
		sudoku_reject_puzzle(item, parser->number, &row.fault);
	}
	parser->muted = true;
	return true;
}

/* Would the unfinished line complete a puzzle if it ended here? */
bool sudoku_line_completes(const struct sudoku_parser *parser)
{
	struct sudoku_settings settings = parser->settings;
	struct sudoku_scan scan = scan_line(parser);
	struct sudoku_line line;
	struct sudoku_row row;

	if (parser->muted)
		return false;
	if (!parser->trailing) {
		if (sudoku_read_directives(&scan, &settings))
			return false;
		sudoku_judge_line(&scan, &line);
	}
	if (parser->trailing || line.kind == LINE_PUZZLE)
		return find_puzzle(&scan, &line.run, parser->trailing) &&
		       sudoku_run_is_puzzle(&line.run);

	/* A directive would end the open list and grid. */
	if (scan.pos)
		return false;
	if (sudoku_list_takes(parser, &line))
		return sudoku_list_completes(parser, &line);
	row = make_row(parser, &line);
	return line.kind == LINE_ROW && !parser->list.count &&
	       sudoku_rows_would_complete(&parser->rows, &row);
}
