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

/* Written whole, a text may take the shortcuts. Byte by byte, it cannot. */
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
	TEXT_CASE("an empty grid", NINE("_________") "\n", "1: " NINE(NO_ROW) " line\n"),
	TEXT_CASE("hash and rating", "\n0000b7e4a91c " A "  7.2\n", "2: " A_LINE),
	TEXT_CASE("long hash", "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08 "
		  A "\n", "1: " A_LINE),
	TEXT_CASE("nine digits for an id", "123456789 " A "\n", "1: " A_LINE),
	TEXT_CASE("Kaggle 1M", "quizzes,solutions\n" A "," S "\n" B "," S "\n",
		  "2: " A_LINE "3: " B_LINE),
	TEXT_CASE("Kaggle 3M",
		  "id,puzzle,solution,clues,difficulty\n"
		  "1," A "," S ",34,0.0\n2," B "," S ",34,2.2\n",
		  "2: " A_LINE "3: " B_LINE),
	TEXT_CASE("the solution first", S "," A "\n" S "," B "\n",
		  "1: " A_LINE "2: " S " line\n2: " B_LINE),
	TEXT_CASE("a damaged solution", A "," S ".0\n", "1: " A_LINE),
	TEXT_CASE("count and solution", A ":1:" S "\n", "1: " A_LINE),
	TEXT_CASE("quoted fields", "\"7\";\"" A "\";\"" S "\"\n", "1: " A_LINE),
	TEXT_CASE("a comment touches it", A "#" B "\n" A "//hard\n", "1: " A_LINE "2: " A_LINE),
	TEXT_CASE("a number sign before it", "Puzzle #12: " A "\n", "1: " A_LINE),
	TEXT_CASE("a link", "https://example.org/play?grid=" A "&hints=0\n", "1: " A_LINE),
	TEXT_CASE("several on a line", A " " S " " B "\n", "1: " A_LINE "1: " B_LINE),
	TEXT_CASE("markers in strings", "[\"" A "\", \"# \\\" %\", '// x', \"" B "\"] # " A,
		  "1: " A_LINE "1: " B_LINE),
	TEXT_CASE("a link's fragment", "https://example.org/#" A, "1: " A_LINE),
	TEXT_CASE("rows in double braces", "{" NINE("{{0,0,0,0,0,0,0,0,0}}, ") "}",
		  "1: " NINE(NO_ROW) " line\n"),
	TEXT_CASE("a link between two", A " https://example.org/#top " B, "1: " A_LINE "1: " B_LINE),
	TEXT_CASE("an apostrophe starts no string", A " Ann's # " B, "1: " A_LINE),
	TEXT_CASE("nor does a spreadsheet's", "'" A " # was " B, "1: " A_LINE),
	TEXT_CASE("nor does an inch mark", "5\" " A " # was " B, "1: " A_LINE),
	TEXT_CASE("placed digits", "+9300+57082" A_MID "0+90700000", "1: " A_LINE),
	TEXT_CASE("question marks", NINE("?????????"), "1: " NINE(NO_ROW) " line\n"),
	TEXT_CASE("givens in brackets", NINE("| [1]  2  [3] |  4   5   6  |  7  [8] [1] |\n"),
		  "1: " NINE("123456781") " spaced\n"),
	TEXT_CASE("a number in brackets", "[1] " NINE(NINE("0 ")), "1: " NINE(NO_ROW) " line\n"),
	TEXT_CASE("JSON strings", "[\"" A "\", \"" B "\"]", "1: " A_LINE "1: " B_LINE),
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
		  A13 "# the middle\n" A4 " // fourth\n" A5 "#\n" A6 "\n" A79,
		  "1: " A_ROWS),
	TEXT_CASE("a leading count", "49151\n" A "\n", "1: count\n2: " A_LINE),
	TEXT_CASE("a count of one digit", "2\n" A19 B19, "2: " A_ROWS "11: " B_ROWS),
	TEXT_CASE("a large count", "1000000\n" A19 B19, "1: count\n2: " A_ROWS "11: " B_ROWS),
	TEXT_CASE("a size", "9 9\n" A19 "[9, 9]\n9x9\n" B19, "2: " A_ROWS "13: " B_ROWS),
	TEXT_CASE("titles", "Grid 01\n" A19 "Grid 02\n" B19, "2: " A_ROWS "12: " B_ROWS),
	TEXT_CASE("numbers for titles", "#\n1.\n" A19 "\n22\n" B19 "\n3333\n" A19,
		  "3: " A_ROWS "14: " B_ROWS "25: " A_ROWS),
	TEXT_CASE("dates for titles", "2024-05-17\n" A19 "18/05/2024 10:30:00\n" B19,
		  "2: " A_ROWS "12: " B_ROWS),
	TEXT_CASE("hashes for titles", "5097c6c30001\n" A19 "a01234567890\n" B19,
		  "2: " A_ROWS "12: " B_ROWS),
	TEXT_CASE("nine digits in a title", "Puzzle 202405170\n" A19 "Seed 987654321\n" B "\n",
		  "2: " A_ROWS "12: " B_LINE),
	TEXT_CASE("titles in other scripts",
		  "\xec\x8a\xa4\xeb\x8f\x84\xec\xbf\xa0 1\n" A "\nR\xe4tsel 2\n" B "\n",
		  "2: " A_LINE "4: " B_LINE),
	TEXT_CASE("titles in rules", "--------- Easy ---------\n" A19 "*** 2 ***\n" B19,
		  "2: " A_ROWS "12: " B_ROWS),
	TEXT_CASE("rules between grids", A19 "========\n" B19 "---------\n" A19,
		  "1: " A_ROWS "11: " B_ROWS "21: " A_ROWS),
	TEXT_CASE("a Markdown fence", "```text\n" A19 "```\n", "2: " A_ROWS),
	TEXT_CASE("blank lines at random", A13 A4 "\n\n\n" A5 "\n" A6 "\n" A79 B19,
		  "1: " A_ROWS "12: " B_ROWS),
	TEXT_CASE("labelled rows",
		  "Row 1: " A1 "\nRow 2: " A2 "\nRow 3: " A3 "\nRow 4: " A4 "\nRow 5: " A5
		  "\nRow 6: " A6 "\nRow 7: " A7 "\nRow 8: " A8 "\nRow 9: " A9 "\n" B19,
		  "1: " A_ROWS "10: " B_ROWS),
	TEXT_CASE("a solution under its title", A19 "Solution:\n" S19 B19,
		  "1: " A_ROWS "20: " B_ROWS),
	TEXT_CASE("a sentence", "Use 1, 2, 3, 4, 5, 6, 7, 8, 9.\n"
		  "Or 1, 2, 3, 4, 5, 6, 7, 8 and 9\n" A19, "3: " A_ROWS),
	TEXT_CASE("other headers", "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" CSV19
		  "[,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n" B19,
		  "2: " A_SPACED "12: " B_ROWS),
	TEXT_CASE("file names and pages", "001.txt\n" A19 "- 12 -\n" B19 "*** 12 ***\n" A19,
		  "2: " A_ROWS "12: " B_ROWS "22: " A_ROWS),
	TEXT_CASE("declarations", "g := [9][9]int{\n" A19 "}\np1 = new int[9, 9] {\n" B19,
		  "2: " A_ROWS "13: " B_ROWS),
	TEXT_CASE("padded titles", "No 1,,,,,,,,\n" CSV19 ",,,,,,,,\nNo 2,,,,,,,,\n" CSV19,
		  "2: " A_SPACED "13: " A_SPACED),
	TEXT_CASE("a header in threes", "123 456 789\n" A19, "2: " A_ROWS),
	TEXT_CASE("a count before single cells", "1\n" NINE(NINE("0\n")),
		  "2: " NINE(NO_ROW) " spaced\n"),
	TEXT_CASE("keys before single cells", "{\n\"7\": [\n" NINE(NINE("0,\n")) "]}",
		  "3: " NINE(NO_ROW) " spaced\n"),
	TEXT_CASE("numbers about a puzzle", "size: 1024000\ntime: 12345.67\nseed: 20240517\n"
		  "rank: 7654321\n" A "\n", "5: " A_LINE),
	TEXT_CASE("JSON object", "{\n \"puzzle\": \"" A "\",\n \"solution\": \"" S "\"\n}\n",
		  "2: " A_LINE),
	TEXT_CASE("SadMan",
		  "#A Someone\n[Puzzle]\n" A19 "[State]\n" S19 "[PencilMarks]\n"
		  NINE(",,46,,,,14,,\n") "[Colours]\n" NINE("..2......\n") B19,
		  "3: " A_ROWS "42: " B_ROWS),
	TEXT_CASE("many pencil marks",
		  A "\n[PencilMarks]\n" NINE(NINE("123 45 ") "\n") B19,
		  "1: " A_LINE "12: " B_ROWS),
	TEXT_CASE("a header set off by a rule",
		  "1 2 3 4 5 6 7 8 9\n=====\n" NINE("0 0 0 0 0 0 0 0 0\n"),
		  "3: " NINE(NO_ROW) " spaced\n"),
	TEXT_CASE("a header of letters", "A,B,C,D,E,F,G,H,I\n" CSV19, "2: " A_SPACED),
	TEXT_CASE("a header of numbers", "1,2,3,4,5,6,7,8,9\n" CSV19, "2: " A_SPACED),
	TEXT_CASE("row and column numbers",
		  ",0,1,2,3,4,5,6,7,8\n0,,5,,,,,,,\n1,,,,,,,,,\n2,,,,,,,,,\n3,,,,,,,,,\n"
		  "4,,,,,,,,,\n5,,,,,,,,,\n6,,,,,,,,,\n7,,,,,,,,,\n8,,,,,,,,,7\n",
		  "2: 050000000" NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW NO_ROW
		  "000000007 spaced\n"),
	TEXT_CASE("empty margins", NINE(",,1,,,,,,,,2,\n"), "1: " NINE("100000002") " spaced\n"),
	TEXT_CASE("a title in a spreadsheet", "Puzzle 1,,,,,,,,\n,,,,,,,,\n" CSV19 ",,,,,,,,\n",
		  "3: " A_SPACED),
};

