// SPDX-License-Identifier: GPL-2.0
/*
 * An open file, without the file: iterators over kernel memory stand in for
 * the user's buffers. A signal that stays pending stops a write at every point
 * where it can stop, which no test from user space can arrange.
 */

#include "device/stream.h"
#include "holdings.h"

#define PUZZLE	"5...16...1...4.6..7..82....85..3.2...6.........4..516.....6...4..7...38.4......7."
#define ANSWER	"549316728182547639736829451851634297963172845274985163325768914697451382418293576\n"
#define CLASH	"55..............................................................................."
#define EMPTY	"................................................................................."
#define UNSOLVABLE \
	"12345678.........9..............................................................."

/* Each kind of item, with searches of many slices and a list of two blocks. */
#define MEDLEY	"# a comment\n" PUZZLE "\r\n@nonsense\n"			\
		"123456789\n4567891..\n" PUZZLE "\n"				\
		"@count=3000 " EMPTY "\n@all=70 " EMPTY "\n"			\
		"@unique " EMPTY "\n@smallest @format=rows " PUZZLE "\n" EMPTY "\n"	\
		"@count=2\n" GRID "@all=60\n" GRID GRID "@count=500\n" GRID GRID "1.......2\n\n"

#define EIGHT_EMPTY_ROWS	"000000000\n000000000\n000000000\n000000000\n" \
			"000000000\n000000000\n000000000\n000000000\n"

#define GRID		"100000000\n" EIGHT_EMPTY_ROWS
#define THE_LIMIT	"the limit on held answers (user_limit_mb or total_limit_mb)"

#define TEXT_MAX	SZ_32K

static struct sudoku_stream *open(struct kunit *test, enum sudoku_role role)
{
	struct sudoku_stream *stream = sudoku_stream_open(ALICE, role);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, stream);
	return stream;
}

static ssize_t write_bytes(struct kunit *test, struct sudoku_stream *stream,
			   const char *text, size_t len)
{
	struct kvec buffer = { (void *)text, len };
	struct iov_iter from;
	ssize_t ret;

	iov_iter_kvec(&from, WRITE, &buffer, 1, len);
	ret = sudoku_stream_write(stream, &from);
	if (ret >= 0)
		KUNIT_EXPECT_EQ(test, iov_iter_count(&from), len - ret);
	return ret;
}

static ssize_t write(struct kunit *test, struct sudoku_stream *stream, const char *text)
{
	return write_bytes(test, stream, text, strlen(text));
}

/* Writes as a careful program does, and returns how many calls it took. */
static int write_all(struct kunit *test, struct sudoku_stream *stream,
		     const char *text, size_t len)
{
	int calls;

	for (calls = 0; len; calls++) {
		ssize_t n = write_bytes(test, stream, text, len);

		if (n == -ERESTARTSYS)
			n = 0;
		KUNIT_ASSERT_GE(test, n, 0);
		KUNIT_ASSERT_LT(test, calls, 100000);
		text += n;
		len -= n;
	}
	return calls;
}

static ssize_t read(struct sudoku_stream *stream, char *text, size_t size)
{
	struct kvec buffer = { text, size };
	struct iov_iter to;

	iov_iter_kvec(&to, READ, &buffer, 1, size);
	return sudoku_stream_read(stream, &to, false);
}

static const char *waiting(struct kunit *test, struct sudoku_stream *stream)
{
	char *text = zeroed(test, TEXT_MAX);

	KUNIT_ASSERT_GE(test, read(stream, text, TEXT_MAX - 1), 0);
	return text;
}

static const char *current_sheet(struct kunit *test)
{
	struct sudoku_stream *reader = open(test, SUDOKU_READER);
	const char *text = waiting(test, reader);

	sudoku_stream_close(reader);
	return text;
}

static const char *answers_to(struct kunit *test, const char *text, size_t piece)
{
	struct sudoku_stream *writer = open(test, SUDOKU_WRITER);

	for (size_t at = 0, len = strlen(text); at < len; at += piece)
		write_all(test, writer, text + at, min(piece, len - at));
	sudoku_stream_close(writer);
	return current_sheet(test);
}

