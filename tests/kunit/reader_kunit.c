// SPDX-License-Identifier: GPL-2.0
/* What the reader reads and what it skips. layout_kunit.c has the ways to draw a grid. */

#include "text_case.h"

int text_test_init(struct kunit *test)
{
	struct feed *feed = kunit_kzalloc(test, sizeof(*feed), GFP_KERNEL);

	if (!feed)
		return -ENOMEM;
	feed_init(feed);
	test->priv = feed;
	return 0;
}

/* Written whole, each line is judged where it is. Byte by byte, it is held first. */
void text_case_run(struct kunit *test)
{
	const struct text_case *c = test->param_value;

	KUNIT_EXPECT_STREQ(test, feed_all(test->priv, c->text, c->len, c->len, NULL), c->log);
	KUNIT_EXPECT_STREQ(test, feed_all(test->priv, c->text, c->len, 1, NULL), c->log);
}

static const struct text_case line_cases[] = {
	TEXT_CASE("nothing", "", ""),
	TEXT_CASE("no newline", A, "1: " A_LINE),
	TEXT_CASE("all line ends", A "\n" B "\r\n" A "\r" B "\r\r\n" A "\n",
		  "1: " A_LINE "2: " B_LINE "3: " A_LINE "4: " B_LINE "6: " A_LINE),
	TEXT_CASE("clashing givens are passed on", "9" A_HEAD "\n", "1: 9" A_HEAD " line\n"),
	TEXT_CASE("a full grid", S "\n", "1: " S " line\n"),
	TEXT_CASE("an empty grid", NINE("........."), "1: " NINE(NO_ROW) " line\n"),
	TEXT_CASE("hash and rating", "\n0000b7e4a91c " A "  7.2\n", "2: " A_LINE),
	TEXT_CASE("nine digits for an id", "123456789 " A "\n", "1: " A_LINE),
	TEXT_CASE("Kaggle",
		  "id,puzzle,solution,clues,difficulty\n"
		  "1," A "," S ",34,0.0\n2," B "," S ",34,2.2\n",
		  "2: " A_LINE "3: " B_LINE),
	TEXT_CASE("the solution first", S "," A "\n", "1: " A_LINE),
	TEXT_CASE("count and solution", A ":1:" S "\n", "1: " A_LINE),
	TEXT_CASE("quoted fields", "\"7\";\"" A "\";\"" S "\"\n", "1: " A_LINE),
	TEXT_CASE("a number sign before it", "#12 " A "\nPuzzle #13: " B,
		  "1: " A_LINE "2: " B_LINE),
	TEXT_CASE("a remark after it", NINE(NINE("0 ")) "# 7", "1: " NINE(NO_ROW) " line\n"),
	TEXT_CASE("81 fields", "7" NINE(",,,,,,,,") ",,,,,,,,",
		  "1: 700000000" NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW " line\n"),
	TEXT_CASE("OpenSudoku",
		  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n"
		  " <name>Set 1</name>\n <created>2024-05-17</created>\n"
		  " <game data=\"" A "\" />\n <game data='" B "'/>\n</opensudoku>\n",
		  "5: " A_LINE "6: " B_LINE),
};

static const struct text_case skipped_cases[] = {
	TEXT_CASE("comments", "# " B "\n  % 2\n//" B "\n" A "\n", "4: " A_LINE),
	TEXT_CASE("only comments", "# nothing\n\n \t\n", ""),
	TEXT_CASE("comments in a grid",
		  A13 "# the middle\n" A4 " // fourth\n" A5 "\n#\n" A6 "\n" A79, "1: " A_ROWS),
	TEXT_CASE("a count", "49151\n" A "\n", "2: " A_LINE),
	TEXT_CASE("a count above rows", "1000000\n" A19 B19, "2: " A_ROWS "11: " B_ROWS),
	TEXT_CASE("a size", "9 9\n" A19 "[9, 9]\n9x9\n" B19, "2: " A_ROWS "13: " B_ROWS),
	TEXT_CASE("titles", "Grid 01\n" A19 "Grid 02\n" B19, "2: " A_ROWS "12: " B_ROWS),
	TEXT_CASE("dates for titles", "2024-05-17\n" A19 "\n18/05/2024 10:30\n" B19,
		  "2: " A_ROWS "13: " B_ROWS),
	TEXT_CASE("nine digits in a title", "Puzzle 202405170\n" A19 "Seed 987654321\n" B "\n",
		  "2: " A_ROWS "12: " B_LINE),
	TEXT_CASE("titles in other scripts",
		  "\xec\x8a\xa4\xeb\x8f\x84\xec\xbf\xa0 1\n" A "\nR\xe4tsel 2\n" B "\n",
		  "2: " A_LINE "4: " B_LINE),
	TEXT_CASE("rules between grids", A19 "========\n" B19 "---------\n" A19,
		  "1: " A_ROWS "11: " B_ROWS "21: " A_ROWS),
	TEXT_CASE("a Markdown fence", "```text\n" A19 "```\n", "2: " A_ROWS),
	TEXT_CASE("a header of letters", "A,B,C,D,E,F,G,H,I\n" CSV19, "2: " A_SPACED),
};

#define S_LINE	S " line\n"

