// SPDX-License-Identifier: GPL-2.0

#include <kunit/test.h>
#include <linux/module.h>

static void right(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, 2 + 2, 4);
}

static void wrong(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, 2 + 2, 5);
}

static struct kunit_case sums_cases[] = {
	KUNIT_CASE(right),
	KUNIT_CASE(wrong),
	{}
};

static struct kunit_suite sums_suite = {
	.name = "sums",
	.test_cases = sums_cases,
};

kunit_test_suite(sums_suite);

MODULE_DESCRIPTION("One test that passes, and one that fails");
MODULE_LICENSE("GPL");