/* It is never delivered: the case's thread does not return to user space. */
static void raise_signal(void)
{
	allow_signal(SIGUSR1);
	send_sig(SIGUSR1, current, 0);
}

static void a_reader_keeps_the_sheet_of_its_open(struct kunit *test)
{
	struct sudoku_stream *early = open(test, SUDOKU_READER), *late;
	struct sudoku_stream *writer = open(test, SUDOKU_WRITER);
	char byte;

	late = open(test, SUDOKU_READER);
	KUNIT_EXPECT_EQ(test, read(late, &byte, 1), -ENODATA);
	KUNIT_EXPECT_EQ(test, write(test, writer, PUZZLE "\n"), 82);
	sudoku_stream_close(writer);
	KUNIT_EXPECT_STREQ(test, answers_to(test, "@count " PUZZLE, TEXT_MAX), "1\n");
	KUNIT_EXPECT_EQ(test, read(early, &byte, 1), -ENODATA);
	KUNIT_EXPECT_STREQ(test, waiting(test, late), ANSWER);
	sudoku_stream_close(early);
	sudoku_stream_close(late);
}

static void an_appender_has_its_own_directives(struct kunit *test)
{
	struct sudoku_stream *writer = open(test, SUDOKU_WRITER);
	struct sudoku_stream *appender = open(test, SUDOKU_APPENDER);

	write(test, writer, "@count " PUZZLE);
	write(test, appender, PUZZLE "\n");
	sudoku_stream_close(writer);
	sudoku_stream_close(appender);
	KUNIT_EXPECT_STREQ(test, current_sheet(test), ANSWER "1\n");
}

static void a_channel_is_private_and_is_consumed(struct kunit *test)
{
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL), *reader;
	char byte;

	write(test, channel, PUZZLE "\n" PUZZLE);
	reader = open(test, SUDOKU_READER);
	KUNIT_EXPECT_EQ(test, read(reader, &byte, 1), -ENODATA);
	KUNIT_EXPECT_TRUE(test, sudoku_stream_readable(channel));
	KUNIT_EXPECT_STREQ(test, waiting(test, channel), ANSWER ANSWER);
	KUNIT_EXPECT_FALSE(test, sudoku_stream_readable(channel));
	KUNIT_EXPECT_EQ(test, blocks_held(), 0);
	sudoku_stream_close(reader);
	sudoku_stream_close(channel);
}

/* No text fails a write by default. */
static void a_strict_write_fails_if_it_has_no_valid_puzzle(struct kunit *test)
{
	static const struct {
		const char *text;
		bool fails;
	} writes[] = {
		{ "@nonsense\n", true },
		{ CLASH "\n", true },
		{ "123\n", false },
		{ "@nonsense\n" PUZZLE "\n@nonsense\n", false },
		{ "@nonsense\n" GRID, false },
		{ "# a comment\n", false },
		{ "550000000\n" EIGHT_EMPTY_ROWS, true },
		{ GRID EIGHT_EMPTY_ROWS "\n", true },
		{ "@errors=answers\n@nonsense\n" CLASH "\n", false },
		{ "@errors=answers @nonsense\n", true },
	};

	for (int i = 0; i < ARRAY_SIZE(writes); i++) {
		struct sudoku_stream *lenient = open(test, SUDOKU_CHANNEL);
		struct sudoku_stream *strict = open(test, SUDOKU_CHANNEL);
		const char *text = writes[i].text;
		ssize_t len = strlen(text);

		write(test, strict, "@errors=fail\n");
		KUNIT_EXPECT_EQ_MSG(test, write(test, strict, text),
				    writes[i].fails ? -EINVAL : len, "%s", text);
		KUNIT_EXPECT_EQ_MSG(test, write(test, lenient, text), len, "%s", text);
		sudoku_stream_close(lenient);
		sudoku_stream_close(strict);
	}
}

