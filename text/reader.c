// SPDX-License-Identifier: GPL-2.0
/*
 * What the driver and sudokuctl see of the text reader. An ordinary line takes
 * the short path in plain.c, and any other goes through the stages in grammar/.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "compat/kernel.h"
#include "plain.h"
#include "reader.h"

void sudoku_reader_init(struct sudoku_reader *reader)
{
	memset(reader, 0, offsetof(struct sudoku_reader, grammar.decoder.chars.at));
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_init);

/* @to need not be initialised. */
void sudoku_reader_copy(struct sudoku_reader *to, const struct sudoku_reader *from)
{
	memcpy(to, from, offsetof(struct sudoku_reader, grammar.decoder.chars.at) +
			 from->grammar.decoder.chars.len);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_copy);

static void apply_settings(struct sudoku_item *item, const struct sudoku_settings *settings)
{
	item->only_answers = settings->only_answers;
	item->query.mode = settings->mode;
	item->query.list = settings->list;
	item->query.limit = settings->limit ?: SUDOKU_DEFAULT_LIMIT;
	if (settings->has_layout)
		item->layout = settings->layout;
}

/* The short path. Returns false, with nothing read, unless the next line is a plain puzzle. */
static bool read_plain_line(struct sudoku_grammar *g, struct sudoku_input *input,
			    struct sudoku_item *item)
{
	size_t len;

	if (!sudoku_grammar_is_clear(g))
		return false;
	len = sudoku_read_plain(input->next, input->end - input->next, &item->query.puzzle);
	if (!len)
		return false;

	input->next += len;
	item->kind = SUDOKU_ITEM_PUZZLE;
	item->line = sudoku_grammar_count_puzzle(g, &item->query.puzzle);
	item->layout = SUDOKU_LAYOUT_LINE;
	apply_settings(item, &g->chain.queue.settings);
	return true;
}

static bool take_queued(struct sudoku_grammar *g, struct sudoku_item *item)
{
	const struct sudoku_entry *entry = sudoku_queue_take(&g->chain.queue);

	if (entry) {
		item->kind = entry->found.bad ? SUDOKU_ITEM_INVALID : SUDOKU_ITEM_PUZZLE;
		item->line = entry->found.line;
		item->layout = entry->found.layout;
		if (entry->found.bad)
			sudoku_fault_explain(item->reason, &entry->found.fault);
		else
			item->query.puzzle = entry->found.grid;
		apply_settings(item, &entry->settings);
	} else if (g->counted) {
		g->counted = false;
		item->kind = SUDOKU_ITEM_COUNT;
		item->line = g->lines;
		apply_settings(item, &g->chain.queue.settings);
		return true;
	}
	return entry;
}

/**
 * sudoku_reader_next() - read up to the next item
 * @reader: the reader
 * @input: the bytes that follow those used so far; its start moves past what is used
 * @item: the result
 *
 * One line can give several items, so call again even if no bytes are left.
 *
 * Return: false if @input has no more items. Then all its bytes are used.
 */
bool sudoku_reader_next(struct sudoku_reader *reader, struct sudoku_input *input,
			struct sudoku_item *item)
{
	struct sudoku_grammar *g = &reader->grammar;

	while (!take_queued(g, item)) {
		if (g->line_ended) {
			sudoku_grammar_read_line(g);
		} else if (input->next < input->end) {
			if (read_plain_line(g, input, item))
				return true;
			sudoku_grammar_feed(g, &input->next, input->end);
		} else {
			if (input->then == SUDOKU_INPUT_PAUSES)
				sudoku_grammar_pause(g);
			else if (input->then == SUDOKU_INPUT_ENDS)
				sudoku_grammar_end(g, input->cut_off);
			if (!g->line_ended)
				return take_queued(g, item);
		}
	}
	return true;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_next);

/**
 * sudoku_reader_peek() - find an item that lacks no more than its newline
 * @reader: the reader, which does not change
 * @after: becomes the reader as it is after that item. To take the item, go on with this one.
 * @item: the result
 *
 * Return: whether there is an item.
 */
bool sudoku_reader_peek(const struct sudoku_reader *reader, struct sudoku_reader *after,
			struct sudoku_item *item)
{
	struct sudoku_input pause = { .then = SUDOKU_INPUT_PAUSES };

	if (sudoku_reader_is_idle(reader))
		return false;
	sudoku_reader_copy(after, reader);
	return sudoku_reader_next(after, &pause, item) ||
	       (sudoku_grammar_read_early(&after->grammar) && take_queued(&after->grammar, item));
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_peek);

/* If so, the end of the text would give no item. */
bool sudoku_reader_is_idle(const struct sudoku_reader *reader)
{
	const struct sudoku_grammar *g = &reader->grammar;

	return !g->decoder.chars.len && !g->line_ended && !g->list.count && !g->rows.count &&
	       g->chain.count == g->chain.told * SUDOKU_CELLS && !g->chain.queue.count &&
	       (g->chain.queue.answered || !g->saw_text);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_is_idle);
