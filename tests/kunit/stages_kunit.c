// SPDX-License-Identifier: GPL-2.0
/* The first stages of the reader, each on its own. */

#include <kunit/test.h>

#include "text/grammar/judge.h"

struct stage_case {
	const char *in, *out;
};

static void stage_name(const struct stage_case *c, char *description)
{
	strscpy(description, c->out, KUNIT_PARAM_DESC_SIZE);
}

/* Decodes the first line of the case, a byte at a time. */
static struct sudoku_decoder *decode(struct kunit *test)
{
	struct sudoku_decoder *dec = kunit_kzalloc(test, sizeof(*dec), GFP_KERNEL);
	const struct stage_case *c = test->param_value;
	const u8 *next = (const u8 *)c->in;

	KUNIT_ASSERT_NOT_NULL(test, dec);
	while (*next && sudoku_decode(dec, &next, next + 1) != SUDOKU_DECODED_LINE)
		;
	return dec;
}

/* L stands for any letter outside ASCII, and S for a symbol. */
static const struct stage_case decode_cases[] = {
	{ "a\tb\r\nc", "a\tb" },
	{ "\xef\xbb\xbf" "5\xe2\x80\x8b" "3", "53" },
	{ "５｜\xc2\xa0·×–│┼", "5| .x-|+" },
	{ "é数😀□", "LLLS" },
	{ "R\xe4tsel\xa0" "2", "RLtsel 2" },
	{ "\xe2\x80" "5", "L5" },
	{ "\xc0\xb5", "L" },			/* an overlong 5 */
	{ "\xff\xfe\x15\xff\x02\x25", "5|" },
	{ "\xfe\xff\xff\x15\x25\x02", "5|" },
	{ "x\xff\xfe", "xLL" },
};

KUNIT_ARRAY_PARAM(decode, decode_cases, stage_name);

static void bytes_to_characters(struct kunit *test)
{
	const struct stage_case *c = test->param_value;
	struct sudoku_chars *chars = &decode(test)->chars;

	for (u8 *at = chars->at; at < chars->at + chars->len; at++)
		if (*at >= SUDOKU_SYMBOL)
			*at = *at == SUDOKU_SYMBOL ? 'S' : 'L';
	chars->at[chars->len] = '\0';
	KUNIT_EXPECT_STREQ(test, (char *)chars->at, c->out);
}

/* Each word as its size, with an s if it has strays; M is a comment's marker and @ a directive. */
static const struct stage_case word_cases[] = {
	{ "530 07, 0|", "3 2 1 " },
	{ "null -1 5.0 **5** [5] \"\" #N/A", "1 1 1 1 1 1 1 " },
	{ "5.01 -12 nullify", "4 3 7s " },
	{ "+53+7 a+5", "3 1s 1 " },
	{ "0]]).", "1 " },
	{ "5 # 3 // %", "1 M 1 M M " },
	{ "\"# \\\" %\" # http://a", "1s 1s M 4s 1s " },
	{ " @any @count=2 5 @all", "@ @ 1 4s " },
	{ "\"53\\n07\"", "2 2 " },
};

KUNIT_ARRAY_PARAM(word, word_cases, stage_name);

static void characters_to_words(struct kunit *test)
{
	const struct sudoku_chars *chars = &decode(test)->chars;
	const struct stage_case *c = test->param_value;
	struct sudoku_scanner scan = {};
	const struct sudoku_word *word = &scan.word;
	char out[64] = "", *end = out;

	while (sudoku_next_word(&scan, chars, true)) {
		if (word->form == FORM_COMMENT || word->form == FORM_DIRECTIVE)
			end += sprintf(end, "%c ", word->form == FORM_COMMENT ? 'M' : '@');
		else
			end += sprintf(end, "%u%s ", word->size, word->strays ? "s" : "");
	}
	KUNIT_EXPECT_STREQ(test, out, c->out);
}

/* A sound row as its cells, and any other line as its kind. */
static const struct stage_case line_cases[] = {
	{ "Row 2: 530 070 000 # top", "530070000" },
	{ "7 | 5 3 . | . 7 . | . . .", "530070000" },
	{ "5;3;;;7;;;;", "530070000" },
	{ "| 5 3   |   7   |       |", "530070000" },
	{ "|| 5 | 3 |   ||   | 7 |   ||   |   |   ||", "530070000" },
	{ " \t", "blank" },
	{ "+-------+-------+", "rule" },
	{ "# 530070000", "rule" },
	{ "Puzzle 12 of 2024-05-17", "title" },
	{ "53007000", "bad row" },
	{ "53oo7oooo", "bad row" },
	{ "5,3,e,e,7,e,e,e,e", "bad row" },
	{ "530070000600195000098", "damaged" },
};

KUNIT_ARRAY_PARAM(line, line_cases, stage_name);

static void words_to_a_verdict(struct kunit *test)
{
	static const char * const kinds[] = { "blank", "rule", "title", "bad row", "damaged" };
	struct sudoku_line *line = kunit_kzalloc(test, sizeof(*line), GFP_KERNEL);
	const struct sudoku_chars *chars = &decode(test)->chars;
	const struct stage_case *c = test->param_value;
	char cells[SUDOKU_DIGITS + 1] = "";
	struct sudoku_verdict verdict;

	KUNIT_ASSERT_NOT_NULL(test, line);
	KUNIT_ASSERT_NULL(test, sudoku_line_take(line, chars));
	sudoku_judge_line(line, chars, &verdict);
	for (int i = 0; i < SUDOKU_DIGITS; i++)
		cells[i] = '0' + verdict.row.cell[i];
	if (verdict.kind == LINE_ROW && !verdict.row.cause)
		KUNIT_EXPECT_STREQ(test, cells, c->out);
	else
		KUNIT_EXPECT_STREQ(test, kinds[verdict.kind], c->out);
}

static struct kunit_case stage_cases[] = {
	KUNIT_CASE_PARAM(bytes_to_characters, decode_gen_params),
	KUNIT_CASE_PARAM(characters_to_words, word_gen_params),
	KUNIT_CASE_PARAM(words_to_a_verdict, line_gen_params),
	{}
};

static struct kunit_suite stages_suite = {
	.name = "sudoku_reader_stages",
	.test_cases = stage_cases,
};

kunit_test_suite(stages_suite);