static void a_run_is_hidden_until_it_ends(struct kunit *test)
{
	struct sudoku_stream *writer = open(test, SUDOKU_WRITER);

	write(test, writer, "@count=2 " PUZZLE "\n" GRID GRID);
	KUNIT_EXPECT_STREQ(test, current_sheet(test), "1\n");
	write(test, writer, "\n" GRID EIGHT_EMPTY_ROWS);
	KUNIT_EXPECT_STREQ(test, current_sheet(test), "1\n2+\n2+\n");
	sudoku_stream_close(writer);
	KUNIT_EXPECT_STREQ(test, current_sheet(test), "1\n2+\n2+\n"
			   "invalid: line 21: 17 rows up to line 37, a puzzle has 9; try sudokuctl solve\n");
}

static void cuts_do_not_change_the_answers(struct kunit *test)
{
	const char *whole = answers_to(test, MEDLEY, TEXT_MAX);

	KUNIT_EXPECT_NOT_NULL(test, strstr(whole, ANSWER "3000+\n"));
	KUNIT_EXPECT_NOT_NULL(test, strstr(whole, "total: 70+\nmultiple: line 9\n"));
	for (size_t piece = 1; piece < 200; piece = 3 * piece + 1)
		KUNIT_EXPECT_STREQ(test, answers_to(test, MEDLEY, piece), whole);
}

static void nor_does_a_signal_at_every_step(struct kunit *test)
{
	const char *whole = answers_to(test, MEDLEY, TEXT_MAX);
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);

	raise_signal();
	KUNIT_EXPECT_GT(test, write_all(test, channel, MEDLEY, strlen(MEDLEY)), 80);
	KUNIT_EXPECT_STREQ(test, waiting(test, channel), whole);
	KUNIT_EXPECT_STREQ(test, answers_to(test, MEDLEY, 1), whole);
	flush_signals(current);
	sudoku_stream_close(channel);
}

static void a_paused_list_is_not_taken_for_another(struct kunit *test)
{
	static const char * const others[] = {
		"@all=3 " EMPTY "\n", "@count=4 " EMPTY "\n", "@all=4 " PUZZLE "\n",
		"@all=4 @format=rows " EMPTY "\n", "@any " EMPTY "\n",
	};

	for (int i = 0; i < ARRAY_SIZE(others); i++) {
		struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);

		raise_signal();
		KUNIT_EXPECT_EQ(test, write(test, channel, "@all=4 " EMPTY "\n"), -ERESTARTSYS);
		flush_signals(current);
		write(test, channel, others[i]);
		KUNIT_EXPECT_STREQ(test, waiting(test, channel),
				   answers_to(test, others[i], TEXT_MAX));
		sudoku_stream_close(channel);
	}
}

/* Takes all of alice's room but for @blocks. */
static struct sudoku_sheet *leave_room(struct kunit *test, int blocks)
{
	struct sudoku_sheet *sheet = sudoku_sheet_create(&user_of(ALICE)->quota);
	const char *text = zeroed(test, 3000);

	KUNIT_ASSERT_NOT_NULL(test, sheet);
	while (blocks_held() < BLOCKS_PER_MB - blocks)
		KUNIT_ASSERT_EQ(test, sudoku_sheet_append(sheet, text, 3000), 0);
	return sheet;
}

/* The long comment moves the cuts off the ends of the driver's chunks. */
static void a_write_at_the_limit_is_short_and_can_go_on(struct kunit *test)
{
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);
	char *text = zeroed(test, TEXT_MAX), *got = zeroed(test, TEXT_MAX);
	struct sudoku_sheet *hog;
	const char *want;
	size_t len;

	len = scnprintf(text, TEXT_MAX, "#%4100s\n", "");
	for (int i = 0; i < 150; i++)
		len += scnprintf(text + len, TEXT_MAX - len, "%s\n", i % 7 ? PUZZLE : "@nonsense");
	want = answers_to(test, text, TEXT_MAX);
	sudoku_stream_close(open(test, SUDOKU_WRITER));

	hog = leave_room(test, 1);
	while (*text) {
		ssize_t n = write(test, channel, text);

		KUNIT_ASSERT_GT(test, n, 0);
		text += n;
		KUNIT_EXPECT_EQ(test, write(test, channel, "\n"), -ENOSPC);
		read(channel, got + strlen(got), SZ_8K);
	}
	KUNIT_EXPECT_STREQ(test, got, want);
	sudoku_sheet_put(hog);
	sudoku_stream_close(channel);
}

