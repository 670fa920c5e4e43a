// SPDX-License-Identifier: GPL-2.0
/*
 * Bytes to puzzles. docs/device.md states the grammar; each stage of it has a
 * file in parse/:
 *
 *	bytes -> line -> words -> runs -> verdict -+-> puzzles on the line
 *	     decode.c  word.c    run.c    line.c   +-> rows -> grid   (rows.c)
 *	                        field.c            +-> cells -> list  (list.c)
 *
 * This file drives them. Nothing is judged until its line has ended, so it does
 * not matter where the text is cut. The state has a fixed size, and each line is
 * scanned a fixed number of times, so no input can cost more than linear time.
 *
 * One newline can give several items: it may end a grid that lacks rows, and
 * hold puzzles itself. So the parser works in steps, each of which gives at most
 * one item and leaves what is still to do in the state.
 */
#include "parse/parse.h"
#include "sudoku_compat.h"

/* The digits of a leading count. With nine, it is a row. */
#define COUNT_DIGITS_MAX	8

/**
 * sudoku_parser_init() - start on a new text
 * @parser: the parser
 * @line: %SUDOKU_LINE_MAX bytes that the parser keeps an unfinished line in
 */
void sudoku_parser_init(struct sudoku_parser *parser, u8 *line)
{
	memset(parser, 0, sizeof(*parser));
	parser->line = line;
	parser->number = 1;
	parser->settings.mode = SUDOKU_MODE_SMALLEST;
	parser->settings.limit = SUDOKU_DEFAULT_LIMIT;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parser_init);

/**
 * sudoku_parser_copy() - give one parser the state of another
 * @to: an initialised parser; it keeps its own buffer
 * @from: the other
 */
void sudoku_parser_copy(struct sudoku_parser *to, const struct sudoku_parser *from)
{
	u8 *line = to->line;

	*to = *from;
	to->line = line;
	memcpy(line, from->line, from->decoder.len);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parser_copy);

static struct sudoku_scan scan_line(const struct sudoku_parser *parser)
{
	return (struct sudoku_scan){ .text = parser->line, .len = parser->decoder.len };
}

/* Is this grid the last puzzle again, as its title has announced? */
static bool is_sequel(const struct sudoku_parser *parser, const struct sudoku_grid *grid)
{
	unsigned int i;

	for (i = 0; i < SUDOKU_CELLS; i++) {
		if (parser->last.cell[i] && parser->last.cell[i] != grid->cell[i])
			return false;
		if (!grid->cell[i] && parser->sequel == SUDOKU_SEQUEL_SOLUTION)
			return false;
	}
	return true;
}

/* Every puzzle leaves through here. */
static void finish_puzzle(struct sudoku_parser *parser, struct sudoku_item *item)
{
	const struct sudoku_settings *settings = &parser->settings;

	if (parser->sequel && parser->answered && is_sequel(parser, &item->query.puzzle))
		item->kind = SUDOKU_ITEM_NONE;
	else
		parser->last = item->query.puzzle;
	parser->sequel = SUDOKU_SEQUEL_NONE;
	parser->answered = true;

	item->query.mode = settings->mode;
	item->query.list = settings->list;
	item->query.limit = settings->limit;
	if (settings->forced)
		item->layout = settings->layout;
}

/* Ends the open list and grid. Returns whether there was one, to be answered first. */
static bool interrupt(struct sudoku_parser *parser)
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

