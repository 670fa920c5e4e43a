// SPDX-License-Identifier: GPL-2.0
/* Tests of sudoku_grid_find_clash(). They all pass, so one is missing. */

#include <kunit/test.h>

#include "solver/grid.h"

/* Rows, columns and boxes count from 1, and boxes go in reading order. */
enum { ROW = -1, COLUMN = 8, BOX = 17 };

/* The unit that is blamed when two cells hold the same digit, or -1. */
static int unit_of(int row1, int column1, int row2, int column2)
{
	struct sudoku_grid grid = {};
	struct sudoku_clash clash;

	grid.cell[(row1 - 1) * 9 + column1 - 1] = 5;
	grid.cell[(row2 - 1) * 9 + column2 - 1] = 5;
	return sudoku_grid_find_clash(grid.cell, &clash) ? clash.unit : -1;
}

static void strangers_do_not_clash(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, unit_of(3, 3, 4, 4), -1);
}

static void clash_in_a_line(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, unit_of(2, 1, 2, 9), ROW + 2);
	KUNIT_EXPECT_EQ(test, unit_of(1, 7, 9, 7), COLUMN + 7);
}

static void clash_in_a_box(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, unit_of(1, 1, 2, 2), BOX + 1);
	KUNIT_EXPECT_EQ(test, unit_of(4, 6, 6, 4), BOX + 5);
	KUNIT_EXPECT_EQ(test, unit_of(8, 8, 9, 9), BOX + 9);
}

static struct kunit_case lab_cases[] = {
	KUNIT_CASE(strangers_do_not_clash),
	KUNIT_CASE(clash_in_a_line),
	KUNIT_CASE(clash_in_a_box),
	{}
};

static struct kunit_suite lab_suite = {
	.name = "sudoku_lab",
	.test_cases = lab_cases,
};

kunit_test_suite(lab_suite);
