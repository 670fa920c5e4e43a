// SPDX-License-Identifier: GPL-2.0
/* The text of each kind of answer, to the byte. */

#include <kunit/test.h>

#include "text/reader.h"
#include "reference.h"

#define SOLUTION "123456789456789123789123456214365897365897214897214365531642978642978531978531642"

static const struct format_case {
	const char *name;
	struct sudoku_item item;
	struct sudoku_result result;
	const char *text;
} cases[] = {
	{ "line", { .layout = SUDOKU_LAYOUT_LINE }, { SUDOKU_SOLVED }, SOLUTION "\n" },
	{ "rows", { .layout = SUDOKU_LAYOUT_ROWS }, { SUDOKU_SOLVED },
	  "\n123456789\n456789123\n789123456\n214365897\n365897214\n897214365\n"
	  "531642978\n642978531\n978531642\n" },
	{ "spaced", { .layout = SUDOKU_LAYOUT_SPACED }, { SUDOKU_SOLVED },
	  "\n1 2 3 4 5 6 7 8 9\n4 5 6 7 8 9 1 2 3\n7 8 9 1 2 3 4 5 6\n"
	  "2 1 4 3 6 5 8 9 7\n3 6 5 8 9 7 2 1 4\n8 9 7 2 1 4 3 6 5\n"
	  "5 3 1 6 4 2 9 7 8\n6 4 2 9 7 8 5 3 1\n9 7 8 5 3 1 6 4 2\n" },
	{ "boxed", { .layout = SUDOKU_LAYOUT_BOXED }, { SUDOKU_SOLVED },
	  "\n+-------+-------+-------+\n"
	  "| 1 2 3 | 4 5 6 | 7 8 9 |\n| 4 5 6 | 7 8 9 | 1 2 3 |\n| 7 8 9 | 1 2 3 | 4 5 6 |\n"
	  "+-------+-------+-------+\n"
	  "| 2 1 4 | 3 6 5 | 8 9 7 |\n| 3 6 5 | 8 9 7 | 2 1 4 |\n| 8 9 7 | 2 1 4 | 3 6 5 |\n"
	  "+-------+-------+-------+\n"
	  "| 5 3 1 | 6 4 2 | 9 7 8 |\n| 6 4 2 | 9 7 8 | 5 3 1 |\n| 9 7 8 | 5 3 1 | 6 4 2 |\n"
	  "+-------+-------+-------+\n" },
	{ "unsolvable", { .line = 5 }, { SUDOKU_UNSOLVABLE }, "unsolvable: line 5\n" },
	{ "multiple", { .line = 1ULL << 32 }, { SUDOKU_MULTIPLE }, "multiple: line 4294967296\n" },
	{ "gave up", { .line = 7 }, { SUDOKU_GAVE_UP, .guesses = 10000000 },
	  "gave-up: line 7: no verdict after 10000000 guesses\n" },
	{ "row clash", { .line = 4 }, { SUDOKU_INVALID, .clash = { 5, 0, 0, 6 } },
	  "invalid: line 4: 5 appears twice in row 1 (r1c1, r1c7)\n" },
	{ "column clash", { .line = 1 }, { SUDOKU_INVALID, .clash = { 9, 17, 8, 80 } },
	  "invalid: line 1: 9 appears twice in column 9 (r1c9, r9c9)\n" },
	{ "box clash, counting", { .line = 1, .query.mode = SUDOKU_MODE_COUNT },
	  { SUDOKU_INVALID, .clash = { 2, 23, 33, 53 } },
	  "invalid: line 1: 2 appears twice in box 6 (r4c7, r6c9)\n" },
	{ "count of none", { .query = { .mode = SUDOKU_MODE_COUNT, .limit = 9 } },
	  { SUDOKU_UNSOLVABLE }, "0\n" },
	{ "count", { .query = { .mode = SUDOKU_MODE_COUNT, .limit = 333 } },
	  { SUDOKU_SOLVED, .count = 332 }, "332\n" },
	{ "count at its limit", { .query = { .mode = SUDOKU_MODE_COUNT, .limit = 332 } },
	  { SUDOKU_SOLVED, .count = 332 }, "332+\n" },
	{ "count given up", { .line = 2, .query = { .mode = SUDOKU_MODE_COUNT, .limit = 9 } },
	  { SUDOKU_GAVE_UP, .count = 3, .guesses = 8 },
	  "gave-up: line 2: no verdict after 8 guesses\n" },
	{ "total", { .query = { .mode = SUDOKU_MODE_COUNT, .list = true, .limit = 2 } },
	  { SUDOKU_SOLVED, .count = 2 }, "total: 2+\n" },
};

static void describe(const struct format_case *c, char *description)
{
	strscpy(description, c->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(result, cases, describe);

static void result_text(struct kunit *test)
{
	const struct format_case *c = test->param_value;
	char *text = kunit_kzalloc(test, 2 * SUDOKU_ANSWER_MAX, GFP_KERNEL);
	struct sudoku_result result = c->result;

	KUNIT_ASSERT_NOT_NULL(test, text);
	grid_from_text(&result.solution, SOLUTION);
	KUNIT_EXPECT_EQ(test, sudoku_format_result(text, &c->item, &result), strlen(c->text));
	KUNIT_EXPECT_STREQ(test, text, c->text);
	KUNIT_EXPECT_LE(test, strlen(text), SUDOKU_ANSWER_MAX);
}

static void longest_problem_is_whole(struct kunit *test)
{
	static const char start[] = "invalid: line 18446744073709551615: xx";
	struct sudoku_item item = { .line = U64_MAX, .readable = true };
	char text[SUDOKU_ANSWER_MAX];
	size_t len;

	memset(item.reason, 'x', sizeof(item.reason) - 1);
	len = sudoku_format_invalid(text, &item);
	KUNIT_EXPECT_TRUE(test, strstarts(text, start));
	KUNIT_ASSERT_EQ(test, len, strlen(start) - 2 + strlen(item.reason) +
			strlen("; try sudokuctl solve\n"));
	KUNIT_EXPECT_EQ(test, text[len - 1], '\n');
}

static struct kunit_case format_cases[] = {
	KUNIT_CASE_PARAM(result_text, result_gen_params),
	KUNIT_CASE(longest_problem_is_whole),
	{}
};

static struct kunit_suite format_suite = {
	.name = "sudoku_format",
	.test_cases = format_cases,
};

kunit_test_suite(format_suite);
