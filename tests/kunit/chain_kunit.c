// SPDX-License-Identifier: GPL-2.0
/* Grids that abut, of which one has a line too few or too many. */

#include <linux/sched.h>

#include "reference.h"
#include "text_case.h"

#define GRIDS_MAX	(2 * SUDOKU_CHAIN_GRIDS)
#define ROUNDS		40

static const struct shape {
	const char *name;
	int unit;		/* the cells on a line */
	bool bands;		/* a rule stands between them */
	int grids, givens;
	int alone;		/* in so many rounds at least, no neighbour is refused too */
} shapes[] = {
	{ "rows", 9, false, 4, 17, ROUNDS / 3 },
	{ "rows, more than are held", 9, false, GRIDS_MAX, 30, ROUNDS * 2 / 3 },
	/* Most of these do not clash when shifted. */
	{ "sparse rows", 9, false, 30, 8 },
	{ "sparse rows, more than are held", 9, false, GRIDS_MAX, 10 },
	{ "rows in bands", 9, true, 4, 24, ROUNDS / 3 },
	{ "a cell a line", 1, false, 4, 17, ROUNDS / 3 },
	{ "a cell a line, more than are held", 1, false, GRIDS_MAX, 30, ROUNDS * 2 / 3 },
};

static void shape_name(const struct shape *shape, char *description)
{
	strscpy(description, shape->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(shape, shapes, shape_name);

struct file_of_grids {
	struct sudoku_grid grid[GRIDS_MAX];
	u64 line[GRIDS_MAX];
	size_t len;
	u8 text[GRIDS_MAX * 2 * SUDOKU_CELLS];
};

static void make_grids(struct file_of_grids *f, const struct shape *shape, u64 *seed)
{
	for (int g = 0; g < shape->grids; g++)
		random_puzzle(seed, &f->grid[g], shape->givens);
	cond_resched();
}

static void mistype(struct sudoku_grid *grid, u64 *seed)
{
	struct sudoku_grid before = *grid;

	while (grid_is_consistent(grid)) {
		*grid = before;
		grid->cell[random_below(seed, SUDOKU_CELLS)] = 1 + random_below(seed, 9);
	}
}

/* Leaves out line @lost of grid @damaged. */
static void write_grids(struct file_of_grids *f, const struct shape *shape, int damaged, int lost)
{
	u64 line = 1;

	f->len = 0;
	for (int g = 0; g < shape->grids; g++) {
		f->line[g] = line;
		for (int i = 0; i < SUDOKU_CELLS / shape->unit; i++) {
			if (shape->bands && (i == 3 || i == 6)) {
				f->text[f->len++] = '=';
				f->text[f->len++] = '\n';
				line++;
			}
			if (g == damaged && i == lost)
				continue;
			for (int cell = i * shape->unit; cell < (i + 1) * shape->unit; cell++)
				f->text[f->len++] = '0' + f->grid[g].cell[cell];
			f->text[f->len++] = '\n';
			line++;
		}
	}
}

/* Each grid is read as it was written, or refused. Returns how many were refused. */
static int check_answers(struct kunit *test, const struct file_of_grids *f, int grids, int damaged)
{
	struct sudoku_input input = { f->text, f->text + f->len, SUDOKU_INPUT_ENDS };
	struct feed *feed = test->priv;
	struct sudoku_item *item = &feed->item;
	int refused = 0;

	feed_init(feed);
	for (int g = 0; g < grids; g++) {
		KUNIT_ASSERT_TRUE(test, sudoku_reader_next(&feed->reader, &input, item));
		if (item->kind == SUDOKU_ITEM_INVALID) {
			refused++;
			continue;
		}
		KUNIT_ASSERT_TRUE(test, g != damaged);
		KUNIT_ASSERT_TRUE(test, same_grid(&item->query.puzzle, &f->grid[g]));
		KUNIT_ASSERT_EQ(test, item->line, f->line[g]);
	}
	KUNIT_EXPECT_FALSE(test, sudoku_reader_next(&feed->reader, &input, item));
	return refused;
}

static void no_grid_is_read_that_nobody_wrote(struct kunit *test)
{
	struct file_of_grids *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	const struct shape *shape = test->param_value;
	int alone = 0;
	u64 seed = 1;

	KUNIT_ASSERT_NOT_NULL(test, f);
	for (int round = 0; round < ROUNDS; round++) {
		int damaged = random_below(&seed, shape->grids);
		int lost = random_below(&seed, SUDOKU_CELLS / shape->unit);

		make_grids(f, shape, &seed);
		write_grids(f, shape, damaged, lost);
		alone += check_answers(test, f, shape->grids, damaged) == 1;
	}
	KUNIT_EXPECT_GE(test, alone, shape->alone);
}

static void a_digit_twice_in_a_row_misleads_no_realignment(struct kunit *test)
{
	static const struct shape rows = { .unit = 9, .grids = 4, .givens = 17 };
	struct file_of_grids *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	u64 seed = 5;

	KUNIT_ASSERT_NOT_NULL(test, f);
	for (int round = 0; round < ROUNDS; round++) {
		int damaged = random_below(&seed, rows.grids);
		u8 *row = f->grid[round % rows.grids].cell + 9 * random_below(&seed, 9);

		make_grids(f, &rows, &seed);
		row[0] = 5;
		row[8] = 5;
		write_grids(f, &rows, damaged, round % 9);
		check_answers(test, f, rows.grids, damaged);
	}
}

static void whole_grids_are_all_read_even_if_some_clash(struct kunit *test)
{
	struct file_of_grids *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	const struct shape *shape = test->param_value;
	u64 seed = 2;

	KUNIT_ASSERT_NOT_NULL(test, f);
	for (int round = 0; round < ROUNDS; round++) {
		make_grids(f, shape, &seed);
		for (int typos = round % 4; typos; typos--)
			mistype(&f->grid[random_below(&seed, shape->grids)], &seed);
		write_grids(f, shape, -1, 0);
		KUNIT_EXPECT_EQ(test, check_answers(test, f, shape->grids, -1), 0);
	}
}

/* Takes the next item as a channel's read() would, if the last write left any. */
static bool read_item(struct feed *feed, struct sudoku_input *written)
{
	if (sudoku_reader_next(&feed->reader, written, &feed->item))
		return true;
	if (!sudoku_reader_peek(&feed->reader, &feed->after, &feed->item))
		return false;
	sudoku_reader_copy(&feed->reader, &feed->after);
	return true;
}

static void a_clash_delays_no_answer_on_a_channel(struct kunit *test)
{
	static const struct shape sparse = { .unit = 9, .grids = GRIDS_MAX, .givens = 10 };
	struct file_of_grids *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	struct feed *feed = test->priv;
	u64 seed = 3;

	KUNIT_ASSERT_NOT_NULL(test, f);
	make_grids(f, &sparse, &seed);
	for (int g = 0; g < sparse.grids; g += 5)
		mistype(&f->grid[g], &seed);
	write_grids(f, &sparse, -1, 0);
	for (size_t g = 0, len = f->len / sparse.grids; g < sparse.grids; g++) {
		struct sudoku_input input = {
			f->text + g * len, f->text + (g + 1) * len, SUDOKU_INPUT_PAUSES,
		};

		KUNIT_ASSERT_TRUE(test, read_item(feed, &input));
		KUNIT_ASSERT_TRUE(test, same_grid(&feed->item.query.puzzle, &f->grid[g]));
		KUNIT_ASSERT_FALSE(test, read_item(feed, &input));
	}
}

/* Did somebody write this grid, or will it at least get no solution? */
static bool is_harmless(const struct file_of_grids *f, int grids, const struct sudoku_grid *grid)
{
	for (int g = 0; g < grids; g++)
		if (same_grid(grid, &f->grid[g]))
			return true;
	return !grid_is_consistent(grid);
}

/* Writes a line at a time. Returns whether a false grid was read, which a fault must follow. */
static bool check_warning(struct kunit *test, const struct file_of_grids *f, int grids)
{
	struct sudoku_input input = { f->text, f->text };
	struct feed *feed = test->priv;
	struct sudoku_item *item = &feed->item;
	bool misread = false, warned = false;

	feed_init(feed);
	while (input.then != SUDOKU_INPUT_ENDS) {
		const u8 *newline = memchr(input.end, '\n', f->text + f->len - input.end);

		input.end = newline ? newline + 1 : input.end;
		input.then = newline ? SUDOKU_INPUT_PAUSES : SUDOKU_INPUT_ENDS;
		while (sudoku_reader_next(&feed->reader, &input, item)) {
			if (item->kind == SUDOKU_ITEM_PUZZLE)
				misread |= !is_harmless(f, grids, &item->query.puzzle);
			else if (item->kind == SUDOKU_ITEM_INVALID)
				warned |= misread && strstr(item->reason, "a line too few");
		}
	}
	KUNIT_EXPECT_EQ(test, warned, misread);
	return misread;
}

static void a_writer_of_single_lines_is_warned_of_a_false_grid(struct kunit *test)
{
	static const struct shape sparse = { .unit = 9, .grids = GRIDS_MAX, .givens = 17 };
	struct file_of_grids *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	int misread = 0;
	u64 seed = 4;

	KUNIT_ASSERT_NOT_NULL(test, f);
	for (int round = 0; round < ROUNDS; round++) {
		make_grids(f, &sparse, &seed);
		write_grids(f, &sparse, random_below(&seed, sparse.grids), round % 9);
		misread += check_warning(test, f, sparse.grids);
	}
	KUNIT_EXPECT_GT(test, misread, 0);
}

#define ENDS(rows)	"invalid: the grid ends after " rows " rows, a puzzle has 9\n"
#define EMPTY8		"000000000\n000000000\n000000000\n000000000\n" \
			"000000000\n000000000\n000000000\n000000000\n"
#define ABUT		"invalid: ambiguous: grids abut from line 1 on, " \
			"and one has a line too few or too many\n"

static const struct text_case cases[] = {
	TEXT_CASE("the first lost a row", A29 B19 A19, "1: " ENDS("8") "9: " B_ROWS "18: " A_ROWS),
	TEXT_CASE("the last was cut short", B19 A13, "1: " B_ROWS "10: " ENDS("3")),
	TEXT_CASE("a row twice", A13 A3 "\n" A46 A79 B19, "1: " ENDS("10") "11: " B_ROWS),
	TEXT_CASE("a cell too many", NINE(NINE("0\n")) "7\n",
		  "1: invalid: 82 cells, a puzzle has 81\n"),
	TEXT_CASE("a clash in a row, and a stub", "550000000\n" EMPTY8 A13,
		  "1: 550000000" NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW " rows\n"
		  "10: " ENDS("3")),
	TEXT_CASE("either lost it", EMPTY8 EMPTY8 NO_ROW "\n", "1: " ABUT "10: " ABUT),
};

KUNIT_ARRAY_PARAM(case, cases, text_case_name);

static void answers_in_one_write(struct kunit *test)
{
	const struct text_case *c = test->param_value;
	struct feed *feed = test->priv;

	feed_write(feed, c->text, c->len);
	feed_close(feed);
	KUNIT_EXPECT_STREQ(test, feed->log, c->log);
}

/* The first nine rows have been handed on by the time that the loss shows. Here they clash. */
static void a_writer_of_single_bytes_gets_back_in_step(struct kunit *test)
{
	static const char text[] = A29 B19 A19;
	u64 seed = 1;

	KUNIT_EXPECT_STREQ(test, feed_all(test->priv, text, sizeof(text) - 1, 1, &seed),
			   "1: " A_MID A9 "145806009 rows\n9: " B_ROWS "18: " A_ROWS);
}

static struct kunit_case chain_cases[] = {
	KUNIT_CASE_PARAM(no_grid_is_read_that_nobody_wrote, shape_gen_params),
	KUNIT_CASE(a_digit_twice_in_a_row_misleads_no_realignment),
	KUNIT_CASE_PARAM(whole_grids_are_all_read_even_if_some_clash, shape_gen_params),
	KUNIT_CASE(a_clash_delays_no_answer_on_a_channel),
	KUNIT_CASE(a_writer_of_single_lines_is_warned_of_a_false_grid),
	KUNIT_CASE_PARAM(answers_in_one_write, case_gen_params),
	KUNIT_CASE(a_writer_of_single_bytes_gets_back_in_step),
	{}
};

static struct kunit_suite chain_suite = {
	.name = "sudoku_reader_chain",
	.init = text_test_init,
	.test_cases = chain_cases,
};

kunit_test_suite(chain_suite);
