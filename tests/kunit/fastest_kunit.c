// SPDX-License-Identifier: GPL-2.0
/* The race behind engine=auto. */

#include <kunit/test.h>

#include "device/fastest.h"

/* So great a handicap that no load on the machine can make up for it. */
#define HANDICAP	30

static const struct sudoku_engine *scalar, *field[4];

static enum sudoku_board_state deduce_slowly(struct sudoku_frame *to,
					     const struct sudoku_board *from,
					     struct sudoku_candidates strike)
{
	static struct sudoku_frame spare;

	for (int i = 1; i < HANDICAP; i++)
		scalar->deduce(&spare, from, strike);
	return scalar->deduce(to, from, strike);
}

static const struct sudoku_engine *runner(unsigned int index)
{
	return field[index];
}

static void the_fastest_wins_from_any_place(struct kunit *test)
{
	struct sudoku_engine slow;

	scalar = sudoku_engine_find("scalar");
	slow = *scalar;
	slow.deduce = deduce_slowly;
	for (int place = 0; place < 3; place++) {
		for (int i = 0; i < 3; i++)
			field[i] = i == place ? scalar : &slow;
		KUNIT_EXPECT_PTR_EQ_MSG(test, sudoku_fastest(runner), scalar, "place %d", place);
	}
}

static struct kunit_case fastest_cases[] = {
	KUNIT_CASE(the_fastest_wins_from_any_place),
	{}
};

static struct kunit_suite fastest_suite = {
	.name = "sudoku_fastest",
	.test_cases = fastest_cases,
};

kunit_test_suite(fastest_suite);
