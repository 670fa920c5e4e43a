// SPDX-License-Identifier: GPL-2.0
/* Damaged text gets one answer that names the cause, and what follows is still read. */

#include "text_case.h"

/* A "!" stands for the advice to try sudokuctl. */
#define NO_PUZZLE	"1: invalid: no puzzle found, expected 81 cells or nine rows of nine\n"
#define BINARY		"a NUL, as in UTF-16 or binary data!\n"
#define ORPHAN		"a solution with no readable puzzle!\n"

/* A damaged line, and a good one after it. */
#define BAD_LINE(name, text, reason) \
	TEXT_CASE(name, text "\n" B "\n", "1: invalid: " reason "2: " B_LINE)

static const struct text_case line_cases[] = {
	BAD_LINE("80 cells", A_HEAD, "80 cells, a puzzle has 81\n"),
	BAD_LINE("82 cells", A "0", "82 cells, a puzzle has 81\n"),
	BAD_LINE("two with no gap", A S, "162 cells, a puzzle has 81!\n"),
	BAD_LINE("cut short", A1 A2 "0.3", "21 cells, a puzzle has 81\n"),
	BAD_LINE("80 cells and a rating", A_HEAD " 7", "80 cells, a puzzle has 81\n"),
	BAD_LINE("80 cells and a solution", "7," A_HEAD "," S, "80 cells, a puzzle has 81\n"),
	BAD_LINE("80 cells and a label", "board = [" NINE("0,0,0,0,0,0,0,0,") "0,0,0,0,0,0,0,0]",
		 "80 cells, a puzzle has 81!\n"),
	BAD_LINE("a stray", A1 "1o0348000" A3 A4 A5 A6 A7 A8 A9, "stray character at column 11\n"),
	BAD_LINE("its column counts characters", "\xc3\xa9 ?" A_TAIL,
		 "stray character at column 3\n"),
	BAD_LINE("and directives", "@end ?" A_TAIL, "stray character at column 6\n"),
	BAD_LINE("unknown blanks", NINE("?12345678"), "stray character at column 1!\n"),
	BAD_LINE("a space in it", A1 A2 A3 A4 " " A5 A6 A7 A8 A9,
		 "the cells are unevenly separated!\n"),
	BAD_LINE("82 separated", NINE(NINE("0,")) "1", "82 cells, a puzzle has 81!\n"),
	BAD_LINE("6x6", A1 A2 A3 A4, "36 cells, only 9x9 is supported\n"),
	BAD_LINE("16x16", A B "ABCDEFG......" A, "256 cells, only 9x9 is supported\n"),
	BAD_LINE("two puzzles", A " " B, "2 puzzles on one line!\n"),
	BAD_LINE("a solution alone", "NULL," S, ORPHAN),
	BAD_LINE("a solution beside an id", "7,," S, ORPHAN),
	BAD_LINE("a NUL", A1 "\0" A, BINARY),
};

/* A grid with a damaged fourth row, and a good grid that abuts. */
#define BAD_ROW(name, text, reason) \
	TEXT_CASE(name, A13 text "\n" A5 "\n" A6 "\n" A79 B19, \
		  "1: invalid: row 4 (line 4): " reason "10: " B_ROWS)

static const struct text_case row_cases[] = {
	BAD_ROW("8 cells", "00300006", "8 cells, a row has 9\n"),
	BAD_ROW("10 cells", "0 0 3 0 0 0 0 6 1 0", "10 cells, a row has 9!\n"),
	BAD_ROW("a field too few", "1,2,3,,,,6,7", "8 cells, a row has 9!\n"),
	BAD_ROW("a stray", "003000o61", "stray character at column 7\n"),
	BAD_ROW("a space missing", "0 0 3 0 00 0 6 1", "the cells are unevenly separated!\n"),
	TEXT_CASE("two bad rows get one answer", A13 "00300006\n01240500\n" A6 "\n" A79,
		  "1: invalid: row 4 (line 4): 8 cells, a row has 9\n"),
	TEXT_CASE("a bad first row, abutting", B19 "93005708\n" A29 B19,
		  "1: " B_ROWS "10: invalid: row 1 (line 10): 8 cells, a row has 9\n19: " B_ROWS),
	TEXT_CASE("a bad ninth row", A18 "0907000",
		  "1: invalid: row 9 (line 9): 7 cells, a row has 9\n"),
};

#define ROWS(count, last)	"invalid: " count " up to line " last ", a puzzle has 9!\n"
#define NOTATION		"digits, but not as 81 cells or nine rows of nine!\n"
#define FOUR(s)			s s s s

