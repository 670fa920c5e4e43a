// SPDX-License-Identifier: GPL-2.0
/* Damaged text gets one answer that names the cause, and what follows is still read. */

#include "text_case.h"

#define NO_PUZZLE	"1: invalid: no puzzle found, expected 81 cells or nine rows of nine\n"
#define PENCIL		"pencil marks are not supported\n"
#define SPACES		"(are spaces the blanks? write them as 0 or .)\n"
#define BINARY		"(binary data, or UTF-16 with no BOM?)\n"

/* A damaged line, and a good one after it. */
#define BAD_LINE(name, text, reason) \
	TEXT_CASE(name, text "\n" B "\n", "1: invalid: " reason "2: " B_LINE)

static const struct text_case line_cases[] = {
	BAD_LINE("80 cells", A_HEAD, "80 cells, a puzzle has 81\n"),
	BAD_LINE("82 cells", A "0", "82 cells, a puzzle has 81\n"),
	BAD_LINE("two with no gap", A S, "162 cells, a puzzle has 81\n"),
	BAD_LINE("cut short", A1 A2 "0.3", "21 cells, a puzzle has 81\n"),
	BAD_LINE("cut short in markup", "<game data=\"" A1 A2 A3 "\"/>",
		 "27 cells, a puzzle has 81\n"),
	BAD_LINE("80 cells and a rating", A_HEAD " 7", "80 cells from column 1, a puzzle has 81\n"),
	BAD_LINE("80 cells and a solution", "7," A_HEAD "," S,
		 "80 cells from column 3, a puzzle has 81\n"),
	BAD_LINE("a stray", A1 "1o0348000" A3 A4 A5 A6 A7 A8 A9, "stray character at column 11\n"),
	BAD_LINE("a stray too many", "?" A, "stray character at column 1\n"),
	BAD_LINE("a stray and a solution", A_HEAD "\xc3\xa9," S, "stray character at column 81\n"),
	BAD_LINE("unknown blanks", NINE("o1oo2oo3o"), "stray character at column 1\n"),
	BAD_LINE("a space in it", A1 A2 A3 A4 " " A5 A6 A7 A8 A9,
		 "cells are unevenly separated at column 38\n"),
	BAD_LINE("a slash for a cell", A1 A2 A3 A4 "0124/5000" A6 A7 A8 A9,
		 "80 cells, a puzzle has 81\n"),
	BAD_LINE("82 separated", NINE(NINE("0,")) "1", "82 cells, a puzzle has 81\n"),
	BAD_LINE("a stray among separated", NINE("0 0 0 0 0 0 0 0 ") "? 0 0 0 0 0 0 0 0",
		 "stray character at column 145\n"),
	BAD_LINE("ragged lists", "[[0,0,0,0,0,0,0,0],[0," NINE("0,0,0,0,0,0,0,0,") "]]",
		 "cells are unevenly separated at column 21\n"),
	BAD_LINE("leading zeros lost", "3000061" A5 A6 A7 A8 A9 A1 A2 A3,
		 "79 cells, a puzzle has 81 (were leading zeros lost?)\n"),
	BAD_LINE("rounded by a spreadsheet", "9.30057E+80,9.34657E+80",
		 "a rounded number at column 1, save the puzzles as text\n"),
	BAD_LINE("81 dashes", NINE("---------"),
		 "ambiguous: 81 dashes may be a rule or an empty grid\n"),
	BAD_LINE("4x4", "1..4.2....3.4..1",
		 "16 cells, a puzzle has 81 (4x4 is not supported, only 9x9)\n"),
	BAD_LINE("16x16", A B "ABCDEFG......" A,
		 "256 cells, a puzzle has 81 (16x16 is not supported, only 9x9)\n"),
	BAD_LINE("nine characters a cell", NINE(NINE("1.3...7..")), "729 cells, " PENCIL),
	BAD_LINE("pencil marks", NINE("1 2 3 4 5 6 7 89 89 "),
		 "several digits at column 15, " PENCIL),
	BAD_LINE("a question mark among zeros", "?" A_TAIL, "stray character at column 1\n"),
	BAD_LINE("a game id", "3x3:9_3b5_7a8_2_1b3_4_8c8b1a9_3a7b3d6_1a1_2_4a5f8_1_3d7",
		 "letters among the digits at column 8, game ids are not supported\n"),
	BAD_LINE("spaces for blanks", "93  57 821  348   8  1 93 7  3    61 124 5      813",
		 "25 cells, a puzzle has 81 " SPACES),
	BAD_LINE("unknown blanks beside a solution",
		 "{\"q\": \"" NINE("o1oo2oo3o\\n") "\", \"a\": " S "}",
		 "stray character at column 8\n"),
	BAD_LINE("and after one", S "," NINE("u,1,u,u,2,u,u,3,u,"),
		 "stray character at column 83\n"),
	BAD_LINE("rounded beside a solution", "9.30057E+80," S,
		 "a rounded number at column 1, save the puzzles as text\n"),
	BAD_LINE("a NUL", A1 "\0" A, "control character at column 10 " BINARY),
	TEXT_CASE("damaged among others", A " " A_HEAD " " B "\n",
		  "1: " A_LINE "1: invalid: 80 cells from column 83, a puzzle has 81\n1: " B_LINE),
};

