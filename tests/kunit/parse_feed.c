// SPDX-License-Identifier: GPL-2.0
/* Feeding text to the parser as an open file does. It also builds in user space. */

#include <linux/kernel.h>

#include "parse_feed.h"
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

/* Returns whether there was an item. */
static bool note_item(struct feed *feed)
{
	if (feed->item.kind == SUDOKU_ITEM_PUZZLE)
		note_puzzle(feed);
	else if (feed->item.kind == SUDOKU_ITEM_INVALID)
		note(feed, "%llu: invalid: %s\n", feed->item.line, feed->item.reason);
	else if (feed->item.kind == SUDOKU_ITEM_COUNT)
		note(feed, "%llu: count\n", feed->item.line);
	return feed->item.kind != SUDOKU_ITEM_NONE;
}

void feed_init(struct feed *feed)
{
	sudoku_parser_init(&feed->parser, feed->line);
	feed->len = 0;
	feed->log[0] = '\0';
}

void feed_write(struct feed *feed, const void *text, size_t len)
{
	for (size_t used = 0; used < len; note_item(feed))
		used += sudoku_parse(&feed->parser, (const u8 *)text + used, len - used,
				     &feed->item);
}

/* What a read does on a channel. */
void feed_read(struct feed *feed)
{
	do {
		sudoku_parse_early(&feed->parser, &feed->item);
	} while (note_item(feed));
}

void feed_close(struct feed *feed)
{
	if (!sudoku_parse_pending(&feed->parser))
		return;
	do {
		sudoku_parse_end(&feed->parser, &feed->item);
	} while (note_item(feed));
}

/* Parses a whole text in writes of @most bytes, or with @seed of 1 to @most. Returns the log. */
const char *feed_all(struct feed *feed, const void *text, size_t len, size_t most, u64 *seed)
{
	size_t n;

	feed_init(feed);
	for (size_t done = 0; done < len; done += n) {
		n = min_t(size_t, len - done, seed ? 1 + random_below(seed, most) : most);
		feed_write(feed, (const u8 *)text + done, n);
	}
	feed_close(feed);
	return feed->log;
}
