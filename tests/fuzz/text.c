// SPDX-License-Identifier: GPL-2.0
/* Any bytes, through the reader. docs/fuzzing.md lists the oracles. */

#include "device/splitter.h"
#include "fuzz.h"

#define MAX_ITEMS	64

/* A reader, and the first items that it has found. */
struct reader {
	struct sudoku_splitter state;
	size_t count, published;
	struct sudoku_item last;
	struct sudoku_item item[MAX_ITEMS];
};

/* The held line has an allocation of its own, so that ASan guards both its ends. */
static struct reader *reader_new(void)
{
	struct reader *reader = malloc(sizeof(*reader));

	require(reader);
	reader->state = (struct sudoku_splitter){ .held = malloc(SUDOKU_LINE_MAX) };
	require(reader->state.held);
	reader->published = 0;
	reader->count = 0;
	reader->last.line = 0;
	return reader;
}

static void reader_free(struct reader *reader)
{
	free(reader->state.held);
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
	if (item->step == SUDOKU_STEP_END_RUN && item->kind == SUDOKU_ITEM_INVALID)
		reader->count = reader->published;
	if (item->kind != SUDOKU_ITEM_NONE) {
		check_item(item);
		require(item->line);
		reader->last = *item;
		if (reader->count < MAX_ITEMS)
			reader->item[reader->count] = *item;
		reader->count++;
	}
	/* Nothing may overtake staged answers. */
	require(item->step == SUDOKU_STEP_END_RUN || item->step == SUDOKU_STEP_ROW ||
		reader->count == reader->published + 1);
	if (item->step != SUDOKU_STEP_ROW)
		reader->published = reader->count;
}

/* Each item is asked for twice, as after a write that failed. */
static void feed(struct reader *reader, struct sudoku_input input)
{
	struct sudoku_item item;

	while (sudoku_splitter_next(&reader->state, &input, &item)) {
		require(sudoku_splitter_next(&reader->state, &input, &item));
		keep(reader, &item);
		sudoku_splitter_done(&reader->state, &input, &item);
	}
	require(input.next == input.end);
}

static void put(struct reader *reader, const void *text, size_t len)
{
	feed(reader, (struct sudoku_input){ text, (const u8 *)text + len });
}

static void read_early(struct reader *reader)
{
	feed(reader, (struct sudoku_input){ .then = SUDOKU_INPUT_ASKS });
	require(!sudoku_splitter_has_question(&reader->state));
}

static void end(struct reader *reader)
{
	feed(reader, (struct sudoku_input){ .then = SUDOKU_INPUT_ENDS });
	require(reader->published == reader->count);
}

static bool same_item(const struct sudoku_item *a, const struct sudoku_item *b)
{
	if (a->kind != b->kind || a->line != b->line)
		return false;
	if (a->kind != SUDOKU_ITEM_PUZZLE)
		return !strcmp(a->reason, b->reason);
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
		require(reader->item[i].line >= line);
		line = reader->item[i].line;
	}
}

static void check_cuts(const struct reader *whole, const u8 *data, size_t size, u32 most)
{
	struct reader *cut = reader_new();
	u64 seed = size;

	for (size_t done = 0, n; done < size; done += n) {
		n = min_t(size_t, size - done, 1 + random_below(&seed, most));
		put(cut, data + done, n);
	}
	end(cut);
	require(cut->count == whole->count && starts_with(whole, cut));
	reader_free(cut);
}

/* Writes, with a read after each. */
static void check_channel(const u8 *data, size_t size)
{
	struct reader *reader = reader_new();
	u64 seed = size;

	for (size_t done = 0, n; done < size; done += n) {
		n = min_t(size_t, size - done, 1 + random_below(&seed, 100));
		put(reader, data + done, n);
		read_early(reader);
	}
	end(reader);
	reader_free(reader);
}

/* Whatever came before, and whatever was read in between, the next puzzle is found. */
static void check_recovery(const u8 *data, size_t size)
{
	struct reader *reader = reader_new();
	struct sudoku_grid puzzle = { .cell = { 1, [40] = 2, [80] = 3 } };
	char next[SUDOKU_ANSWER_MAX];

	put(reader, data, size / 2);
	read_early(reader);
	put(reader, data + size / 2, size - size / 2);
	put(reader, "\n", 1);
	put(reader, next, sudoku_format_solution(next, &puzzle, SUDOKU_LAYOUT_LINE));

	require(reader->count && reader->last.kind == SUDOKU_ITEM_PUZZLE);
	require(same_grid(&reader->last.query.puzzle, &puzzle));
	require(reader->published == reader->count);
	reader_free(reader);
}

/* What the formatter writes, the reader reads back. */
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
	check_order(whole);
	check_cuts(whole, data, size, size % 2 ? 8 : 200);
	check_channel(data, size);
	check_recovery(data, size);
	if (whole->count && whole->item[0].kind == SUDOKU_ITEM_PUZZLE)
		check_round_trip(&whole->item[0]);
	reader_free(whole);
	return 0;
}