/* A grid with a damaged fourth row, and a good grid that abuts. */
#define BAD_ROW(name, text, reason) \
	TEXT_CASE(name, A13 text "\n" A5 "\n" A6 "\n" A79 B19, \
		  "1: invalid: row 4 (line 4): " reason "10: " B_ROWS)

static const struct text_case row_cases[] = {
	BAD_ROW("8 cells", "00300006", "8 cells, a row has 9\n"),
	BAD_ROW("10 cells", "0 0 3 0 0 0 0 6 1 0", "10 cells, a row has 9\n"),
	BAD_ROW("one cell", "0", "1 cell, a row has 9\n"),
	BAD_ROW("a field too few", ",,3,,,,6,1", "8 cells, a row has 9\n"),
	BAD_ROW("a word in a field", ",,3,,none,,,6,1", "stray character at column 6\n"),
	BAD_ROW("a list too short", "[0, 0, 3, 0, 0, 0, 0, 6],", "8 cells, a row has 9\n"),
	BAD_ROW("leading zeros lost", "3000061",
		"7 cells, a row has 9 (were leading zeros lost?)\n"),
	BAD_ROW("a stray", "003000o61", "stray character at column 7\n"),
	BAD_ROW("a spaced stray", "0 0 3 ? 0 0 0 6 1", "stray character at column 7\n"),
	BAD_ROW("letters for blanks", "o o 3 o o o o 6 1", "stray character at column 1\n"),
	BAD_ROW("nine letters", "abcdefghi", "stray character at column 1\n"),
	BAD_ROW("a space missing", "0 0 3 0 00 0 6 1",
		"cells are unevenly separated at column 9\n"),
	BAD_ROW("pencil marks", "45 458 3 29 279 2 4 6 1",
		"several digits at column 1, " PENCIL),
	BAD_ROW("pencil marks in fields", ",,3,29,,,,6,1",
		"several digits at column 5, " PENCIL),
	BAD_ROW("a digit out of place", "|  3    |       |   6 1 |",
		"3 cells, a row has 9\n"),
	BAD_ROW("spaces among zeros", "  3|   | 61",
		"a cell is missing, or is a space unlike the other blanks\n"),
	BAD_ROW("a NUL", "003\0" "00061", "control character at column 4 " BINARY),
};

#define ENDS(rows)	"invalid: the grid ends after " rows ", a puzzle has 9\n"
#define NOTATION	"but not as 81 cells or nine rows of nine\n"
#define SIXTEEN		"1 0 0 12 0 0 0 16 0 0 3 0 0 0 0 10\n"

