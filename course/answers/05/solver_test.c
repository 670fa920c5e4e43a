// SPDX-License-Identifier: GPL-2.0
/* Tests of what solver.h promises, and of nothing that is particular to one solver. */

#include <kunit/test.h>
#include <linux/module.h>

#include "solver.h"

static enum solver_state run(struct solver *solver, const u8 *puzzle)
{
	enum solver_state state;

	solver_start(solver, puzzle);
	do {
		state = solver_step(solver);
	} while (state == SOLVER_BUSY);
	return state;
}

static void from_text(u8 *cell, const char *text)
{
	for (int at = 0; at < CELLS; at++)
		cell[at] = text[at] - '0';
}

static bool are_peers(int a, int b)
{
	return a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
}

/* By the rules, since a puzzle may have several solutions. */
static void expect_solved(struct kunit *test, const u8 *puzzle)
{
	struct solver solver;

	KUNIT_ASSERT_EQ(test, run(&solver, puzzle), SOLVER_SOLVED);
	for (int at = 0; at < CELLS; at++) {
		u8 digit = solver.cell[at];

		KUNIT_ASSERT_TRUE_MSG(test, digit >= 1 && digit <= 9, "cell %d", at);
		KUNIT_ASSERT_TRUE_MSG(test, !puzzle[at] || digit == puzzle[at], "given %d", at);
		for (int other = 0; other < at; other++)
			if (are_peers(at, other))
				KUNIT_ASSERT_NE_MSG(test, solver.cell[other], digit,
						    "cells %d and %d clash", other, at);
	}
}

static void solves_the_empty_grid(struct kunit *test)
{
	u8 puzzle[CELLS] = {};

	expect_solved(test, puzzle);
}

static void takes_back_wrong_guesses(struct kunit *test)
{
	static const char text[] =
		"060000080000409006705000400002790004000000000800002165300020000050900000609873000";
	u8 puzzle[CELLS];

	from_text(puzzle, text);
	expect_solved(test, puzzle);
}

static void finds_that_there_is_no_solution(struct kunit *test)
{
	u8 puzzle[CELLS] = { 1, 2, 3, 4, 5, 6, 7, 8 };
	struct solver solver;

	/* The first row ends with a 9, which this forbids. */
	puzzle[4 * 9 + 8] = 9;
	KUNIT_EXPECT_EQ(test, run(&solver, puzzle), SOLVER_UNSOLVABLE);
}

static void checks_the_givens(struct kunit *test)
{
	struct solver solver;
	u8 puzzle[CELLS];

	/* A full grid, in which only the boxes repeat digits. */
	for (int at = 0; at < CELLS; at++)
		puzzle[at] = (at / 9 + at) % 9 + 1;
	KUNIT_EXPECT_EQ(test, run(&solver, puzzle), SOLVER_UNSOLVABLE);
}

static struct kunit_case solver_cases[] = {
	KUNIT_CASE(solves_the_empty_grid),
	KUNIT_CASE(takes_back_wrong_guesses),
	KUNIT_CASE(finds_that_there_is_no_solution),
	KUNIT_CASE(checks_the_givens),
	{}
};

static struct kunit_suite solver_suite = {
	.name = "solver",
	.test_cases = solver_cases,
};

kunit_test_suite(solver_suite);

MODULE_DESCRIPTION("Tests of the sudoku solver");
MODULE_LICENSE("GPL");
