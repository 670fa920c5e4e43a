// SPDX-License-Identifier: GPL-2.0
/* The search that sets, fish and unique loops share: see &struct locked_set. */
#include "technique.h"

#define LARGEST		4
#define TOO_MANY	0x7e00	/* members for an empty set, so that it is in no locked one */

/* Each way to choose so many of nine. */
static u16 choices[LARGEST + 1][LOCKED_SETS_MAX + 1];

static void __attribute__((constructor)) list_choices(void)
{
	int nr[LARGEST + 1] = {};

	for (int chosen = 0; chosen <= ALL_NINE; chosen++)
		if (hweight16(chosen) <= LARGEST)
			choices[hweight16(chosen)][nr[hweight16(chosen)]++] = chosen;
}

/* Fills in the union of each choice among @nr sets. */
static __always_inline void list_unions(union unit_sets *unions, const union unit_sets *sets,
					int nr)
{
	unions[0] = (union unit_sets){};
	for (int i = 0; i < nr; i++) {
		for (int half = 0; half < 2; half++) {
			lanes_t set = sets[i].lanes[half];

			set |= ~nonzero(set) & TOO_MANY;
			for (int before = 0; before < 1 << i; before++)
				unions[1 << i | before].lanes[half] =
					unions[before].lanes[half] | set;
		}
	}
}

static __always_inline u32 try_choices(const union unit_sets *low, const union unit_sets *high,
				       int size)
{
	lanes_t useful[2] = {};

	for (const u16 *choice = choices[size]; *choice; choice++) {
		unsigned int in = *choice, out = in ^ ALL_NINE;

		for (int half = 0; half < 2; half++) {
			lanes_t members = low[in % 16].lanes[half] | high[in / 16].lanes[half];
			lanes_t others = low[out % 16].lanes[half] | high[out / 16].lanes[half];
			lanes_t excess = members;

			for (int i = 0; i < size; i++)
				excess &= excess - 1;
			useful[half] |= members & others & (excess - 1) >> 15;
		}
	}
	return units_with_any(&(union unit_sets){ .lanes = { useful[0], useful[1] } });
}

/*
 * Looks at the nine sets of every unit at once. Returns the units with a locked set
 * whose members are in other sets too, and so can be removed from those.
 */
__vectorised u32 units_with_locked_set(const union unit_sets *sets, int size)
{
	union unit_sets low[16], high[32];

	list_unions(low, sets, 4);
	list_unions(high, sets + 4, 5);
	/* With a constant size, its loop unrolls. */
	return size == 2 ? try_choices(low, high, 2) :
	       size == 3 ? try_choices(low, high, 3) : try_choices(low, high, LARGEST);
}

static struct locked_set *extend(const u16 *sets, u16 usable, int size, struct locked_set so_far,
				 struct locked_set *found)
{
	for_each_bit(next, usable) {
		struct locked_set more = { so_far.chosen | BIT(next), so_far.members | sets[next] };

		usable &= ~BIT(next);
		if (size_of(more.members) > size)
			continue;
		if (size_of(more.chosen) == size)
			*found++ = more;
		else
			found = extend(sets, usable, size, more, found);
	}
	return found;
}

/* Lists the ways to choose @size of nine sets, of two members or more, that have @size in all. */
int find_locked_sets(const u16 *sets, int size, struct locked_set *found)
{
	u16 usable = 0;

	for (int i = 0; i < 9; i++)
		usable |= (size_of(sets[i]) >= 2 && size_of(sets[i]) <= size) << i;
	if (size_of(usable) < size)
		return 0;
	return extend(sets, usable, size, (struct locked_set){}, found) - found;
}
