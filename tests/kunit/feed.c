// SPDX-License-Identifier: GPL-2.0
/* Feeding text to the reader as an open file does. It also builds in user space. */

#include <linux/kernel.h>

#include "feed.h"
#include "reference.h"

static __printf(2, 3) void note(struct feed *feed, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	feed->len += vscnprintf(feed->log + feed->len, sizeof(feed->log) - feed->len, fmt, args);
	va_end(args);
}

static void note_puzzle(struct feed *feed)
{
	static const char *const layouts[] = { "line", "rows", "spaced", "boxed" };
	const struct sudoku_query *query = &feed->item.query;
	char cells[SUDOKU_CELLS + 1] = {};

	for (int i = 0; i < SUDOKU_CELLS; i++)
		cells[i] = '0' + query->puzzle.cell[i];
	note(feed, "%llu: %s %s", feed->item.line, cells, layouts[feed->item.layout]);
	if (query->mode == SUDOKU_MODE_COUNT)
		note(feed, " %s=%llu", query->list ? "all" : "count", query->limit);
	else if (query->mode != SUDOKU_MODE_SMALLEST)
		note(feed, " %s", query->mode == SUDOKU_MODE_ANY ? "any" : "unique");
	note(feed, "\n");
}

static void note_item(struct feed *feed)
{
	const struct sudoku_item *item = &feed->item;

	if (item->step == SUDOKU_STEP_END_RUN && item->kind == SUDOKU_ITEM_INVALID)
		feed->len = feed->published;
	if (item->kind == SUDOKU_ITEM_PUZZLE)
		note_puzzle(feed);
	else if (item->kind == SUDOKU_ITEM_INVALID)
		note(feed, "%llu: invalid: %s%s\n", item->line, item->reason,
		     item->readable ? "!" : "");
	if (item->step != SUDOKU_STEP_ROW)
		feed->published = feed->len;
}

static void note_items(struct feed *feed, struct sudoku_input input)
{
	while (sudoku_splitter_next(&feed->splitter, &input, &feed->item)) {
		note_item(feed);
		sudoku_splitter_done(&feed->splitter, &input, &feed->item);
	}
}

/* Returns "" unless some of the log is published, and then the log. */
const char *feed_published(struct feed *feed)
{
	return feed->published ? feed->log : "";
}

void feed_init(struct feed *feed)
{
	feed->splitter = (struct sudoku_splitter){ .held = feed->held };
	feed->published = 0;
	feed->len = 0;
	feed->log[0] = '\0';
}

void feed_write(struct feed *feed, const void *text, size_t len)
{
	note_items(feed, (struct sudoku_input){ text, text + len });
}

/* What a read does on a channel. */
void feed_read(struct feed *feed)
{
	note_items(feed, (struct sudoku_input){ .then = SUDOKU_INPUT_ASKS });
}

void feed_close(struct feed *feed)
{
	note_items(feed, (struct sudoku_input){ .then = SUDOKU_INPUT_ENDS });
}

/* Reads a whole text in pieces of @most bytes, or with @seed of 1 to @most. */
const char *feed_all(struct feed *feed, const void *text, size_t len, size_t most, u64 *seed)
{
	size_t n;

	feed_init(feed);
	for (size_t done = 0; done < len; done += n) {
		n = min_t(size_t, len - done, seed ? 1 + random_below(seed, most) : most);
		feed_write(feed, text + done, n);
	}
	feed_close(feed);
	return feed->log;
}
