// SPDX-License-Identifier: GPL-2.0
/* Properties of the reader, for random puzzles in each layout. */

#include <linux/sched.h>

#include "sample.h"
#include "text_case.h"

#ifndef ROUNDS
#define ROUNDS	24
#endif

static void layout_name(const struct layout *layout, char *description)
{
	strscpy(description, layout->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(layout, layouts, layout_name);

static struct sample *new_sample(struct kunit *test)
{
	struct sample *sample = kunit_kzalloc(test, sizeof(*sample), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, sample);
	return sample;
}

/* The text is cut at random. */
static void round_trips(struct kunit *test, bool damaged)
{
	const struct layout *layout = test->param_value;
	struct sample *sample = new_sample(test);
	u64 seed = layout - layouts;

	for (int round = 0; round < ROUNDS; round++) {
		enum damage damage = damaged ? 1 + round % (NR_DAMAGES - 1) : DAMAGE_NONE;
		const char *log, *error;

		sample_write(sample, layout, damage, &seed);
		log = feed_all(test->priv, sample->text, sample->len, 1 << round % 13, &seed);
		error = sample_check(sample, layout, log);
		KUNIT_ASSERT_NULL_MSG(test, error, "round %d: %s:\n%s", round, error, log);
		cond_resched();
	}
}

static void puzzles_come_back(struct kunit *test)
{
	round_trips(test, false);
}

/* The law: the damaged puzzle gets one answer, and its neighbours keep theirs. */
static void no_puzzle_vanishes(struct kunit *test)
{
	round_trips(test, true);
}

/* A read that finds nothing leaves the reader as it was, so each cut gets a read. */
static void a_read_at_every_cut_changes_nothing(struct kunit *test)
{
	const struct layout *layout = test->param_value;
	struct sample *sample = new_sample(test);
	struct feed *feed = test->priv;
	u64 seed = layout - layouts;

	for (int round = 0; round < ROUNDS / 4; round++) {
		const char *error;

		sample_write(sample, layout, DAMAGE_NONE, &seed);
		feed_init(feed);
		for (size_t cut = 0; cut < sample->len; cut++) {
			feed_write(feed, &sample->text[cut], 1);
			feed_read(feed);
			cond_resched();
		}
		feed_close(feed);
		error = sample_check(sample, layout, feed->log);
		KUNIT_ASSERT_NULL_MSG(test, error, "round %d: %s:\n%s", round, error, feed->log);
	}
}

static struct kunit_case layout_cases[] = {
	KUNIT_CASE_PARAM(puzzles_come_back, layout_gen_params),
	KUNIT_CASE_PARAM(no_puzzle_vanishes, layout_gen_params),
	KUNIT_CASE_PARAM(a_read_at_every_cut_changes_nothing, layout_gen_params),
	{}
};

static struct kunit_suite layout_suite = {
	.name = "sudoku_layout",
	.init = text_test_init,
	.test_cases = layout_cases,
};

kunit_test_suite(layout_suite);
