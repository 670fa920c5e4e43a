// SPDX-License-Identifier: GPL-2.0
/* When the reader answers: at a read, at a limit, and after a copy. */

#include <linux/sched.h>

#include "text_case.h"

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
static const struct text_case read_cases[] = {
	TEXT_CASE("a puzzle", A, "1: " A_LINE),
	TEXT_CASE("with a directive", "@any " A, "1: " A " line any\n"),
	TEXT_CASE("with half a solution", A ",93465", "1: " A_LINE),
	TEXT_CASE("two puzzles", A " " B, "1: " A_LINE "1: " B_LINE),
	TEXT_CASE("after a short grid", A13 B,
		  "1: invalid: the grid ends after 3 rows, a puzzle has 9\n4: " B_LINE),
	TEXT_CASE("a ninth row", A18 A9, "1: " A_ROWS),
	TEXT_CASE("a ninth row under a count", "#\n7\n4444\n" A18 A9, "4: " A_ROWS),
	TEXT_CASE("a ninth row of fields", CSV18 ",9,,7,,,,,3",
		  "1: " A1 A_MID "090700003 spaced\n"),
	TEXT_CASE("an 81st line", EIGHTY_LINES "0", "1: " NINE(NO_ROW) " spaced\n"),
	TEXT_CASE("a closing bracket", "[" EIGHTY_LINES "0\n]", "1: " NINE(NO_ROW) " spaced\n"),
	TEXT_CASE("a ninth list", A18 "[0,\n9,\n0,\n7,\n0,\n0,\n0,\n0,\n0]", "1: " A_SPACED),
	TEXT_CASE("nothing", "", ""),
	TEXT_CASE("a last field that is empty so far", CSV18 ",9,,7,,,,,", ""),
	TEXT_CASE("a blank first row that may be a rule",
		  "---------\n1--------\n2--------\n3--------\n4--------\n5--------\n"
		  "6--------\n7--------\n8--------\n", ""),
	TEXT_CASE("a count, perhaps, and 80 cells", "1\n" EIGHTY_LINES, ""),
	TEXT_CASE("80 cells", A_HEAD, ""),
	TEXT_CASE("82 cells", A "0", ""),
	TEXT_CASE("80 cells and a solution", A_HEAD "," S, ""),
	TEXT_CASE("a comment", "# " A, ""),
	TEXT_CASE("a bad directive", "@every " A, ""),
	TEXT_CASE("eight rows", A18, ""),
	TEXT_CASE("an eighth row", A13 A46 A7 "\n" A8, ""),
	TEXT_CASE("part of a ninth row", A18 "0907", ""),
	TEXT_CASE("a directive and a ninth row", A18 "@any " A9, ""),
	TEXT_CASE("a header and eight rows", "1 2 3 4 5 6 7 8 9\n" SPACED29, ""),
	TEXT_CASE("an open bracket", "[" EIGHTY_LINES "0", ""),
};

KUNIT_ARRAY_PARAM(read, read_cases, text_case_name);

static void a_read_ends_only_a_whole_puzzle(struct kunit *test)
{
	const struct text_case *c = test->param_value;
	struct feed *feed = test->priv;

	put(feed, c->text);
	KUNIT_ASSERT_STREQ(test, feed->log, "");
	feed_read(feed);
	KUNIT_EXPECT_STREQ(test, feed->log, c->log);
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

static void a_later_puzzle_on_the_line_still_counts(struct kunit *test)
{
	static const char *const lines[] = {
		A " " B "\n", A "," S "," B "\n", "[\"" A "\", \"#2\", \"" B "\"]\n",
	};
	struct feed *feed = test->priv;

	for (int i = 0; i < ARRAY_SIZE(lines); i++) {
		for (size_t cut = 0; lines[i][cut]; cut++) {
			feed_init(feed);
			feed_write(feed, lines[i], cut);
			feed_read(feed);
			put(feed, lines[i] + cut);
			KUNIT_ASSERT_STREQ(test, feed->log, "1: " A_LINE "1: " B_LINE);
		}
	}
}

/* Each write on a channel ends with a look at the line, which must not scan all of it. */
static void a_line_is_scanned_as_it_comes(struct kunit *test)
{
	static const char *const fillers[] = { "1", " ", "a", "0,", "# ", "@" };
	struct feed *feed = test->priv;
	const struct sudoku_reader *r = &feed->reader;

	for (int i = 0; i < ARRAY_SIZE(fillers); i++) {
		feed_init(feed);
		for (int n = 0; n < 1000; n++) {
			put(feed, fillers[i]);
			KUNIT_ASSERT_TRUE(test, r->decoder.chars.len - r->line.scan.pos < 32);
		}
	}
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
	sudoku_reader_copy(&copy->reader, &feed->reader);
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
		{ CSV19, 0, 30 },
		{ "| 9 3 . | . 5 7 | . 8 2 |\n+---+-----+\n" SPACED29, 0, 38 },
	};
	struct feed *slow = kunit_kzalloc(test, sizeof(*slow), GFP_KERNEL);
	char text[256];

	KUNIT_ASSERT_NOT_NULL(test, slow);
	for (int i = 0; i < ARRAY_SIZE(samples); i++) {
		size_t len = strscpy(text, samples[i].text, sizeof(text));

		for (unsigned int pos = samples[i].from; pos < samples[i].to; pos++) {
			for (unsigned int byte = 0; byte < 256; byte++) {
				text[pos] = byte;
				KUNIT_ASSERT_STREQ(test, feed_all(test->priv, text, len, len, NULL),
						   feed_all(slow, text, len, 1, NULL));
			}
			text[pos] = samples[i].text[pos];
			cond_resched();
		}
	}
}

static struct kunit_case reader_stream_cases[] = {
	KUNIT_CASE_PARAM(a_read_ends_only_a_whole_puzzle, read_gen_params),
	KUNIT_CASE(the_rest_is_trailing_columns),
	KUNIT_CASE(puzzles_and_reads_need_no_newline),
	KUNIT_CASE(a_later_puzzle_on_the_line_still_counts),
	KUNIT_CASE(a_line_is_scanned_as_it_comes),
	KUNIT_CASE(a_long_line_is_refused_at_once),
	KUNIT_CASE(a_comment_may_hold_anything),
	KUNIT_CASE(binary_data_is_refused_at_once_and_once),
	KUNIT_CASE(a_copy_goes_on_alone),
	KUNIT_CASE(shortcuts_agree_with_the_grammar),
	{}
};

static struct kunit_suite reader_stream_suite = {
	.name = "sudoku_reader_stream",
	.init = text_test_init,
	.test_cases = reader_stream_cases,
};

kunit_test_suite(reader_stream_suite);