/* S solves A. */
static const struct text_case solution_cases[] = {
	TEXT_CASE("rows under a title", A19 "Solution:\n" S19 B19, "1: " A_ROWS "20: " B_ROWS),
	TEXT_CASE("rows that abut", A19 S19 B19, "1: " A_ROWS "19: " B_ROWS),
	TEXT_CASE("a line under a comment", A "\n# L\xc3\xb6sung\n" S "\n", "1: " A_LINE),
	TEXT_CASE("a line with a label",
		  "{\n \"puzzle\": \"" A "\",\n \"solution\": \"" S "\"\n}\n",
		  "2: " A_LINE),
	TEXT_CASE("a bare line is a puzzle", A "\n" S "\n", "1: " A_LINE "2: " S_LINE),
	TEXT_CASE("so is that of another puzzle", B "\nSolution\n" S "\n",
		  "1: " B_LINE "3: " S_LINE),
	TEXT_CASE("and a second one", A "\nSolution\n" S "\nAgain\n" S, "1: " A_LINE "5: " S_LINE),
	TEXT_CASE("and one in the next text", A "\n@end\nSolution\n" S, "1: " A_LINE "4: " S_LINE),
};

static const struct text_case blank_row_cases[] = {
	TEXT_CASE("dashes among zeros", A13 "---------\n" A46 "---------\n" A79, "1: " A_ROWS),
	TEXT_CASE("dashes among dashes", DASH1 "---------\n---------\n" DASH46 DASH79,
		  "1: " A1 NO_ROW NO_ROW A4 A5 A6 A7 A8 A9 " rows\n"),
	TEXT_CASE("dashes above a grid", "---------\n" DASH19, "2: " A_ROWS),
	TEXT_CASE("empty fields", ",,,,,,,,\n" CSV29, "1: " NO_ROW A_MID A9 " spaced\n"),
	TEXT_CASE("and a BOM before them", "\xef\xbb\xbf,,,,,,,,\n" CSV29,
		  "1: " NO_ROW A_MID A9 " spaced\n"),
};

static const struct text_case encoding_cases[] = {
	TEXT_CASE("a BOM in each of two files", "\xef\xbb\xbf" A "\n\xef\xbb\xbf# B\n" B "\n",
		  "1: " A_LINE "3: " B_LINE),
	TEXT_CASE("a BOM before a directive", "\xef\xbb\xbf@any " A, "1: " A " line any\n"),
	TEXT_CASE("no-break spaces", "1\xc2\xa0" A "\xa0" "2", "1: " A_LINE),
	TEXT_CASE("curly quotes", "\xe2\x80\x9c" A "\xe2\x80\x9d", "1: " A_LINE),
	TEXT_CASE("a new page and a DOS end", "\f" A "\r\n\x1a", "1: " A_LINE),
};

static const struct text_case directive_cases[] = {
	TEXT_CASE("alone", "@count\n", ""),
	TEXT_CASE("they hold", "@unique\n" A "\n" B "\n@smallest\n" A "\n",
		  "2: " A " line unique\n3: " B " line unique\n5: " A_LINE),
	TEXT_CASE("default limits", "@count " A "\n@all " A "\n",
		  "1: " A " line count=1000000\n2: " A " line all=1000\n"),
	TEXT_CASE("limits", "@all=7 " A "\n@count=18446744073709551615 " A "\n",
		  "1: " A " line all=7\n2: " A " line count=18446744073709551615\n"),
	TEXT_CASE("several", " @any\t@format=boxed " A "\n", "1: " A " boxed any\n"),
	TEXT_CASE("formats",
		  "@format=line\n" A19 "@format=rows " A "\n@format=spaced " A "\n@format=auto " A,
		  "2: " A_LINE "11: " A_ROWS "12: " A_SPACED "13: " A_LINE),
	TEXT_CASE("before a first row", "@any " A19, "1: " A " rows any\n"),
	TEXT_CASE("not for the run that it ends", A19 "@any\n", "1: " A_ROWS),
	TEXT_CASE("the end of a text", A "\n@end\nhello\n@end\n@end\n" B,
		  "1: " A_LINE
		  "3: invalid: no puzzle found, expected 81 cells or nine rows of nine\n"
		  "6: " B_LINE),
	TEXT_CASE("not at the start", A " @any\n" B "\n", "1: " A_LINE "2: " B_LINE),
};

KUNIT_ARRAY_PARAM(line, line_cases, text_case_name);
KUNIT_ARRAY_PARAM(skipped, skipped_cases, text_case_name);
KUNIT_ARRAY_PARAM(solution, solution_cases, text_case_name);
KUNIT_ARRAY_PARAM(blank_row, blank_row_cases, text_case_name);
KUNIT_ARRAY_PARAM(encoding, encoding_cases, text_case_name);
KUNIT_ARRAY_PARAM(directive, directive_cases, text_case_name);

static struct kunit_case reader_cases[] = {
	TEXT_TABLE("lines", line_gen_params),
	TEXT_TABLE("skipped", skipped_gen_params),
	TEXT_TABLE("stored_solutions", solution_gen_params),
	TEXT_TABLE("blank_rows", blank_row_gen_params),
	TEXT_TABLE("encodings", encoding_gen_params),
	TEXT_TABLE("directives", directive_gen_params),
	{}
};

static struct kunit_suite reader_suite = {
	.name = "sudoku_reader",
	.init = text_test_init,
	.test_cases = reader_cases,
};

kunit_test_suite(reader_suite);
