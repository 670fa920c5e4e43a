// SPDX-License-Identifier: GPL-2.0
/*
 * Bytes to puzzles. docs/device.md states the grammar; each stage of it has a
 * file in parse/:
 *
 *	bytes -> line -> words -> runs -> verdict -+-> puzzles         route.c
 *	     decode.c  word.c    run.c    line.c   +-> rows -> grid    rows.c
 *	                         field.c  damage.c +-> cells -> list   list.c
 *
 * The commonest lines take a shortcut past all that, in plain.c.
 *
 * This file drives them. Nothing is judged until its line has ended, so it does
 * not matter where the text is cut. The state has a fixed size, and each line is
 * scanned a fixed number of times, so no input can cost more than linear time.
 *
 * One newline can give several items: it may end a grid that lacks rows, and
 * hold puzzles itself. So the parser works in steps, each of which gives at most
 * one item and leaves what is still to do in the state.
 */
#include "text/parse/parse.h"
#include "compat/kernel.h"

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

/* Every puzzle leaves through here. */
static void finish_puzzle(struct sudoku_parser *parser, struct sudoku_item *item)
{
	const struct sudoku_settings *settings = &parser->settings;

	if (parser->solution_next && sudoku_solves(item->query.puzzle.cell, parser->last.cell))
		item->kind = SUDOKU_ITEM_NONE;
	else
		parser->last = item->query.puzzle;
	parser->solution_next = false;
	parser->answered = true;

	item->query.mode = settings->mode;
	item->query.list = settings->list;
	item->query.limit = settings->limit;
	if (settings->forced)
		item->layout = settings->layout;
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
			if (sudoku_refuse_line(parser, item))
				parser->event = SUDOKU_EVENT_NONE;
		} else if (sudoku_read_line(parser, item)) {
			parser->event = SUDOKU_EVENT_NONE;
			next_line(parser);
		}

		if (item->kind == SUDOKU_ITEM_PUZZLE)
			finish_puzzle(parser, item);
		else if (item->kind == SUDOKU_ITEM_INVALID)
			parser->answered = true;
	}
}

/* Is this the start of a line that no more than an open grid bears on? */
static bool can_take_shortcut(const struct sudoku_parser *parser)
{
	return parser->decoder.encoding == SUDOKU_UTF8 && !parser->decoder.bytes &&
	       !parser->decoder.after_cr && !parser->trailing && !parser->list.count;
}

static noinline_for_stack size_t take_plain_row(struct sudoku_parser *parser, const u8 *text,
						size_t len)
{
	struct sudoku_row row;
	size_t used = sudoku_read_plain_row(text, len, &row);

	if (used) {
		row.line = parser->number++;
		parser->saw_text = true;
		sudoku_rows_add(&parser->rows, &row);
	}
	return used;
}

/* Reads one whole line in place if it is of the plainest kind. Returns its length, or 0. */
static size_t take_shortcut(struct sudoku_parser *parser, const u8 *text, size_t len,
			    struct sudoku_item *item)
{
	size_t used = 0;

	if (!parser->rows.count && !parser->rows.skip && !parser->solution_next)
		used = sudoku_read_plain(text, len, &item->query.puzzle);
	if (!used)
		return take_plain_row(parser, text, len);

	item->kind = SUDOKU_ITEM_PUZZLE;
	item->line = parser->number++;
	item->layout = SUDOKU_LAYOUT_LINE;
	parser->in_brackets = false;
	finish_puzzle(parser, item);
	return used;
}

/* Reads at least one byte, and at most one line. */
static size_t advance(struct sudoku_parser *parser, const u8 *text, size_t len,
		      struct sudoku_item *item)
{
	size_t used = can_take_shortcut(parser) ? take_shortcut(parser, text, len, item) : 0;

	return used ?: sudoku_decode(parser, text, len);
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
			used += advance(parser, text + used, len - used, item);
			if (item->kind || !is_busy(parser))
				continue;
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
		else if (!sudoku_interrupt(parser))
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

/**
 * sudoku_parse_ready() - would a newline complete a puzzle?
 * @parser: the parser
 *
 * Return: whether sudoku_parse_early() has something to do.
 */
bool sudoku_parse_ready(const struct sudoku_parser *parser)
{
	if (is_busy(parser))
		return !parser->owed;
	if (!parser->decoder.len)
		return sudoku_rows_complete(&parser->rows);
	return sudoku_line_completes(parser);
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
		/* Unless the last call has left something to do. */
		if (!is_busy(parser)) {
			parser->early = parser->decoder.len;
			if (parser->early)
				parser->event = SUDOKU_EVENT_LINE;
			else
				parser->rows.closed = true;
		}
		work(parser, item);
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_parse_early);
