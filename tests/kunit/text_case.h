/* SPDX-License-Identifier: GPL-2.0 */
/* Puzzles for the reader's case tables, and the running of such a table. */
#ifndef SUDOKU_TEST_TEXT_CASE_H
#define SUDOKU_TEST_TEXT_CASE_H

#include <kunit/test.h>

#include "feed.h"

/* Puzzle A: by rows, whole, and without its first or last cell. */
#define A1 "930057082"
#define A2 "100348000"
#define A3 "800109307"
#define A4 "003000061"
#define A5 "012405000"
#define A6 "000813000"
#define A7 "070084009"
#define A8 "065000700"
#define A9 "090700000"
#define A	A1 A_MID A9
#define A_MID	A2 A3 A4 A5 A6 A7 A8
#define A_TAIL	"30057082" A_MID A9
#define A_HEAD	A1 A_MID "09070000"

/* Its rows 1 to 3, 4 to 6 and so on, each on a line. */
#define A13	A1 "\n" A2 "\n" A3 "\n"
#define A46	A4 "\n" A5 "\n" A6 "\n"
#define A78	A7 "\n" A8 "\n"
#define A79	A78 A9 "\n"
#define A18	A13 A46 A78
#define A29	A2 "\n" A3 "\n" A46 A79
#define A19	A13 A46 A79

/* Rows of A with dashes for blanks, with empty fields, and with spaces between the cells. */
#define DASH1 "93--57-82\n"
#define DASH23 \
	"1--348---\n8--1-93-7\n"
#define DASH46 \
	"--3----61\n-124-5---\n---813---\n"
#define DASH79 \
	"-7--84--9\n-65---7--\n-9-7-----\n"
#define DASH29 DASH23 DASH46 DASH79
#define DASH19 DASH1 DASH29
#define CSV1 "9,3,,,5,7,,8,2\n"
#define CSV28 \
	"1,,,3,4,8,,,\n8,,,1,,9,3,,7\n,,3,,,,,6,1\n,1,2,4,,5,,,\n,,,8,1,3,,,\n,7,,,8,4,,,9\n" \
	",6,5,,,,7,,\n"
#define CSV18 CSV1 CSV28
#define CSV29 CSV28 ",9,,7,,,,,\n"
#define CSV19 CSV1 CSV29

/* The solution of A, and another puzzle. */
#define S "934657182127348956856129347583972461712465893649813275371584629465291738298736514"
#define B "145806009007001000930540602000004006790005240002178003000080307070000001050010020"
#define S19	"934657182\n127348956\n856129347\n583972461\n712465893\n" \
		"649813275\n371584629\n465291738\n298736514\n"
#define B19	"145806009\n007001000\n930540602\n000004006\n790005240\n" \
		"002178003\n000080307\n070000001\n050010020\n"

/* How they are logged. */
#define A_LINE		A " line\n"
#define B_LINE		B " line\n"
#define A_ROWS		A " rows\n"
#define B_ROWS		B " rows\n"
#define A_SPACED	A " spaced\n"

#define NO_ROW	"000000000"
#define NINE(s)	s s s s s s s s s

/* What a text must give, as struct feed logs it. The text may hold NULs. */
struct text_case {
	const char *name;
	const char *text;
	size_t len;
	const char *log;
};

#define TEXT_CASE(name, text, log)	{ name, text, sizeof(text) - 1, log }

/* A KUnit case that runs a table of them. */
#define TEXT_TABLE(title, params) \
	{ .run_case = text_case_run, .name = title, .generate_params = params }

static inline void text_case_name(const struct text_case *c, char *description)
{
	strscpy(description, c->name, KUNIT_PARAM_DESC_SIZE);
}

int text_test_init(struct kunit *test);
void text_case_run(struct kunit *test);

#endif /* SUDOKU_TEST_TEXT_CASE_H */
