// SPDX-License-Identifier: GPL-2.0
/* Sheets, and the limits on them. tests/device/jobs_test.sh has who reads which. */

#include "holdings.h"

/* More than half a block, so that each takes one of its own. */
#define BIG	3000

static struct sudoku_sheet *create(struct kunit *test, kuid_t uid)
{
	struct sudoku_sheet *sheet = sudoku_sheet_create(&user_of(uid)->quota);

	KUNIT_ASSERT_NOT_NULL(test, sheet);
	return sheet;
}

static void append(struct kunit *test, struct sudoku_sheet *sheet, const char *text)
{
	KUNIT_ASSERT_EQ(test, sudoku_sheet_append(sheet, text, strlen(text)), 0);
}

/* A line of BIG bytes. */
static const char *big(struct kunit *test, char letter)
{
	char *line = zeroed(test, BIG + 1);

	memset(line, letter, BIG - 1);
	line[BIG - 1] = '\n';
	return line;
}

static const char *read_some(struct kunit *test, struct sudoku_sheet *sheet,
			     struct sudoku_cursor *cursor, size_t size)
{
	struct kvec buffer = { zeroed(test, size + 1), size };
	struct iov_iter to;
	ssize_t len;

	iov_iter_kvec(&to, READ, &buffer, 1, size);
	len = sudoku_sheet_read(sheet, cursor, &to);
	KUNIT_ASSERT_EQ(test, len, (ssize_t)strlen(buffer.iov_base));
	return buffer.iov_base;
}

static const char *read_all(struct kunit *test, struct sudoku_sheet *sheet)
{
	struct sudoku_cursor start = {};

	return read_some(test, sheet, &start, SZ_16K);
}

/* Returns how many blocks it took to reach a limit. */
static int fill(struct kunit *test, struct sudoku_sheet *sheet)
{
	const char *line = big(test, 'x');
	int blocks = 0, err;

	while (!(err = sudoku_sheet_append(sheet, line, BIG)))
		KUNIT_ASSERT_LE(test, ++blocks, 4 * BLOCKS_PER_MB);
	KUNIT_EXPECT_EQ(test, err, -ENOSPC);
	return blocks;
}

static void sheet_starts_empty(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE);

	KUNIT_EXPECT_TRUE(test, sudoku_sheet_is_empty(sheet));
	KUNIT_EXPECT_STREQ(test, read_all(test, sheet), "");
	KUNIT_EXPECT_EQ(test, blocks_held(), 0);
	sudoku_sheet_put(sheet);
}

static void each_reader_has_its_own_place(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE);
	struct sudoku_cursor one = {}, two = {};

	append(test, sheet, "first\n");
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &one, 100), "first\n");
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &two, 1), "f");
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &one, 100), "");
	append(test, sheet, "second\n");
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &one, 100), "second\n");
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &two, 100), "irst\nsecond\n");
	KUNIT_EXPECT_EQ(test, blocks_held(), 1);
	sudoku_sheet_put(sheet);
}

/* Single bytes fill a block to its very end, where an off-by-one would show. */
static void text_runs_on_across_blocks(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE);
	char *text = zeroed(test, 10001);

	for (int i = 0; i < 10000; i++) {
		text[i] = 'a' + i % 23;
		append(test, sheet, &text[i]);
	}
	KUNIT_EXPECT_STREQ(test, read_all(test, sheet), text);
	KUNIT_EXPECT_EQ(test, blocks_held(), 3);
	sudoku_sheet_put(sheet);
}

static void only_the_first_answer_loses_its_blank_line(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE);
	struct sudoku_cursor cursor = {};

	append(test, sheet, "\na\n");
	append(test, sheet, "\nb\n");
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &cursor, 100), "a\n\nb\n");
	sudoku_sheet_consume(sheet, &cursor);
	append(test, sheet, "\nc\n");
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &cursor, 100), "\nc\n");
	sudoku_sheet_put(sheet);
}

static void consuming_frees_only_what_was_read(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE);
	struct sudoku_cursor cursor = {};

	for (char letter = 'a'; letter <= 'c'; letter++)
		append(test, sheet, big(test, letter));
	sudoku_sheet_consume(sheet, &cursor);
	KUNIT_EXPECT_EQ(test, blocks_held(), 3);

	read_some(test, sheet, &cursor, 2 * BIG - 2);
	sudoku_sheet_consume(sheet, &cursor);
	KUNIT_EXPECT_EQ(test, blocks_held(), 2);

	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &cursor, 2), "b\n");
	sudoku_sheet_consume(sheet, &cursor);
	KUNIT_EXPECT_EQ(test, blocks_held(), 1);

	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &cursor, 2 * BIG), big(test, 'c'));
	sudoku_sheet_consume(sheet, &cursor);
	KUNIT_EXPECT_TRUE(test, sudoku_sheet_is_empty(sheet));
	sudoku_sheet_put(sheet);
}

static void a_short_draft_takes_no_block_of_its_own(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE), *draft = create(test, ALICE);

	append(test, sheet, "a\n");
	append(test, draft, "b\n");
	sudoku_sheet_move(sheet, draft);
	sudoku_sheet_put(draft);
	KUNIT_EXPECT_STREQ(test, read_all(test, sheet), "a\nb\n");
	KUNIT_EXPECT_EQ(test, blocks_held(), 1);
	sudoku_sheet_put(sheet);
}

