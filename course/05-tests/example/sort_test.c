// SPDX-License-Identifier: GPL-2.0
#include <kunit/test.h>
#include <linux/module.h>
#include <linux/sort.h>

#define COUNT 5

static int by_value(const void *a, const void *b)
{
	return *(const u8 *)a - *(const u8 *)b;
}

/* This checks the rules that any right result keeps. It needs no expected list. */
static void expect_sorted(struct kunit *test, const u8 *input)
{
	unsigned int sum_before = 0, sum_after = 0;
	u8 list[COUNT];

	memcpy(list, input, COUNT);
	sort(list, COUNT, 1, by_value, NULL);
	for (int i = 0; i < COUNT; i++) {
		sum_before += input[i];
		sum_after += list[i];
		if (i)
			KUNIT_ASSERT_LE_MSG(test, list[i - 1], list[i], "at index %d", i);
	}
	KUNIT_EXPECT_EQ(test, sum_after, sum_before);
}

static void sorts_a_reversed_list(struct kunit *test)
{
	static const u8 input[COUNT] = { 9, 7, 5, 3, 1 };

	expect_sorted(test, input);
}

static void keeps_equal_values(struct kunit *test)
{
	static const u8 input[COUNT] = { 4, 2, 4, 2, 4 };

	expect_sorted(test, input);
}

static struct kunit_case sort_cases[] = {
	KUNIT_CASE(sorts_a_reversed_list),
	KUNIT_CASE(keeps_equal_values),
	{}
};

static struct kunit_suite sort_suite = {
	.name = "sorting",
	.test_cases = sort_cases,
};

kunit_test_suite(sort_suite);

MODULE_DESCRIPTION("Tests of the kernel's sort()");
MODULE_LICENSE("GPL");
