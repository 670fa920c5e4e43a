// SPDX-License-Identifier: GPL-2.0
/* Properties of the reader, for random puzzles in each layout. */

#include <linux/sched.h>

#include "sample.h"
#include "text_case.h"

#ifndef ROUNDS
#define ROUNDS	64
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

/* Each round has another kind of damage, or none. A file has one fault at most. */
static void no_puzzle_vanishes_or_is_invented(struct kunit *test)
{
	const struct layout *layout = test->param_value;
	int kinds = layout < &layouts[NR_READABLE] ? NR_DAMAGES : 1;
	struct sample *sample = new_sample(test);
	u64 seed = layout - layouts;

	for (int round = 0; round < ROUNDS; round++) {
		const char *log, *error;

		sample_write(sample, layout, round % kinds, &seed);
		log = feed_all(test->priv, sample->text, sample->len, 1 << round % 13, &seed);
		error = sample_check(sample, layout, log);
		KUNIT_ASSERT_NULL_MSG(test, error, "round %d: %s:\n%s", round, error, log);
		cond_resched();
	}
}

/* A read that finds nothing leaves the reader as it was, so each cut gets a read. */
static void a_read_at_every_cut_changes_nothing(struct kunit *test)
{
	struct sample *sample = new_sample(test);
	struct feed *feed = test->priv;
	u64 seed = 1;

	for (int round = 0; round < 4 * NR_READABLE; round++) {
		const struct layout *layout = &layouts[round % NR_READABLE];
		const char *error;

		do {
			sample_write(sample, layout, DAMAGE_NONE, &seed);
		} while (sample->refusable);
		feed_init(feed);
		for (size_t cut = 0; cut < sample->len; cut++) {
			feed_write(feed, &sample->text[cut], 1);
			feed_read(feed);
			cond_resched();
		}
		feed_close(feed);
		error = sample_check(sample, layout, feed->log);
		KUNIT_ASSERT_NULL_MSG(test, error, "%s: %s:\n%s", layout->name, error, feed->log);
	}
}

static struct kunit_case layout_cases[] = {
	KUNIT_CASE_PARAM(no_puzzle_vanishes_or_is_invented, layout_gen_params),
	KUNIT_CASE(a_read_at_every_cut_changes_nothing),
	{}
};

static struct kunit_suite layout_suite = {
	.name = "sudoku_layout",
	.init = text_test_init,
	.test_cases = layout_cases,
};

kunit_test_suite(layout_suite);
