// SPDX-License-Identifier: GPL-2.0
/* Write random puzzles in each layout, cut the text at random, and get the same puzzles back. */

#include <linux/sched.h>

#include "layout.h"
#include "parse_case.h"

#define ROUNDS	25

static void layout_name(const struct layout *layout, char *description)
{
	strscpy(description, layout->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(layout, layouts, layout_name);

static void round_trips(struct kunit *test, bool damage)
{
	struct sample *sample = kunit_kzalloc(test, sizeof(*sample), GFP_KERNEL);
	const struct layout *layout = test->param_value;
	u64 seed = layout - layouts;

	KUNIT_ASSERT_NOT_NULL(test, sample);
	for (int round = 0; round < ROUNDS; round++) {
		const char *log, *error;

		sample_write(sample, layout, damage, &seed);
		log = feed_all(test->priv, sample->text, sample->len, 1 << round % 12, &seed);
		error = sample_check(sample, layout, log);
		KUNIT_ASSERT_NULL_MSG(test, error, "round %d: %s:\n%s", round, error, log);
		cond_resched();
	}
}

static void puzzles_come_back(struct kunit *test)
{
	round_trips(test, false);
}

static void damage_costs_one_puzzle(struct kunit *test)
{
	round_trips(test, true);
}

static struct kunit_case layout_cases[] = {
	KUNIT_CASE_PARAM(puzzles_come_back, layout_gen_params),
	KUNIT_CASE_PARAM(damage_costs_one_puzzle, layout_gen_params),
	{}
};

static struct kunit_suite layout_suite = {
	.name = "sudoku_layout",
	.init = parse_test_init,
	.test_cases = layout_cases,
};

kunit_test_suite(layout_suite);
