// SPDX-License-Identifier: GPL-2.0
/* Any bytes, through the reader. docs/fuzzing.md lists the oracles. */

#include "fuzz.h"
#include "text/format.h"
#include "text/reader.h"

#define MAX_ITEMS	64

/* A reader, and the first items that it has found. */
struct reader {
	struct sudoku_reader *state;
	size_t count;
	struct sudoku_item last;
	struct sudoku_item item[MAX_ITEMS];
};

/* The state has an allocation of its own, so that ASan guards both its ends. */
static struct reader *reader_new(void)
{
	struct reader *reader = malloc(sizeof(*reader));

	require(reader);
	reader->state = malloc(sizeof(*reader->state));
	require(reader->state);
	sudoku_reader_init(reader->state);
	reader->count = 0;
	reader->last.line = 0;
	return reader;
}

static void reader_free(struct reader *reader)
{
	free(reader->state);
	free(reader);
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

static void keep(struct reader *reader, const struct sudoku_item *item)
{
	check_item(item);
	if (item->kind != SUDOKU_ITEM_COUNT) {
		require(item->line);
		reader->last = *item;
	}
	if (reader->count < MAX_ITEMS)
		reader->item[reader->count] = *item;
	reader->count++;
}

static void feed(struct reader *reader, struct sudoku_input input)
{
	struct sudoku_item item;

	while (sudoku_reader_next(reader->state, &input, &item))
		keep(reader, &item);
	require(input.next == input.end);
}

static void put(struct reader *reader, const void *text, size_t len)
{
	feed(reader, (struct sudoku_input){ text, (const u8 *)text + len });
}

static void read_early(struct reader *reader)
{
	static struct sudoku_reader after;
	struct sudoku_item item;

	while (sudoku_reader_peek(reader->state, &after, &item)) {
		keep(reader, &item);
		sudoku_reader_copy(reader->state, &after);
	}
}

static void end(struct reader *reader, const char *cut_off)
{
	bool idle = sudoku_reader_is_idle(reader->state);
	size_t count = reader->count;

	feed(reader, (struct sudoku_input){ .then = SUDOKU_INPUT_ENDS, .cut_off = cut_off });
	require(!idle || reader->count == count);
	require(sudoku_reader_is_idle(reader->state));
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

static void check_order(const struct reader *reader)
{
	u64 line = 0;

	for (size_t i = 0; i < reader->count && i < MAX_ITEMS; i++) {
		if (reader->item[i].kind == SUDOKU_ITEM_COUNT)
			continue;
		require(reader->item[i].line >= line);
		line = reader->item[i].line;
	}
}

/* Short writes never take the shortcuts, so this also compares those with the grammar. */
static void check_cuts(const struct reader *whole, const u8 *data, size_t size, u32 most)
{
	struct reader *cut = reader_new();
	u64 seed = size;

	for (size_t done = 0, n; done < size; done += n) {
		n = min_t(size_t, size - done, 1 + random_below(&seed, most));
		put(cut, data + done, n);
	}
	end(cut, NULL);
	require(cut->count == whole->count && starts_with(whole, cut));
	reader_free(cut);
}

/* Writes that pause and reads between them, to a text that may then be cut off. */
static void check_channel(const u8 *data, size_t size)
{
	struct reader *reader = reader_new();
	u64 seed = size;

	for (size_t done = 0, n; done < size; done += n) {
		n = min_t(size_t, size - done, 1 + random_below(&seed, 100));
		feed(reader,
		     (struct sudoku_input){ data + done, data + done + n, SUDOKU_INPUT_PAUSES });
		read_early(reader);
	}
	end(reader, size % 2 ? "cut off" : NULL);
	reader_free(reader);
}

/* Whatever came before, and whatever was read in between, the next puzzle is found. */
static void check_recovery(const u8 *data, size_t size)
{
	struct reader *reader = reader_new();
	struct sudoku_grid puzzle = { .cell = { 1, [40] = 2, [80] = 3 } };
	char next[SUDOKU_ANSWER_MAX];

	put(reader, "\n", 1);	/* so that it is not UTF-16 */
	put(reader, data, size / 2);
	read_early(reader);
	put(reader, data + size / 2, size - size / 2);
	put(reader, "\n", 1);
	put(reader, next, sudoku_format_solution(next, &puzzle, SUDOKU_LAYOUT_LINE));

	require(reader->count && reader->last.kind == SUDOKU_ITEM_PUZZLE);
	require(same_grid(&reader->last.query.puzzle, &puzzle));
	require(sudoku_reader_is_idle(reader->state));
	reader_free(reader);
}

/* What the formatter writes, the reader reads back. */
static void check_round_trip(const struct sudoku_item *item)
{
	struct reader *reader = reader_new();
	char *text = malloc(SUDOKU_ANSWER_MAX);

	require(text);
	put(reader, text, sudoku_format_solution(text, &item->query.puzzle, item->layout));
	end(reader, NULL);
	require(reader->count == 1 && reader->last.kind == SUDOKU_ITEM_PUZZLE);
	require(same_grid(&reader->last.query.puzzle, &item->query.puzzle));
	free(text);
	reader_free(reader);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct reader *whole = reader_new();

	put(whole, data, size);
	end(whole, NULL);
	check_order(whole);
	check_cuts(whole, data, size, size % 2 ? 8 : 200);
	check_channel(data, size);
	check_recovery(data, size);
	if (whole->count && whole->item[0].kind == SUDOKU_ITEM_PUZZLE)
		check_round_trip(&whole->item[0]);
	reader_free(whole);
	return 0;
}