static void a_long_draft_follows_where_a_reader_stopped(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE), *draft = create(test, ALICE);
	struct sudoku_cursor cursor = {};

	append(test, sheet, "a\n");
	read_some(test, sheet, &cursor, 100);
	append(test, draft, big(test, 'b'));
	append(test, draft, big(test, 'c'));
	sudoku_sheet_move(sheet, draft);
	sudoku_sheet_put(draft);
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &cursor, BIG), big(test, 'b'));
	KUNIT_EXPECT_STREQ(test, read_some(test, sheet, &cursor, 2 * BIG), big(test, 'c'));
	sudoku_sheet_put(sheet);
}

static struct kunit_case sheet_cases[] = {
	KUNIT_CASE(sheet_starts_empty),
	KUNIT_CASE(each_reader_has_its_own_place),
	KUNIT_CASE(text_runs_on_across_blocks),
	KUNIT_CASE(only_the_first_answer_loses_its_blank_line),
	KUNIT_CASE(consuming_frees_only_what_was_read),
	KUNIT_CASE(a_short_draft_takes_no_block_of_its_own),
	KUNIT_CASE(a_long_draft_follows_where_a_reader_stopped),
	{}
};

static struct kunit_suite sheet_suite = {
	.name = "sudoku_sheet",
	.init = holdings_init,
	.exit = holdings_exit,
	.test_cases = sheet_cases,
};

static void a_users_sheets_share_one_limit(struct kunit *test)
{
	struct sudoku_sheet *one = create(test, ALICE), *two = create(test, ALICE);
	struct sudoku_sheet *bobs = create(test, BOB);

	append(test, one, big(test, 'a'));
	KUNIT_EXPECT_EQ(test, fill(test, two), BLOCKS_PER_MB - 1);
	KUNIT_EXPECT_EQ(test, fill(test, one), 0);
	KUNIT_EXPECT_STREQ(test, read_all(test, one), big(test, 'a'));
	KUNIT_EXPECT_EQ(test, fill(test, bobs), BLOCKS_PER_MB);
	sudoku_sheet_put(one);
	KUNIT_EXPECT_EQ(test, fill(test, two), 1);
	sudoku_sheet_put(two);
	sudoku_sheet_put(bobs);
}

static void a_refusal_by_the_total_costs_the_user_nothing(struct kunit *test)
{
	struct sudoku_sheet *alices = create(test, ALICE), *bobs = create(test, BOB);

	sudoku_total_limit_mb = 1;
	KUNIT_EXPECT_EQ(test, fill(test, alices), BLOCKS_PER_MB);
	KUNIT_EXPECT_EQ(test, fill(test, bobs), 0);
	sudoku_total_limit_mb = 3;
	KUNIT_EXPECT_EQ(test, fill(test, bobs), BLOCKS_PER_MB);
	sudoku_sheet_put(alices);
	sudoku_sheet_put(bobs);
}

static void end_with(struct kunit *test, struct sudoku_sheet *sheet, const char *text)
{
	struct sudoku_block *slot = sudoku_slot_create();

	KUNIT_ASSERT_NOT_NULL(test, slot);
	sudoku_sheet_end_with(sheet, &slot, text, strlen(text));
	kfree(slot);
}

static void one_last_line_passes_the_limits(struct kunit *test)
{
	struct sudoku_sheet *hog = create(test, ALICE), *sheet = create(test, ALICE);

	fill(test, hog);
	end_with(test, sheet, "full\n");
	end_with(test, sheet, "still full\n");
	KUNIT_EXPECT_EQ(test, blocks_held(), BLOCKS_PER_MB);
	KUNIT_EXPECT_EQ(test, sudoku_sheet_append(sheet, "a\n", 2), -ENOSPC);
	sudoku_sheet_put(hog);
	append(test, sheet, "b\n");
	end_with(test, sheet, "again\n");
	KUNIT_EXPECT_STREQ(test, read_all(test, sheet), "full\nb\nagain\n");
	KUNIT_EXPECT_EQ(test, blocks_held(), 1);
	sudoku_sheet_put(sheet);
}

static void the_highest_limits_do_not_overflow(struct kunit *test)
{
	struct sudoku_sheet *sheet = create(test, ALICE);

	sudoku_user_limit_mb = UINT_MAX;
	sudoku_total_limit_mb = 1U << 24;	/* 2^32 blocks */
	append(test, sheet, "a\n");
	sudoku_sheet_put(sheet);
}

static struct kunit_case quota_cases[] = {
	KUNIT_CASE(a_users_sheets_share_one_limit),
	KUNIT_CASE(a_refusal_by_the_total_costs_the_user_nothing),
	KUNIT_CASE(one_last_line_passes_the_limits),
	KUNIT_CASE(the_highest_limits_do_not_overflow),
	{}
};

static struct kunit_suite quota_suite = {
	.name = "sudoku_quota",
	.init = holdings_init,
	.exit = holdings_exit,
	.test_cases = quota_cases,
};

kunit_test_suites(&sheet_suite, &quota_suite);
