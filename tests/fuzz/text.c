// SPDX-License-Identifier: GPL-2.0
/* Any bytes, through the parser. docs/fuzzing.md lists the oracles. */

#include "fuzz.h"
#include "text/format.h"

#define MAX_ITEMS	64

/* A parser, and the first items that it has found. */
struct reader {
	struct sudoku_parser parser;
	size_t count;
	struct sudoku_item last;
	struct sudoku_item item[MAX_ITEMS];
};

/* Each in an allocation of its own, so that ASan guards both ends. */
static struct reader *reader_new(void)
{
	struct reader *reader = malloc(sizeof(*reader));
	u8 *line = malloc(SUDOKU_LINE_MAX);

	require(reader && line);
	sudoku_parser_init(&reader->parser, line);
	reader->count = 0;
	reader->last.line = 0;
	return reader;
}

static void reader_free(struct reader *reader)
{
	free(reader->parser.line);
	free(reader);
}

static struct reader *reader_fork(const struct reader *reader)
{
	struct reader *copy = reader_new();

	sudoku_parser_copy(&copy->parser, &reader->parser);
	return copy;
}

static void check_item(const struct sudoku_item *item)
{
	if (item->kind == SUDOKU_ITEM_INVALID) {
		size_t len = strnlen(item->reason, sizeof(item->reason));

		require(len && len < sizeof(item->reason) - 1);
		while (len--)
			require(item->reason[len] >= ' ' && item->reason[len] <= '~');
	} else if (item->kind == SUDOKU_ITEM_PUZZLE) {
		require(item->query.limit && item->layout <= SUDOKU_LAYOUT_BOXED);
		for (int i = 0; i < SUDOKU_CELLS; i++)
			require(item->query.puzzle.cell[i] <= 9);
	}
}

/* Returns whether there is an item. */
static bool keep(struct reader *reader, const struct sudoku_item *item)
{
	if (!item->kind)
		return false;
	check_item(item);
	if (item->kind != SUDOKU_ITEM_COUNT) {
		require(item->line && item->line >= reader->last.line);
		reader->last = *item;
	}
	if (reader->count < MAX_ITEMS)
		reader->item[reader->count] = *item;
	reader->count++;
	return true;
}

static void put(struct reader *reader, const void *text, size_t len)
{
	struct sudoku_item item;

	for (size_t used = 0, n; used < len; used += n) {
		n = sudoku_parse(&reader->parser, (const u8 *)text + used, len - used, &item);
		require(keep(reader, &item) ? n <= len - used : n == len - used);
	}
}

static void end(struct reader *reader)
{
	struct sudoku_item item;
	bool pending;

	do {
		pending = sudoku_parse_pending(&reader->parser);
		sudoku_parse_end(&reader->parser, &item);
		require(pending || !item.kind);
	} while (keep(reader, &item));
}

static bool same_item(const struct sudoku_item *a, const struct sudoku_item *b)
{
	if (a->kind != b->kind || a->line != b->line)
		return false;
	if (a->kind != SUDOKU_ITEM_PUZZLE)
		return a->kind == SUDOKU_ITEM_COUNT || !strcmp(a->reason, b->reason);
	return same_grid(&a->query.puzzle, &b->query.puzzle) && a->layout == b->layout &&
	       a->query.mode == b->query.mode && a->query.list == b->query.list &&
	       a->query.limit == b->query.limit;
}

static bool starts_with(const struct reader *all, const struct reader *some)
{
	for (size_t i = 0; i < some->count && i < MAX_ITEMS; i++)
		if (i == all->count || !same_item(&all->item[i], &some->item[i]))
			return false;
	return true;
}

/* A read gives only what the end of the text would, and only if it said so. */
static void check_read(const struct reader *reader)
{
	struct reader *early = reader_fork(reader), *ended = reader_fork(reader);
	bool ready = sudoku_parse_ready(&reader->parser);
	struct sudoku_item item;

	do {
		sudoku_parse_early(&early->parser, &item);
	} while (keep(early, &item));
	require(!sudoku_parse_ready(&early->parser));
	require(ready || !early->count);

	end(ended);
	require(starts_with(ended, early));
	reader_free(early);
	reader_free(ended);
}

/* Short writes never take the shortcuts, so this also compares those with the grammar. */
static void check_cuts(const struct reader *whole, const u8 *data, size_t size, u32 most)
{
	struct reader *cut = reader_new();
	u64 seed = size;

	for (size_t done = 0, n; done < size; done += n) {
		n = min_t(size_t, size - done, 1 + random_below(&seed, most));
		put(cut, data + done, n);
		if (random_below(&seed, size) < n || done + n == size)
			check_read(cut);
	}
	end(cut);
	require(cut->count == whole->count && starts_with(whole, cut));
	reader_free(cut);
}

/* Whatever came before, and whatever was read in between, the next puzzle is found. */
static void check_recovery(const u8 *data, size_t size)
{
	struct reader *reader = reader_new();
	struct sudoku_grid puzzle = { .cell = { 1, [40] = 2, [80] = 3 } };
	char next[SUDOKU_ANSWER_MAX];
	struct sudoku_item item;

	put(reader, "\n", 1);	/* so that it is not UTF-16 */
	put(reader, data, size / 2);
	do {
		sudoku_parse_early(&reader->parser, &item);
	} while (keep(reader, &item));
	put(reader, data + size / 2, size - size / 2);
	put(reader, "\n", 1);
	put(reader, next, sudoku_format_solution(next, &puzzle, SUDOKU_LAYOUT_LINE));

	require(reader->count && reader->last.kind == SUDOKU_ITEM_PUZZLE);
	require(same_grid(&reader->last.query.puzzle, &puzzle));
	require(!sudoku_parse_pending(&reader->parser));
	reader_free(reader);
}

/* What the formatter writes, the parser reads back. */
static void check_round_trip(const struct sudoku_item *item)
{
	struct reader *reader = reader_new();
	char *text = malloc(SUDOKU_ANSWER_MAX);

	require(text);
	put(reader, text, sudoku_format_solution(text, &item->query.puzzle, item->layout));
	end(reader);
	require(reader->count == 1 && reader->last.kind == SUDOKU_ITEM_PUZZLE);
	require(same_grid(&reader->last.query.puzzle, &item->query.puzzle));
	free(text);
	reader_free(reader);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct reader *whole = reader_new();

	put(whole, data, size);
	end(whole);
	check_cuts(whole, data, size, size % 2 ? 8 : 200);
	check_recovery(data, size);
	if (whole->count && whole->item[0].kind == SUDOKU_ITEM_PUZZLE)
		check_round_trip(&whole->item[0]);
	reader_free(whole);
	return 0;
}