static void a_read_at_the_limit_keeps_its_line_for_later(struct kunit *test)
{
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);
	struct sudoku_sheet *hog;
	char byte;

	write(test, channel, PUZZLE);
	hog = leave_room(test, 0);
	KUNIT_EXPECT_EQ(test, read(channel, &byte, 1), -ENOSPC);
	sudoku_sheet_put(hog);
	KUNIT_EXPECT_STREQ(test, waiting(test, channel), ANSWER);
	sudoku_stream_close(channel);
}

/* If its half-made list stayed, the channel could be neither written nor emptied. */
static void a_list_that_is_paused_at_the_limit_is_dropped(struct kunit *test)
{
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);
	struct sudoku_sheet *hog = leave_room(test, 2);

	raise_signal();
	for (int i = 0; i < 300; i++) {
		KUNIT_EXPECT_LT(test, write(test, channel, "@all " EMPTY "\n"), 0);
		KUNIT_ASSERT_TRUE(test, sudoku_stream_writable(channel));
	}
	flush_signals(current);
	KUNIT_EXPECT_EQ(test, write(test, channel, "@all " EMPTY "\n"), -ENOSPC);
	KUNIT_EXPECT_EQ(test, write(test, channel, PUZZLE "\n"), 82);
	KUNIT_EXPECT_STREQ(test, waiting(test, channel), ANSWER);
	sudoku_sheet_put(hog);
	sudoku_stream_close(channel);
}

/* Staged answers cannot be read to make room, so the writer must not be left waiting. */
static void a_run_at_the_limit_becomes_one_line(struct kunit *test)
{
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);
	struct sudoku_sheet *hog = leave_room(test, 2);

	for (int i = 0; i < 200; i++)
		KUNIT_ASSERT_EQ(test, write(test, channel, "120000000\n" EIGHT_EMPTY_ROWS), 90);
	write(test, channel, PUZZLE "\n");
	KUNIT_EXPECT_STREQ(test, waiting(test, channel),
			   "invalid: line 1: the grids up to line 1800 reach " THE_LIMIT
			   "; try sudokuctl solve\n" ANSWER);
	sudoku_sheet_put(hog);
	sudoku_stream_close(channel);
}

static void but_not_if_a_read_can_make_room(struct kunit *test)
{
	static const char grid[] = "120000000\n" EIGHT_EMPTY_ROWS;
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);
	struct sudoku_sheet *hog = leave_room(test, 2);
	size_t grids = 0;
	ssize_t n;

	write(test, channel, PUZZLE "\n");
	while ((n = write(test, channel, grid)) == 90)
		KUNIT_ASSERT_LT(test, ++grids, 100);
	KUNIT_ASSERT_EQ(test, n, 80);
	KUNIT_EXPECT_STREQ(test, waiting(test, channel), ANSWER);
	write(test, channel, grid + n);
	KUNIT_EXPECT_EQ(test, strlen(waiting(test, channel)), (grids + 1) * 91);
	sudoku_sheet_put(hog);
	sudoku_stream_close(channel);
}

static void at_the_limit_a_sheets_last_line_says_so(struct kunit *test)
{
	static const struct {
		const char *before, *after;
	} texts[] = {
		{ "\n", PUZZLE "\n" },
		{ "\n5...16...1...4.6..7", "more" },
		{ "\n5...16...\n1...4.6..\n", "more" },
		{ "\n" PUZZLE, "" },
		{ "\n@all " EMPTY, "" },
		{ "\n5...16...\n", "" },
	};

	for (int i = 0; i < ARRAY_SIZE(texts); i++) {
		struct sudoku_stream *writer = open(test, SUDOKU_WRITER);
		struct sudoku_sheet *hog;

		write(test, writer, texts[i].before);
		hog = leave_room(test, 0);
		KUNIT_EXPECT_EQ(test, write(test, writer, texts[i].after),
				*texts[i].after ? -ENOSPC : 0);
		sudoku_stream_close(writer);
		sudoku_sheet_put(hog);
		KUNIT_EXPECT_STREQ(test, current_sheet(test),
				   "invalid: line 2: the input was cut off at " THE_LIMIT "\n");
	}
}

