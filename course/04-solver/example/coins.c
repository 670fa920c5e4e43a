// SPDX-License-Identifier: GPL-2.0
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>

#define COINS 8

static const u8 value[COINS] = { 50, 20, 20, 20, 5, 2, 2, 2 };

static unsigned int amount = 66;
module_param(amount, uint, 0444);

enum search_state { BUSY, PAID, IMPOSSIBLE };

struct search {
	u8 taken[COINS];	/* the stack: the coins in use, oldest first */
	unsigned int depth;	/* how many those are */
	unsigned int next;	/* the coin to try now */
	unsigned int owed;
};

/* Tries one coin, or takes one back. */
static enum search_state step(struct search *search)
{
	if (!search->owed)
		return PAID;
	if (search->next == COINS) {
		if (!search->depth)
			return IMPOSSIBLE;
		search->next = search->taken[--search->depth];	/* pop, for "return false" */
		search->owed += value[search->next];
	} else if (value[search->next] <= search->owed) {
		search->taken[search->depth++] = search->next;	/* push, for a call */
		search->owed -= value[search->next];
	}
	search->next++;
	return BUSY;
}

static int __init coins_init(void)
{
	struct search search = { .owed = amount };
	enum search_state state;

	do {
		state = step(&search);
	} while (state == BUSY);

	pr_info("%u %s %u coins\n", amount, state == PAID ? "takes" : "fails with", search.depth);
	return 0;
}
module_init(coins_init);

static void __exit coins_exit(void)
{
}
module_exit(coins_exit);

MODULE_DESCRIPTION("Pays an amount with some of eight coins, without recursion");
MODULE_LICENSE("GPL");
