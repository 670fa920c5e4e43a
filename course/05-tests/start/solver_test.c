// SPDX-License-Identifier: GPL-2.0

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

static void solves_the_empty_grid(struct kunit *test)
{
	u8 puzzle[CELLS] = {};
	struct solver solver;

	KUNIT_EXPECT_EQ(test, run(&solver, puzzle), SOLVER_SOLVED);
}

static struct kunit_case solver_cases[] = {
	KUNIT_CASE(solves_the_empty_grid),
	{}
};

static struct kunit_suite solver_suite = {
	.name = "solver",
	.test_cases = solver_cases,
};

kunit_test_suite(solver_suite);

MODULE_LICENSE("GPL");