#define T	"145826739627931485938547612583294176791365248462178953214689357379452861856713924"
#define S_LINE	S " line\n"
#define T_LINE	T " line\n"

/* S solves A, and T solves B. */
static const struct text_case solution_cases[] = {
	TEXT_CASE("under a keyword", B "\nExpected_Output\n" S "\n", "1: " B_LINE),
	TEXT_CASE("under other words", A "\n\xe7\xad\x94\n" S19, "1: " A_LINE),
	TEXT_CASE("under a comment", A "\n# L\xc3\xb6sung\n" S "\n", "1: " A_LINE),
	TEXT_CASE("under other words, of something else", B "\nGrid 2\n" S "\n",
		  "1: " B_LINE "3: " S_LINE),
	TEXT_CASE("under no words", A "\n" S "\n", "1: " A_LINE "2: " S_LINE),
	TEXT_CASE("before any puzzle", "Solution 1\n" S "\nSolution 2\n" T "\n",
		  "2: " S_LINE "4: " T_LINE),
	TEXT_CASE("all after all", A "\n" B "\nAnswers\nNo. 1\n" S "\nNo. 2\n" T "\n",
		  "1: " A_LINE "2: " B_LINE),
	TEXT_CASE("more than there are puzzles", A "\nSolution\n" S "\n" T "\n",
		  "1: " A_LINE "4: " T_LINE),
	TEXT_CASE("of an unreadable puzzle", A_HEAD "\nSolution\n" S "\n",
		  "1: invalid: 80 cells, a puzzle has 81\n"),
	TEXT_CASE("a keyword in passing", B "\nIs this answer right?\n" S "\n",
		  "1: " B_LINE "3: " S_LINE),
	TEXT_CASE("no keyword", B "\nUnsolved\n" S "\n", "1: " B_LINE "3: " S_LINE),
	TEXT_CASE("full grids on one line", S " " S " " T "\n", "1: " S_LINE "1: " T_LINE),
};

