// SPDX-License-Identifier: GPL-2.0
/* When a line is answered: at a read, and at the limit on its length. */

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

/* The log is what a read after the text must add. */
static const struct text_case read_cases[] = {
	TEXT_CASE("a puzzle", A, "1: " A_LINE),
	TEXT_CASE("with a directive", "@any " A, "1: " A " line any\n"),
	TEXT_CASE("with half a solution", A ",93465", "1: " A_LINE),
	TEXT_CASE("after a short grid", A13 B,
		  "1: invalid: 3 rows up to line 3, a puzzle has 9!\n4: " B_LINE),
	TEXT_CASE("nine rows", A19, "1: " A_ROWS),
	TEXT_CASE("eighteen rows", A19 B19, "1: " A_ROWS "10: " B_ROWS),
	TEXT_CASE("a ninth row", A18 A9, "1: " A_ROWS),
	TEXT_CASE("a ninth row of fields", CSV18 ",9,,7,,,,,3",
		  "1: " A1 A_MID "090700003 spaced\n"),
	TEXT_CASE("a ninth row between bars", CSV18 "||9||7||||||", "1: " A_SPACED),
	TEXT_CASE("nothing", "", ""),
	TEXT_CASE("a last field that is empty so far", CSV18 ",9,,7,,,,,", ""),
	TEXT_CASE("eight fields after a bar", CSV18 "||9||7||||3", ""),
	TEXT_CASE("80 cells", A_HEAD, ""),
	TEXT_CASE("82 cells", A "0", ""),
	TEXT_CASE("80 cells and a solution", A_HEAD "," S, ""),
	TEXT_CASE("a comment", "# " A, ""),
	TEXT_CASE("a bad directive", "@every " A, ""),
	TEXT_CASE("eight rows", A18, ""),
	TEXT_CASE("ten rows", A19 A1 "\n", ""),
	TEXT_CASE("an eighth row", A13 A46 A7 "\n" A8, ""),
	TEXT_CASE("part of a ninth row", A18 "0907", ""),
	TEXT_CASE("a directive and a ninth row", A18 "@any " A9, ""),
};

KUNIT_ARRAY_PARAM(read, read_cases, text_case_name);

static void a_read_ends_only_a_whole_puzzle(struct kunit *test)
{
	const struct text_case *c = test->param_value;
	struct feed *feed = test->priv;

	put(feed, c->text);
	KUNIT_ASSERT_STREQ(test, feed_published(feed), "");
	KUNIT_EXPECT_EQ(test, sudoku_splitter_has_question(&feed->splitter), !!*c->log);
	feed_read(feed);
	KUNIT_EXPECT_STREQ(test, feed_published(feed), c->log);
	KUNIT_EXPECT_FALSE(test, sudoku_splitter_has_question(&feed->splitter));
}

#define CHANGED	"invalid: its cells changed after a read answered them\n"

static void such_a_line_is_judged_again_at_its_newline(struct kunit *test)
{
	static const struct {
		const char *start, *rest, *log;
	} lines[] = {
		{ A, "", "1: " A_LINE "2: " B_LINE },
		{ A, "," S " hard", "1: " A_LINE "2: " B_LINE },
		{ "@end @any " A, "", "1: " A " line any\n2: " B " line any\n" },
		{ A, "0", "1: " A_LINE "1: " CHANGED "2: " B_LINE },
		{ A, " " B, "1: " A_LINE "1: " CHANGED "2: " B_LINE },
		{ S, "," A, "1: " S " line\n1: " CHANGED "2: " B_LINE },
		{ A18 A9, " # last", "1: " A_ROWS "10: " B_LINE },
		{ A18 A9, "1", "1: " A_ROWS "9: " CHANGED "10: " B_LINE },
	};
	struct feed *feed = test->priv;

	for (int i = 0; i < ARRAY_SIZE(lines); i++) {
		feed_init(feed);
		put(feed, lines[i].start);
		feed_read(feed);
		put(feed, lines[i].rest);
		feed_read(feed);
		put(feed, "\n" B "\n");
		KUNIT_EXPECT_STREQ(test, feed->log, lines[i].log);
	}
}

/* A caller that cannot store an answer just leaves out sudoku_splitter_done(). */
static void an_item_that_is_not_done_leaves_no_trace(struct kunit *test)
{
	static const char line[] = "57082" A_MID A9 "\n";
	struct sudoku_input input = { line, line + strlen(line) };
	struct feed *feed = test->priv;

	put(feed, "@any 9300");
	KUNIT_ASSERT_TRUE(test, sudoku_splitter_next(&feed->splitter, &input, &feed->item));
	KUNIT_EXPECT_PTR_EQ(test, input.next, (const u8 *)line);
	put(feed, "00000" A_MID A9 "\n");
	KUNIT_EXPECT_STREQ(test, feed->log, "1: 930000000" A_MID A9 " line any\n");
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
	KUNIT_EXPECT_STREQ(test, feed->log, "2: invalid: the line is too long, over 4096 bytes!\n");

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

static void an_endless_line_of_nuls_is_refused_once(struct kunit *test)
{
	static const char log[] = "1: invalid: a NUL, as in UTF-16 or binary data!\n";
	struct feed *feed = test->priv;

	put_many(feed, '\0', SUDOKU_LINE_MAX + 1);
	KUNIT_EXPECT_STREQ(test, feed->log, log);
	put_many(feed, '\0', 3 * SUDOKU_LINE_MAX);
	feed_close(feed);
	KUNIT_EXPECT_STREQ(test, feed->log, log);
}

/* A plain line has a shortcut. With a space after it, it takes the long way. */
static void check_shortcut(struct kunit *test, const char *line)
{
	struct feed *slow = kunit_kzalloc(test, sizeof(*slow), GFP_KERNEL);
	size_t len = strlen(line);
	char text[200];

	KUNIT_ASSERT_NOT_NULL(test, slow);
	for (unsigned int pos = 0; pos < len; pos++) {
		sprintf(text, "%s ", line);
		for (unsigned int byte = 0; byte < 256; byte++) {
			const char *log;
			size_t compared;

			text[pos] = byte;
			log = feed_all(test->priv, text, len, len, NULL);
			feed_all(slow, text, len + 1, len + 1, NULL);
			compared = strstr(log, "invalid") ? strlen("1: invalid") : FEED_LOG_MAX;
			KUNIT_ASSERT_EQ_MSG(test, strncmp(log, slow->log, compared), 0, "%s", log);
		}
		cond_resched();
	}
}

static void the_shortcut_agrees_with_the_grammar(struct kunit *test)
{
	check_shortcut(test, A);
	check_shortcut(test, A "," S);
}

static struct kunit_case splitter_cases[] = {
	KUNIT_CASE_PARAM(a_read_ends_only_a_whole_puzzle, read_gen_params),
	KUNIT_CASE(such_a_line_is_judged_again_at_its_newline),
	KUNIT_CASE(an_item_that_is_not_done_leaves_no_trace),
	KUNIT_CASE(a_long_line_is_refused_at_once),
	KUNIT_CASE(a_comment_may_hold_anything),
	KUNIT_CASE(an_endless_line_of_nuls_is_refused_once),
	KUNIT_CASE(the_shortcut_agrees_with_the_grammar),
	{}
};

static struct kunit_suite splitter_suite = {
	.name = "sudoku_splitter",
	.init = text_test_init,
	.test_cases = splitter_cases,
};

kunit_test_suite(splitter_suite);
