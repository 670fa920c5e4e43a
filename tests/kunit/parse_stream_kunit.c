// SPDX-License-Identifier: GPL-2.0
/* When the parser answers: at a read, at a limit, and after a copy. */

#include <linux/sched.h>

#include "parse_case.h"

static void put(struct feed *feed, const char *text)
{
	feed_write(feed, text, strlen(text));
}

static void put_many(struct feed *feed, char c, size_t count)
{
	while (count--)
		feed_write(feed, &c, 1);
}

#define EIGHTY_LINES	NINE("0\n0\n0\n0\n0\n0\n0\n0\n") "0\n0\n0\n0\n0\n0\n0\n0\n"

/* The log is what a read after the text must add. */
static const struct parse_case read_cases[] = {
	PARSE_CASE("a puzzle", A, "1: " A_LINE),
	PARSE_CASE("with a directive", "@any " A, "1: " A " line any\n"),
	PARSE_CASE("with half a solution", A ",93465", "1: " A_LINE),
	PARSE_CASE("two puzzles", A " " B, "1: " A_LINE "1: " B_LINE),
	PARSE_CASE("after a short grid", A13 B,
		   "1: invalid: the grid ends after 3 rows, a puzzle has 9\n4: " B_LINE),
	PARSE_CASE("a ninth row", A18 A9, "1: " A_ROWS),
	PARSE_CASE("a ninth row under a count", "#\n7\n4444\n" A18 A9, "4: " A_ROWS),
	PARSE_CASE("a grid that waits", "---------\n" DASH29, "1: " NO_ROW A_MID A9 " rows\n"),
	PARSE_CASE("an 81st line", EIGHTY_LINES "0", "1: " NINE(NO_ROW) " spaced\n"),
	PARSE_CASE("a closing bracket", "[" EIGHTY_LINES "0\n]", "1: " NINE(NO_ROW) " spaced\n"),
	PARSE_CASE("a ninth list", A18 "[0,\n9,\n0,\n7,\n0,\n0,\n0,\n0,\n0]", "1: " A_SPACED),
	PARSE_CASE("nothing", "", ""),
	PARSE_CASE("80 cells", A_HEAD, ""),
	PARSE_CASE("82 cells", A "0", ""),
	PARSE_CASE("80 cells and a solution", A_HEAD "," S, ""),
	PARSE_CASE("a comment", "# " A, ""),
	PARSE_CASE("a bad directive", "@every " A, ""),
	PARSE_CASE("eight rows", A18, ""),
	PARSE_CASE("an eighth row", A13 A46 A7 "\n" A8, ""),
	PARSE_CASE("part of a ninth row", A18 "0907", ""),
	PARSE_CASE("a directive and a ninth row", A18 "@any " A9, ""),
	PARSE_CASE("a header and eight rows", "1 2 3 4 5 6 7 8 9\n" SPACED29, ""),
	PARSE_CASE("an open bracket", "[" EIGHTY_LINES "0", ""),
};

KUNIT_ARRAY_PARAM(read, read_cases, parse_case_name);

static void a_read_ends_only_a_whole_puzzle(struct kunit *test)
{
	const struct parse_case *c = test->param_value;
	struct feed *feed = test->priv;

	put(feed, c->text);
	KUNIT_ASSERT_STREQ(test, feed->log, "");
	KUNIT_EXPECT_EQ(test, sudoku_parse_ready(&feed->parser), *c->log != '\0');
	feed_read(feed);
	KUNIT_EXPECT_STREQ(test, feed->log, c->log);
	KUNIT_EXPECT_FALSE(test, sudoku_parse_ready(&feed->parser));
}

static void the_rest_is_trailing_columns(struct kunit *test)
{
	struct feed *feed = test->priv;

	put(feed, A);
	feed_read(feed);
	put(feed, "123456789," S " @any");
	feed_read(feed);
	put(feed, "\n" B "\n");
	KUNIT_EXPECT_STREQ(test, feed->log, "1: " A_LINE "2: " B_LINE);
}

static void puzzles_and_reads_need_no_newline(struct kunit *test)
{
	struct feed *feed = test->priv;

	/* Together they are longer than a line may be. */
	for (int i = 0; i < 100; i++) {
		feed->len = 0;
		put(feed, i % 2 ? A : B);
		feed_read(feed);
		KUNIT_ASSERT_STREQ(test, feed->log, i % 2 ? "1: " A_LINE : "1: " B_LINE);
	}
}

static void a_newline_is_used_with_its_last_item(struct kunit *test)
{
	struct feed *feed = test->priv;
	struct sudoku_item *item = &feed->item;
	const u8 newline = '\n';

	put(feed, A13 A " " B);
	KUNIT_EXPECT_EQ(test, sudoku_parse(&feed->parser, &newline, 1, item), 0);
	KUNIT_EXPECT_EQ(test, item->kind, SUDOKU_ITEM_INVALID);
	KUNIT_EXPECT_EQ(test, sudoku_parse(&feed->parser, &newline, 1, item), 0);
	KUNIT_EXPECT_EQ(test, item->kind, SUDOKU_ITEM_PUZZLE);
	KUNIT_EXPECT_EQ(test, sudoku_parse(&feed->parser, &newline, 1, item), 1);
	KUNIT_EXPECT_EQ(test, item->kind, SUDOKU_ITEM_PUZZLE);
	KUNIT_EXPECT_FALSE(test, sudoku_parse_pending(&feed->parser));
}