#define HEADLESS	NO_ROW A_MID A9

static const struct text_case blank_row_cases[] = {
	TEXT_CASE("dashes among zeros", A13 "---------\n" A46 "---------\n" A79, "1: " A_ROWS),
	TEXT_CASE("dashes among dashes", "---------\n" DASH29, "1: " HEADLESS " rows\n"),
	TEXT_CASE("and then a blank line", "---------\n" DASH29 "\n" DASH19,
		  "1: " HEADLESS " rows\n11: " A_ROWS),
	TEXT_CASE("and then another grid", "---------\n" DASH29 DASH19,
		  "1: " HEADLESS " rows\n10: " A_ROWS),
	TEXT_CASE("dashes above a grid", "---------\n" DASH19, "2: " A_ROWS),
	TEXT_CASE("dashes between bands", DASH1 DASH23 "---------\n" DASH46 "---------\n" DASH79,
		  "1: " A_ROWS),
	TEXT_CASE("dashes around bands",
		  "---------\n" DASH46 "---------\n" DASH79 "---------\n"
		  DASH1 DASH23 "---------\n",
		  "2: " A4 A5 A6 A7 A8 A9 A1 A2 A3 " rows\n"),
	TEXT_CASE("dashes of another shape", DASH1 "- - - - - - - - -\n" DASH29, "1: " A_ROWS),
	TEXT_CASE("only dashes", NINE("---------\n"), "1: " NINE(NO_ROW) " rows\n"),
	TEXT_CASE("empty fields as a row", ",,,,,,,,\n" CSV29, "1: " HEADLESS " spaced\n"),
	TEXT_CASE("a blank row with a margin",
		  ",1,,,,,,,,2\n,,,,,,,,,\n,,,,,,,,,\n,,,,,,,,,\n,3,,,,,,,,\n"
		  ",,,,,,,,,\n,,,,,,,,,\n,,,,,,,,,\n,,,,,,,,,\n",
		  "1: 100000002" NO_ROW NO_ROW NO_ROW "300000000" NO_ROW NO_ROW NO_ROW NO_ROW
		  " spaced\n"),
	TEXT_CASE("empty fields between grids", CSV19 ",,,,,,,,\n,,,,,,,,\n" CSV19,
		  "1: " A_SPACED "12: " A_SPACED),
};

static const struct text_case encoding_cases[] = {
	TEXT_CASE("a BOM in each of two files", "\xef\xbb\xbf" A "\n\xef\xbb\xbf# B\n" B "\n",
		  "1: " A_LINE "3: " B_LINE),
	TEXT_CASE("a BOM before a directive", "\xef\xbb\xbf@any " A, "1: " A " line any\n"),
	TEXT_CASE("a full-width digit", "\xef\xbc\x99" A_TAIL, "1: " A_LINE),
	TEXT_CASE("no-break spaces", "1\xc2\xa0" A "\xa0" "2", "1: " A_LINE),
	TEXT_CASE("a middle dot", A_HEAD "\xc2\xb7", "1: " A_LINE),
	TEXT_CASE("curly quotes", "\xe2\x80\x9c" A "\xe2\x80\x9d", "1: " A_LINE),
	TEXT_CASE("a sequence that breaks off", "\xe2\x80\n" A, "2: " A_LINE),
	TEXT_CASE("half a UTF-16 BOM", "\xff\xff\n" A, "2: " A_LINE),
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
	TEXT_CASE("not for a grid that waits", "---------\n" DASH29 "@any\n",
		  "1: " HEADLESS " rows\n"),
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
