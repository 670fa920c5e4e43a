// SPDX-License-Identifier: GPL-2.0
/* The race behind engine=auto. */

#include <kunit/test.h>
#include <linux/ktime.h>

#include "device/fastest.h"

/* So great a handicap that no load on the machine can make up for it. */
#define HANDICAP	30
#define SLOW_CLOCK_NS	(2 * NSEC_PER_MSEC)

static const struct sudoku_engine *scalar, *field[4];
static u64 clock_recovers_at;

static enum sudoku_board_state deduce_slowly(struct sudoku_frame *to,
					     const struct sudoku_board *from,
					     struct sudoku_candidates strike)
{
	static struct sudoku_frame spare;

	for (int i = 1; i < HANDICAP; i++)
		scalar->deduce(&spare, from, strike);
	return scalar->deduce(to, from, strike);
}

static enum sudoku_board_state deduce_and_slow_the_clock(struct sudoku_frame *to,
							 const struct sudoku_board *from,
							 struct sudoku_candidates strike)
{
	clock_recovers_at = ktime_get_ns() + SLOW_CLOCK_NS;
	return deduce_slowly(to, from, strike);
}

static enum sudoku_board_state deduce_at_full_clock(struct sudoku_frame *to,
						    const struct sudoku_board *from,
						    struct sudoku_candidates strike)
{
	while (ktime_get_ns() < clock_recovers_at)
		cpu_relax();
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

static void slowing_the_clock_for_a_rival_wins_nothing(struct kunit *test)
{
	struct sudoku_engine wide, narrow;

	scalar = sudoku_engine_find("scalar");
	wide = *scalar;
	wide.deduce = deduce_and_slow_the_clock;
	narrow = *scalar;
	narrow.deduce = deduce_at_full_clock;
	field[0] = &wide;
	field[1] = &narrow;
	field[2] = NULL;
	KUNIT_EXPECT_TRUE(test, sudoku_fastest(runner) == &narrow);
}

static struct kunit_case fastest_cases[] = {
	KUNIT_CASE(the_fastest_wins_from_any_place),
	KUNIT_CASE(slowing_the_clock_for_a_rival_wins_nothing),
	{}
};

static struct kunit_suite fastest_suite = {
	.name = "sudoku_fastest",
	.test_cases = fastest_cases,
};

kunit_test_suite(fastest_suite);