static const struct text_case grid_cases[] = {
	TEXT_CASE("the input ends", A13 A46, "1: " ENDS("6 rows")),
	TEXT_CASE("one row", A1, "1: " ENDS("1 row")),
	TEXT_CASE("one bad row", "93..57.8", "1: invalid: 8 cells, a puzzle has 81\n"),
	TEXT_CASE("a title ends it", A18 "Grid 02\n" B19, "1: " ENDS("8 rows") "10: " B_ROWS),
	TEXT_CASE("a blank line ends it", A18 "\n" B19, "1: " ENDS("8 rows") "10: " B_ROWS),
	TEXT_CASE("a rule ends it", A13 A46 "=====\n" B19, "1: " ENDS("6 rows") "8: " B_ROWS),
	TEXT_CASE("a puzzle ends it", A13 B "\n", "1: " ENDS("3 rows") "4: " B_LINE),
	TEXT_CASE("a directive ends it", A13 "@any\n" B,
		  "1: " ENDS("3 rows") "5: " B " line any\n"),
	TEXT_CASE("a row too many", A19 A1 "\n\n" B19,
		  "1: " A_ROWS "10: " ENDS("1 row") "12: " B_ROWS),
	TEXT_CASE("a bad first row", "93005708\n" A29 "\n" B19,
		  "1: count\n1: invalid: row 1 (line 1): 8 cells, a row has 9\n11: " B_ROWS),
	TEXT_CASE("a bad first row, abutting", B19 "93005708\n" A29 B19,
		  "1: " B_ROWS "10: invalid: row 1 (line 10): 8 cells, a row has 9\n19: " B_ROWS),
	TEXT_CASE("a NUL in the first row", "930\0" "57082\n" A29 B19,
		  "1: invalid: control character at column 4 " BINARY "10: " B_ROWS),
	TEXT_CASE("a rule or a row",
		  "---------\n1--------\n2--------\n3--------\n4--------\n5--------\n"
		  "6--------\n7--------\n8--------\n9--------\n" B19,
		  "1: invalid: ambiguous: line 1 may be a row or a rule\n11: " B_ROWS),
	TEXT_CASE("a header or a row", "1 2 3 4 5 6 7 8 9\n" NINE("0 0 0 0 0 0 0 0 0\n") B19,
		  "1: invalid: ambiguous: line 1 may be a row or a heading\n11: " B_ROWS),
	TEXT_CASE("either margin", NINE(",1,,,,,,,,\n"),
		  "1: invalid: row 1 (line 1): 10 cells, a row has 9\n"),
	TEXT_CASE("4x4", "1004\n0200\n0030\n4001\n\n" B19,
		  "1: count\n1: invalid: a 4x4 grid, only 9x9 is supported\n6: " B_ROWS),
	TEXT_CASE("6x6", "1..4..\n.2....\n..3..6\n4....1\n......\n.6..3.\n\n" B19,
		  "1: invalid: a 6x6 grid, only 9x9 is supported\n8: " B_ROWS),
	TEXT_CASE("16x16",
		  NINE(SIXTEEN) SIXTEEN SIXTEEN SIXTEEN SIXTEEN SIXTEEN SIXTEEN SIXTEEN B19,
		  "1: invalid: a 16x16 grid, only 9x9 is supported\n17: " B_ROWS),
	TEXT_CASE("too few, one on a line", NINE("0\n1\n") B,
		  "1: invalid: 18 cells, a puzzle has 81\n19: " B_LINE),
	TEXT_CASE("a stray, one on a line", NINE("0\n0\n0\n0\n0\n?\n0\n0\n0\n") B19,
		  "1: invalid: line 6 has something that is no cell\n82: " B_ROWS),
	TEXT_CASE("a list with one too many", "[\n" NINE(NINE("0,\n")) "0\n]\n" B,
		  "2: invalid: 82 cells, a puzzle has 81\n85: " B_LINE),
	TEXT_CASE("lists with one too few",
		  "[\n" NINE("[\n0,\n0,\n0,\n0,\n0,\n0,\n0,\n0\n],\n") "]",
		  "3: invalid: row 1 (line 3): 8 cells, a row has 9\n"),
	TEXT_CASE("an unknown notation", A "\n" NINE("r1c2=3 r4c5=6\n") B19,
		  "1: " A_LINE "2: invalid: 18 digits, " NOTATION "11: " B_ROWS),
	TEXT_CASE("a table in HTML", NINE("<tr><td>5</td><td></td><td>3</td></tr>\n"),
		  "1: invalid: 18 digits, " NOTATION),
	TEXT_CASE("a word", "hello\n", NO_PUZZLE),
	TEXT_CASE("a count", "123\n", "1: count\n" NO_PUZZLE),
	TEXT_CASE("a digit", "5", NO_PUZZLE),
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
	BAD_LINE("too long", "@count=" A, "the directive is too long\n"),
	BAD_LINE("another way for errors", "@errors=ignore", "@errors takes fail or answers\n"),
	BAD_LINE("no format", "@format", FORMAT),
	BAD_LINE("another format", "@format=json", FORMAT),
};

KUNIT_ARRAY_PARAM(line, line_cases, text_case_name);
KUNIT_ARRAY_PARAM(row, row_cases, text_case_name);
KUNIT_ARRAY_PARAM(grid, grid_cases, text_case_name);
KUNIT_ARRAY_PARAM(directive, directive_cases, text_case_name);

static struct kunit_case reader_errors_cases[] = {
	TEXT_TABLE("lines", line_gen_params),
	TEXT_TABLE("rows", row_gen_params),
	TEXT_TABLE("grids", grid_gen_params),
	TEXT_TABLE("directives", directive_gen_params),
	{}
};

static struct kunit_suite reader_errors_suite = {
	.name = "sudoku_reader_errors",
	.init = text_test_init,
	.test_cases = reader_errors_cases,
};

kunit_test_suite(reader_errors_suite);
