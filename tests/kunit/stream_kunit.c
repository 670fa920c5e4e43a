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
		"@unique " EMPTY "\n@smallest @format=rows " PUZZLE "\n" EMPTY "\n"

#define EIGHT_EMPTY_ROWS	"000000000\n000000000\n000000000\n000000000\n" \
			"000000000\n000000000\n000000000\n000000000\n"

#define TEXT_MAX	SZ_32K

static struct sudoku_stream *open(struct kunit *test, enum sudoku_role role)
{
	struct sudoku_stream *stream = sudoku_stream_open(ALICE, role);

	KUNIT_ASSERT_NOT_NULL(test, stream);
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

		if (n == -EINVAL)
			n = len;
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

static void only_a_write_with_no_valid_puzzle_fails(struct kunit *test)
{
	static const struct {
		const char *text;
		bool fails;
	} writes[] = {
		{ "@nonsense\n", true },
		{ "123\n", true },
		{ "123\r\n", true },
		{ CLASH "\n", true },
		{ "1\n" PUZZLE "\n", false },
		{ "@nonsense\n" PUZZLE "\n@nonsense\n", false },
		{ "# a comment\n", false },
		{ "12345", false },
		{ "550000000\n" EIGHT_EMPTY_ROWS, true },
		{ "@errors=answers\n@nonsense\n" CLASH "\n", false },
		{ "@errors=answers 123\n", false },
		{ "@errors=answers @errors=fail " CLASH "\n", true },
		{ "@errors=answers @nonsense\n", true },
	};

	for (int i = 0; i < ARRAY_SIZE(writes); i++) {
		struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);
		const char *text = writes[i].text;

		KUNIT_EXPECT_EQ_MSG(test, write(test, channel, text),
				    writes[i].fails ? -EINVAL : (ssize_t)strlen(text), "%s", text);
		sudoku_stream_close(channel);
	}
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
		KUNIT_ASSERT_EQ(test, sudoku_sheet_append(sheet, text, 3000, false), 0);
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

static void close_answers_even_at_the_limit(struct kunit *test)
{
	struct sudoku_stream *plain = open(test, SUDOKU_WRITER);
	struct sudoku_stream *list = open(test, SUDOKU_APPENDER);
	struct sudoku_sheet *hog;

	write(test, plain, PUZZLE);
	write(test, list, "@all " EMPTY);
	hog = leave_room(test, 0);
	sudoku_stream_close(plain);
	sudoku_stream_close(list);
	KUNIT_EXPECT_STREQ(test, current_sheet(test),
			   ANSWER "gave-up: line 1: no room for the list of solutions\n");
	sudoku_sheet_put(hog);
}

static void text_that_the_limit_cut_off_says_so(struct kunit *test)
{
	static const char * const starts[] = { "5...16...1...4.6..7", "\n5...16...\n1...4.6..\n" };

	for (int i = 0; i < ARRAY_SIZE(starts); i++) {
		struct sudoku_stream *writer = open(test, SUDOKU_WRITER);
		struct sudoku_sheet *hog;
		char want[200];

		write(test, writer, PUZZLE "\n" PUZZLE " ");
		write(test, writer, starts[i]);
		hog = leave_room(test, 0);
		KUNIT_EXPECT_EQ(test, write(test, writer, "more"), -ENOSPC);
		sudoku_stream_close(writer);
		sudoku_sheet_put(hog);
		scnprintf(want, sizeof(want), "%s%sinvalid: line %d: the input was cut off", ANSWER,
			  ANSWER, 2 + i);
		KUNIT_EXPECT_TRUE_MSG(test, strstarts(current_sheet(test), want), "%s",
				      current_sheet(test));
	}
}

/* The reader has had the newline by the time that the second list does not fit. */
static void a_write_is_short_until_its_whole_line_is_answered(struct kunit *test)
{
	static const char line[] = "@all=40 " EMPTY " " EMPTY "\n";
	struct sudoku_stream *channel = open(test, SUDOKU_CHANNEL);
	char *want = zeroed(test, TEXT_MAX), *got = zeroed(test, TEXT_MAX);
	struct sudoku_sheet *hog;

	scnprintf(want, TEXT_MAX, "%sunsolvable: line 2\n", answers_to(test, line, TEXT_MAX));
	sudoku_stream_close(open(test, SUDOKU_WRITER));
	hog = leave_room(test, 1);
	KUNIT_EXPECT_EQ(test, write(test, channel, line), sizeof(line) - 2);
	sudoku_sheet_put(hog);
	KUNIT_EXPECT_EQ(test, write(test, channel, "\n"), 1);
	write(test, channel, "@any " UNSOLVABLE "\n");
	read(channel, got, TEXT_MAX - 1);
	KUNIT_EXPECT_STREQ(test, got, want);
	sudoku_stream_close(channel);
}

/* A case runs in a kernel thread, as does a close that nobody is charged for. */
static void a_kernel_thread_does_not_search_for_long(struct kunit *test)
{
	const char *text = answers_to(test, "@count=900000 " EMPTY, TEXT_MAX);

	KUNIT_EXPECT_TRUE_MSG(test, strstarts(text, "gave-up: line 1: no verdict after 10"),
			      "%s", text);
}

static struct kunit_case stream_cases[] = {
	KUNIT_CASE(a_reader_keeps_the_sheet_of_its_open),
	KUNIT_CASE(an_appender_has_its_own_directives),
	KUNIT_CASE(a_channel_is_private_and_is_consumed),
	KUNIT_CASE(only_a_write_with_no_valid_puzzle_fails),
	KUNIT_CASE(cuts_do_not_change_the_answers),
	KUNIT_CASE(nor_does_a_signal_at_every_step),
	KUNIT_CASE(a_paused_list_is_not_taken_for_another),
	KUNIT_CASE(a_write_at_the_limit_is_short_and_can_go_on),
	KUNIT_CASE(a_read_at_the_limit_keeps_its_line_for_later),
	KUNIT_CASE(a_list_that_is_paused_at_the_limit_is_dropped),
	KUNIT_CASE(close_answers_even_at_the_limit),
	KUNIT_CASE(text_that_the_limit_cut_off_says_so),
	KUNIT_CASE(a_write_is_short_until_its_whole_line_is_answered),
	KUNIT_CASE(a_kernel_thread_does_not_search_for_long),
	{}
};

static struct kunit_suite stream_suite = {
	.name = "sudoku_stream",
	.init = holdings_init,
	.exit = holdings_exit,
	.test_cases = stream_cases,
};

kunit_test_suite(stream_suite);