/* Finds the next run that gets an answer. @after says that a puzzle came before it. */
static bool find_puzzle(struct sudoku_scan *scan, struct sudoku_run *run, bool after)
{
	while (sudoku_next_run(scan, run)) {
		if (after && run->first.comment)
			break;
		/* A solution, or a long column of something else. */
		if (after && (!run->last_blank || run->count > 2 * SUDOKU_CELLS))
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
	return !find_puzzle(scan, &run, true);
}

static bool is_count(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	/* A single digit may be the first of 81 cells. */
	return line->words == 1 && !line->strays && run->count == run->first.cells &&
	       !(run->classes & ~CLASS_DIGIT) && run->count > 1 &&
	       run->count <= COUNT_DIGITS_MAX && run->cell[0];
}

static bool is_row(const struct sudoku_parser *parser, const struct sudoku_line *line)
{
	if (line->kind == LINE_ROW)
		return true;
	return line->row_in_grid && (parser->rows.skip || (parser->rows.count < SUDOKU_DIGITS &&
							   sudoku_rows_begun(&parser->rows)));
}

static void add_row(struct sudoku_rows *rows, const struct sudoku_parser *parser,
		    const struct sudoku_line *line)
{
	struct sudoku_row row;

	sudoku_line_to_row(line, &row);
	row.line = parser->number;
	row.answered = parser->muted;
	sudoku_rows_add(rows, &row);
}

/* Passes the line to the list or the grid. Returns false if those must end first. */
static bool route_line(struct sudoku_parser *parser, const struct sudoku_line *line)
{
	if (line->kind == LINE_COMMENT)
		return true;
	if (line->kind == LINE_BLANK) {
		if (!parser->list.bracketed && parser->list.count % SUDOKU_DIGITS)
			parser->list.closed = true;
		sudoku_rows_blank_line(&parser->rows);
		return true;
	}
	if (!parser->muted && sudoku_list_takes(parser, line)) {
		sudoku_list_add(parser, line);
		return true;
	}
	if (line->kind == LINE_RULE)
		return true;
	if (!parser->list.count && is_row(parser, line)) {
		add_row(&parser->rows, parser, line);
		return true;
	}
	if (parser->list.count) {
		parser->list.closed = true;
		return false;
	}
	return !interrupt(parser);
}

enum progress { AGAIN, DONE, HAS_PUZZLE };

static noinline_for_stack enum progress read_text(struct sudoku_parser *parser,
						  const struct sudoku_scan *scan,
						  struct sudoku_item *item)
{
	struct sudoku_line line;
	bool count, taken;

	sudoku_judge_line(scan, &line);
	count = !parser->saw_text && !parser->answered && is_count(&line);
	line.doubtful |= count;
	taken = sudoku_list_takes(parser, &line) || is_row(parser, &line);
	if (!route_line(parser, &line))
		return AGAIN;

	if (line.kind != LINE_BLANK && line.kind != LINE_COMMENT)
		parser->saw_text = true;
	if (line.bracket)
		parser->in_brackets = sudoku_is_opening(line.bracket);
	if (line.named && parser->rows.count <= 1)
		parser->sequel = line.sequel;

	if (parser->muted)
		return DONE;
	if (count) {
		item->kind = SUDOKU_ITEM_COUNT;
		item->line = parser->number;
	} else if (line.kind == LINE_DAMAGED && !taken) {
		sudoku_reject_puzzle(item, parser->number, &line.fault);
	}
	return line.kind == LINE_PUZZLE ? HAS_PUZZLE : DONE;
}

/* Takes one step with a line that has ended. Returns whether that was the last. */
static bool read_line(struct sudoku_parser *parser, struct sudoku_item *item)
{
	struct sudoku_settings settings = parser->settings;
	struct sudoku_scan scan = scan_line(parser);
	enum progress progress;
	const char *error;

	if (parser->decoder.discard)
		return true;
	if (parser->resume || parser->trailing) {
		scan.pos = parser->resume;
		return parser->muted || read_puzzle(parser, &scan, item);
	}

	if (sudoku_has_directive(&scan) && !parser->muted) {
		if (interrupt(parser))
			return false;
		error = sudoku_read_directives(&scan, &settings);
		if (error) {
			sudoku_reject(item, parser->number, "%s", error);
			return true;
		}
		parser->settings = settings;
	}

	progress = read_text(parser, &scan, item);
	return progress == HAS_PUZZLE ? read_puzzle(parser, &scan, item) : progress == DONE;
}

static void next_line(struct sudoku_parser *parser)
{
	struct sudoku_decoder *dec = &parser->decoder;

	/* After an early end, the same line goes on. */
	parser->trailing = parser->early;
	parser->number += !parser->early;
	parser->early = false;
	parser->muted = false;
	parser->resume = 0;
	dec->discard = false;
	dec->bytes = 0;
	dec->len = 0;
	if (dec->encoding == SUDOKU_UTF8)
		dec->need = 0;
}

/* Rejects a line before its end. Returns false if earlier lines have answers due. */
static bool refuse_line(struct sudoku_parser *parser, struct sudoku_item *item)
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
	} else if (interrupt(parser)) {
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

static bool is_busy(const struct sudoku_parser *parser)
{
	return parser->event || parser->list.closed || sudoku_rows_due(&parser->rows);
}

/* Does what is left to do, oldest text first, until that gives an item. */
static void work(struct sudoku_parser *parser, struct sudoku_item *item)
{
	while (!item->kind && is_busy(parser)) {
		if (sudoku_rows_due(&parser->rows)) {
			sudoku_rows_take(&parser->rows, item);
		} else if (parser->list.closed) {
			sudoku_list_take(parser, item);
		} else if (parser->event != SUDOKU_EVENT_LINE) {
			if (refuse_line(parser, item))
				parser->event = SUDOKU_EVENT_NONE;
		} else if (read_line(parser, item)) {
			parser->event = SUDOKU_EVENT_NONE;
			next_line(parser);
		}

		if (item->kind == SUDOKU_ITEM_PUZZLE)
			finish_puzzle(parser, item);
		else if (item->kind == SUDOKU_ITEM_INVALID)
			parser->answered = true;
	}
}

/* Takes the shortcut, if nothing from earlier lines bears on this one. */
static size_t read_plain(struct sudoku_parser *parser, const u8 *text, size_t len,
			 struct sudoku_item *item)
{
	size_t used;

	if (parser->decoder.encoding != SUDOKU_UTF8 || parser->decoder.bytes ||
	    parser->trailing || parser->sequel || parser->list.count ||
	    parser->rows.count || parser->rows.skip)
		return 0;
	used = sudoku_read_plain(text, len, &item->query.puzzle);
	if (!used)
		return 0;

	item->kind = SUDOKU_ITEM_PUZZLE;
	item->line = parser->number++;
	item->layout = SUDOKU_LAYOUT_LINE;
	parser->decoder.after_cr = false;
	parser->in_brackets = false;
	finish_puzzle(parser, item);
	return used;
}

/**
 * sudoku_parse() - read text up to the next item
 * @parser: the parser
 * @text: the bytes that follow those used so far
 * @len: how many there are
 * @item: the result; its kind is %SUDOKU_ITEM_NONE if there is none
 *
 * A byte that gives rise to several items is used only with the last, so no item
 * ever waits behind bytes that were reported as used.
 *
 * Return: the bytes used: all @len of them if there is no item.
 */
size_t sudoku_parse(struct sudoku_parser *parser, const u8 *text, size_t len,
		    struct sudoku_item *item)
{
	size_t used = 0;

	item->kind = SUDOKU_ITEM_NONE;
	while (used < len && !item->kind) {
		if (!parser->owed) {
			used += read_plain(parser, text + used, len - used, item);
			if (item->kind)
				break;
			used += sudoku_decode(parser, text + used, len - used);
			if (!parser->event)
				break;
			parser->owed = true;
			parser->owed_byte = text[--used];
		}
		work(parser, item);
		if (!is_busy(parser)) {
			/* The caller may have gone on with other text. */
			used += text[used] == parser->owed_byte;
			parser->owed = false;
		}
	}
	return used;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parse);

/**
 * sudoku_parse_end() - end the input
 * @parser: the parser
 * @item: the result. Call again until there is none.
 */
void sudoku_parse_end(struct sudoku_parser *parser, struct sudoku_item *item)
{
	item->kind = SUDOKU_ITEM_NONE;
	for (work(parser, item); !item->kind; work(parser, item)) {
		if (parser->decoder.bytes)
			parser->event = SUDOKU_EVENT_LINE;
		else if (!interrupt(parser))
			break;
	}
	if (!item->kind && parser->saw_text && !parser->answered) {
		sudoku_reject(item, 1, "no puzzle found, expected 81 cells or nine rows of nine");
		parser->answered = true;
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parse_end);

/**
 * sudoku_parse_pending() - is there text that sudoku_parse_end() has yet to judge?
 * @parser: the parser
 *
 * Return: false if it would surely find no item.
 */
bool sudoku_parse_pending(const struct sudoku_parser *parser)
{
	return is_busy(parser) || parser->decoder.len || parser->list.count ||
	       parser->rows.count || (parser->saw_text && !parser->answered);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parse_pending);

/* Tries the line as the next row, on a copy of the grid. */
static noinline_for_stack bool completes_grid(const struct sudoku_parser *parser,
					      const struct sudoku_line *line)
{
	struct sudoku_rows rows = parser->rows;
	struct sudoku_item item;

	item.kind = SUDOKU_ITEM_NONE;
	add_row(&rows, parser, line);
	while (!item.kind && sudoku_rows_due(&rows))
		sudoku_rows_take(&rows, &item);
	return item.kind ? item.kind == SUDOKU_ITEM_PUZZLE : sudoku_rows_complete(&rows);
}

/**
 * sudoku_parse_ready() - would a newline complete a puzzle?
 * @parser: the parser
 *
 * Return: whether sudoku_parse_early() has something to do.
 */
bool sudoku_parse_ready(const struct sudoku_parser *parser)
{
	struct sudoku_settings settings = parser->settings;
	struct sudoku_scan scan = scan_line(parser);
	struct sudoku_line line;
	bool directive;

	if (is_busy(parser))
		return !parser->owed;
	if (!scan.len || parser->trailing) {
		if (!parser->muted && find_puzzle(&scan, &line.run, true))
			return sudoku_run_is_puzzle(&line.run);
		return sudoku_rows_complete(&parser->rows);
	}

	directive = sudoku_has_directive(&scan);
	if (parser->muted || sudoku_read_directives(&scan, &settings))
		return false;
	sudoku_judge_line(&scan, &line);
	if (line.kind == LINE_PUZZLE)
		return find_puzzle(&scan, &line.run, false) && sudoku_run_is_puzzle(&line.run);
	if (directive)
		return false;
	if (sudoku_list_takes(parser, &line))
		return sudoku_list_completes(parser, &line);
	return line.kind == LINE_ROW && !parser->list.count && completes_grid(parser, &line);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parse_ready);

/**
 * sudoku_parse_early() - end the line now, if a newline would complete a puzzle
 * @parser: the parser
 * @item: the result. Call again until there is none.
 *
 * The rest of the line then counts as trailing columns.
 */
void sudoku_parse_early(struct sudoku_parser *parser, struct sudoku_item *item)
{
	item->kind = SUDOKU_ITEM_NONE;
	while (!item->kind && sudoku_parse_ready(parser)) {
		if (is_busy(parser)) {
			/* The last call has left something to do. */
		} else if (parser->decoder.len && !(parser->trailing && parser->rows.count)) {
			parser->event = SUDOKU_EVENT_LINE;
			parser->early = true;
		} else {
			parser->rows.closed = true;
		}
		work(parser, item);
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parse_early);