/* Not even a search that a signal has paused gets more. */
static void close_searches_only_briefly(struct kunit *test)
{
	struct sudoku_stream *writer = open(test, SUDOKU_WRITER);

	raise_signal();
	KUNIT_EXPECT_EQ(test, write(test, writer, "@count=900000 " EMPTY "\n"), -ERESTARTSYS);
	write(test, writer, "@count=900000 " EMPTY);
	sudoku_stream_close(writer);
	flush_signals(current);
	KUNIT_EXPECT_STREQ(test, current_sheet(test),
			   "gave-up: line 1: no verdict after 10000 guesses; end the line with a newline to search longer\n");
}

/* open() runs under a lock that other drivers share. */
static void a_replaced_sheet_is_freed_after_the_open(struct kunit *test)
{
	struct sudoku_stream *writer;

	answers_to(test, "@all=200 " EMPTY "\n", TEXT_MAX);
	writer = open(test, SUDOKU_WRITER);
	KUNIT_EXPECT_EQ(test, blocks_held(), 5);
	write(test, writer, "#");
	KUNIT_EXPECT_EQ(test, blocks_held(), 0);
	sudoku_stream_close(writer);
}

static void only_a_file_that_found_no_room_waits_for_it(struct kunit *test)
{
	struct sudoku_stream *idle = open(test, SUDOKU_CHANNEL);
	struct sudoku_stream *refused = open(test, SUDOKU_CHANNEL);
	struct sudoku_sheet *hog = leave_room(test, 0);

	KUNIT_EXPECT_EQ(test, write(test, refused, "\n"), -ENOSPC);
	KUNIT_EXPECT_TRUE(test, list_empty(&idle->room.node));
	KUNIT_EXPECT_FALSE(test, list_empty(&refused->room.node));
	sudoku_sheet_put(hog);
	KUNIT_EXPECT_TRUE(test, list_empty(&refused->room.node));
	sudoku_stream_close(idle);
	sudoku_stream_close(refused);
}

static struct kunit_case stream_cases[] = {
	KUNIT_CASE(a_reader_keeps_the_sheet_of_its_open),
	KUNIT_CASE(an_appender_has_its_own_directives),
	KUNIT_CASE(a_channel_is_private_and_is_consumed),
	KUNIT_CASE(a_strict_write_fails_if_it_has_no_valid_puzzle),
	KUNIT_CASE(a_run_is_hidden_until_it_ends),
	KUNIT_CASE(cuts_do_not_change_the_answers),
	KUNIT_CASE(nor_does_a_signal_at_every_step),
	KUNIT_CASE(a_paused_list_is_not_taken_for_another),
	KUNIT_CASE(a_write_at_the_limit_is_short_and_can_go_on),
	KUNIT_CASE(a_read_at_the_limit_keeps_its_line_for_later),
	KUNIT_CASE(a_list_that_is_paused_at_the_limit_is_dropped),
	KUNIT_CASE(a_run_at_the_limit_becomes_one_line),
	KUNIT_CASE(but_not_if_a_read_can_make_room),
	KUNIT_CASE(at_the_limit_a_sheets_last_line_says_so),
	KUNIT_CASE(close_searches_only_briefly),
	KUNIT_CASE(a_replaced_sheet_is_freed_after_the_open),
	KUNIT_CASE(only_a_file_that_found_no_room_waits_for_it),
	{}
};

static struct kunit_suite stream_suite = {
	.name = "sudoku_stream",
	.init = holdings_init,
	.exit = holdings_exit,
	.test_cases = stream_cases,
};

kunit_test_suite(stream_suite);