static const struct text_case run_cases[] = {
	TEXT_CASE("the input ends", A13 A46, "1: " ROWS("6 rows", "6")),
	TEXT_CASE("one row", A1, "1: " ROWS("1 row", "1")),
	TEXT_CASE("a title ends it", A18 "Grid 02\n" B19, "1: " ROWS("8 rows", "8") "10: " B_ROWS),
	TEXT_CASE("a blank line ends it", A18 "\n" B19, "1: " ROWS("8 rows", "8") "10: " B_ROWS),
	TEXT_CASE("a puzzle ends it", A13 B "\n", "1: " ROWS("3 rows", "3") "4: " B_LINE),
	TEXT_CASE("a directive ends it", A13 "@any\n" B,
		  "1: " ROWS("3 rows", "3") "5: " B " line any\n"),
	TEXT_CASE("a row too many", A19 A1 "\n\n" B19, "1: " ROWS("10 rows", "10") "12: " B_ROWS),
	TEXT_CASE("a lost row costs the whole run", B19 A18 B19 B19, "1: " ROWS("35 rows", "35")),
	TEXT_CASE("and so does a stray blank line", B19 A1 "\n\n" A29 B19,
		  "1: " ROWS("10 rows", "10") "12: " ROWS("17 rows", "28")),
	TEXT_CASE("a bad first row is a title", "93005708\n" A29, "2: " ROWS("8 rows", "9")),
	TEXT_CASE("a header of numbers", "1,2,3,4,5,6,7,8,9\n" CSV19, "1: " ROWS("10 rows", "10")),
	TEXT_CASE("empty rows between nine grids", NINE(CSV19 ",,,,,,,,\n"),
		  "1: invalid: the grids up to line 90 have extra rows between them!\n"),
	TEXT_CASE("headers above nine grids", NINE("123456789\n" A19),
		  "1: invalid: the grids up to line 90 have extra rows between them!\n"),
	TEXT_CASE("two rows above nine grids", NINE(",,,,,,,,\n123456789\n" A19),
		  "1: invalid: the grids up to line 99 have extra rows between them!\n"),
	TEXT_CASE("4x4", "4\n1004\n0200\n0030\n4001\n",
		  "1: invalid: a 4x4 grid, only 9x9 is supported\n"),
	TEXT_CASE("16x16", FOUR(FOUR("1 0 0 12 0 0 0 16 0 0 3 0 0 0 0 10\n")) B19,
		  "1: invalid: a 16x16 grid, only 9x9 is supported\n17: " B_ROWS),
	TEXT_CASE("an unknown notation", A "\n" NINE("r1c2=3\n") B19,
		  "1: " A_LINE "2: invalid: 27 " NOTATION "11: " B_ROWS),
	TEXT_CASE("full-width digits", NINE("\xef\xbc\x91\xef\xbc\x99\n"),
		  "1: invalid: 18 " NOTATION),
	TEXT_CASE("a word", "hello\n", NO_PUZZLE),
	TEXT_CASE("a count", "123\n", NO_PUZZLE),
	TEXT_CASE("a rule", "+---+\n---------\n", NO_PUZZLE),
};

#define LIMIT	"the limit of @count or @all must be a whole number from 1 to 2^64-1\n"
#define UNKNOWN	"unknown directive, try @smallest, @any, @unique, @count, @all or @format\n"
#define FORMAT	"@format takes auto, line, rows, spaced or boxed\n"

static const struct text_case directive_cases[] = {
	BAD_LINE("unknown", "@fastest", UNKNOWN),
	BAD_LINE("a prefix", "@an", UNKNOWN),
	BAD_LINE("its line has no other effect", "@any @ " A, UNKNOWN),
	BAD_LINE("zero", "@count=0", LIMIT),
	BAD_LINE("empty", "@all=", LIMIT),
	BAD_LINE("negative", "@count=-1", LIMIT),
	BAD_LINE("2^64", "@count=18446744073709551616", LIMIT),
	BAD_LINE("far more", "@count=99999999999999999999", LIMIT),
	BAD_LINE("a value", "@any=1", "this directive takes no value\n"),
	BAD_LINE("a sign", "@count=+1", LIMIT),
	BAD_LINE("too long", "@count=" A, "the directive is too long, or is no text\n"),
	BAD_LINE("another way for errors", "@errors=ignore", "@errors takes fail or answers\n"),
	BAD_LINE("no format", "@format", FORMAT),
	BAD_LINE("another format", "@format=json", FORMAT),
};

KUNIT_ARRAY_PARAM(line, line_cases, text_case_name);
KUNIT_ARRAY_PARAM(row, row_cases, text_case_name);
KUNIT_ARRAY_PARAM(run, run_cases, text_case_name);
KUNIT_ARRAY_PARAM(directive, directive_cases, text_case_name);

static struct kunit_case reader_errors_cases[] = {
	TEXT_TABLE("lines", line_gen_params),
	TEXT_TABLE("rows", row_gen_params),
	TEXT_TABLE("runs", run_gen_params),
	TEXT_TABLE("directives", directive_gen_params),
	{}
};

static struct kunit_suite reader_errors_suite = {
	.name = "sudoku_reader_errors",
	.init = text_test_init,
	.test_cases = reader_errors_cases,
};

kunit_test_suite(reader_errors_suite);