static void a_long_line_is_refused_at_once(struct kunit *test)
{
	struct feed *feed = test->priv;

	put(feed, A);
	put_many(feed, ' ', SUDOKU_LINE_MAX - SUDOKU_CELLS);
	put(feed, "\r\n");
	put_many(feed, '1', SUDOKU_LINE_MAX);
	KUNIT_EXPECT_STREQ(test, feed->log, "1: " A_LINE);

	feed->len = 0;
	put(feed, "1");
	KUNIT_EXPECT_STREQ(test, feed->log, "2: invalid: the line is too long, over 4096 bytes\n");

	feed->len = 0;
	put_many(feed, '1', 3 * SUDOKU_LINE_MAX);
	put(feed, " " A "\n" B "\n");
	KUNIT_EXPECT_STREQ(test, feed->log, "3: " B_LINE);
}

static void a_comment_may_hold_anything(struct kunit *test)
{
	struct feed *feed = test->priv;

	put(feed, A13 " #");
	put_many(feed, 'c', 20 * SUDOKU_LINE_MAX);
	put(feed, "\n%\a\n" A46 A79);
	feed_close(feed);
	KUNIT_EXPECT_STREQ(test, feed->log, "1: " A_ROWS);
}

static void binary_data_is_refused_at_once_and_once(struct kunit *test)
{
	static const char log[] =
		"1: invalid: control character at column 1 (binary data, or UTF-16 with no BOM?)\n";
	struct feed *feed = test->priv;

	put_many(feed, '\0', 1);
	KUNIT_EXPECT_STREQ(test, feed->log, log);
	put_many(feed, '\0', 3 * SUDOKU_LINE_MAX);
	feed_close(feed);
	KUNIT_EXPECT_STREQ(test, feed->log, log);
}

static void a_copy_goes_on_alone(struct kunit *test)
{
	struct feed *copy = kunit_kzalloc(test, sizeof(*copy), GFP_KERNEL);
	struct feed *feed = test->priv;

	KUNIT_ASSERT_NOT_NULL(test, copy);
	feed_init(copy);
	put(feed, "@any\n" A18 "0907");
	sudoku_parser_copy(&copy->parser, &feed->parser);
	put(feed, "\nsomething else\n");
	put(copy, "00000\n");
	KUNIT_EXPECT_STREQ(test, copy->log, "2: " A " rows any\n");
}

/* Every byte in every place of the lines that have a shortcut, with and without it. */
static void shortcuts_agree_with_the_grammar(struct kunit *test)
{
	static const struct {
		const char *text;
		unsigned int from, to;
	} samples[] = {
		{ "\n" A "\r\n", 1, 1 + SUDOKU_CELLS + 2 },
		{ "\n1f," A "," S ",2.5\n", 1, 5 },
		{ "\n1f," A "," S ",2.5\n", 84, 95 },
		{ "\n1f," A "," S ",2.5\n", 160, 172 },
		{ "\n" A19, 1, 11 },
		{ "\n" SPACED1 SPACED29, 1, 19 },
	};
	struct feed *slow = kunit_kzalloc(test, sizeof(*slow), GFP_KERNEL);
	char text[200];

	KUNIT_ASSERT_NOT_NULL(test, slow);
	for (int i = 0; i < ARRAY_SIZE(samples); i++) {
		size_t len = strscpy(text, samples[i].text, sizeof(text));

		for (unsigned int pos = samples[i].from; pos < samples[i].to; pos++) {
			for (unsigned int byte = 0; byte < 256; byte++) {
				text[pos] = byte;
				KUNIT_ASSERT_STREQ(test, feed_all(test->priv, text, len, len, NULL),
						   feed_all(slow, text, len, 8, NULL));
			}
			text[pos] = samples[i].text[pos];
			cond_resched();
		}
	}
}

static struct kunit_case parse_stream_cases[] = {
	KUNIT_CASE_PARAM(a_read_ends_only_a_whole_puzzle, read_gen_params),
	KUNIT_CASE(the_rest_is_trailing_columns),
	KUNIT_CASE(puzzles_and_reads_need_no_newline),
	KUNIT_CASE(a_newline_is_used_with_its_last_item),
	KUNIT_CASE(a_long_line_is_refused_at_once),
	KUNIT_CASE(a_comment_may_hold_anything),
	KUNIT_CASE(binary_data_is_refused_at_once_and_once),
	KUNIT_CASE(a_copy_goes_on_alone),
	KUNIT_CASE(shortcuts_agree_with_the_grammar),
	{}
};

static struct kunit_suite parse_stream_suite = {
	.name = "sudoku_parse_stream",
	.init = parse_test_init,
	.test_cases = parse_stream_cases,
};

kunit_test_suite(parse_stream_suite);
