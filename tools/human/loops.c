// SPDX-License-Identifier: GPL-2.0
/*
 * Unique rectangles and loops.
 *
 * Take empty cells of which each unit has two or none. If they held only two digits,
 * those could be swapped, to give a second solution. So where there is just one, some
 * cell of the loop holds an extra digit. The four types are ways to use that.
 */
#include "technique.h"

#define LOOPS_MAX	64

struct loop {
	cells_t cells;
	cells_t roof;	/* those that have extra digits */
	u32 units[2];	/* of the cells that would hold the one digit, and the other */
	u16 pair, extras;
	u8 size, roof_size;
};

struct search {
	const struct board *board;
	cells_t usable;
	struct loop loops[LOOPS_MAX];
	int nr;
};

static void grow(struct search *search, struct loop loop, int cell, int side)
{
	u16 extras = search->board->marks.of[cell] & ~loop.pair;
	int unit;

	if (loop.units[side] & geometry.units_of[cell])
		return;
	loop.units[side] |= geometry.units_of[cell];
	loop.cells |= geometry.only[cell];
	loop.size++;
	if (extras) {
		loop.roof |= geometry.only[cell];
		loop.extras |= extras;
		if (++loop.roof_size > 2 && size_of(loop.extras) > 1)
			return;		/* no type could use it */
	}
	if (loop.units[0] == loop.units[1]) {
		if (search->nr < LOOPS_MAX && loop.roof_size)
			search->loops[search->nr++] = loop;
		return;
	}
	/* Any unit that has one cell needs a second. */
	unit = __ffs(loop.units[0] ^ loop.units[1]);
	for_each_cell(next, search->usable & geometry.cells_in[unit] & ~loop.cells)
		grow(search, loop, next, loop.units[0] >> unit & 1);
}

/* Each is grown from its first cell that has no extra digit. */
static void list_loops(struct search *search)
{
	const struct board *board = search->board;
	cells_t done = {};

	for_each_cell(cell, cells_with(board, 2)) {
		u16 pair = board->marks.of[cell];

		search->usable = board->places[__ffs(pair)] & board->places[fls(pair) - 1] & ~done;
		grow(search, (struct loop){ .pair = pair }, cell, 0);
		done |= geometry.only[cell];
	}
}

static void say_loop(struct step *step, const struct loop *loop)
{
	step->pattern |= loop->cells;
	say(step, "If %s held only %s, those could be swapped, but there is just one solution.",
	    CELLS(loop->cells, "and"), DIGITS(loop->pair, "and"));
	say(step, " Therefore %s holds %s.", CELLS(loop->roof, "or"), DIGITS(loop->extras, "or"));
}

static bool type_1_or_2(const struct board *board, const struct loop *loop, struct step *step)
{
	bool found;

	if (loop->roof_size == 1)
		found = step_remove(step, board, loop->roof, loop->pair);
	else
		found = size_of(loop->extras) == 1 &&
			step_remove(step, board, seen_by_all(loop->roof), loop->extras);
	if (found)
		say_loop(step, loop);
	return found;
}

/* In the rest, the roof is two cells of @unit. For a set, they count as the first of them. */
struct roof {
	int unit, first, second;
};

static bool type_3_naked(const struct board *board, const struct loop *loop, struct roof roof,
			 int size, struct step *step)
{
	struct locked_set found[LOCKED_SETS_MAX];
	u16 marks[9];
	int nr;

	unit_marks(board, roof.unit, marks);
	marks[roof.first] = loop->extras;
	marks[roof.second] = 0;
	nr = find_locked_sets(marks, size, found);
	for (struct locked_set *set = found; set < found + nr; set++) {
		cells_t others = cells_at(roof.unit, set->chosen) & ~loop->roof;
		cells_t rest = geometry.cells_in[roof.unit] & ~others & ~loop->roof;

		if (!(set->chosen & BIT(roof.first)) || !step_remove(step, board, rest,
								     set->members))
			continue;
		step->pattern = others;
		say_loop(step, loop);
		say(step, " With %s, that uses up %s in %s.", CELLS(others, "and"),
		    DIGITS(set->members, "and"), UNIT(roof.unit));
		return true;
	}
	return false;
}

static bool type_3_hidden(const struct board *board, const struct loop *loop, struct roof roof,
			  int size, struct step *step)
{
	struct locked_set found[LOCKED_SETS_MAX];
	u16 spots[9] = {};
	int nr;

	for_each_bit(digit, ALL_NINE & ~loop->extras)
		spots[digit] = board->spots[digit].of[roof.unit] & ~BIT(roof.second);
	nr = find_locked_sets(spots, size, found);
	for (struct locked_set *set = found; set < found + nr; set++) {
		cells_t others = cells_at(roof.unit, set->members) & ~loop->roof;

		if (loop->pair & ~set->chosen ||
		    !step_remove(step, board, others, ALL_NINE & ~set->chosen))
			continue;
		step->pattern = others;
		say_loop(step, loop);
		say(step, " In %s, %s can go only in the other of those two, and in %s.",
		    UNIT(roof.unit), DIGITS(set->chosen, "and"), CELLS(others, "and"));
		return true;
	}
	return false;
}

static bool type_4(const struct board *board, const struct loop *loop, struct roof roof,
		   struct step *step)
{
	for_each_bit(digit, loop->pair) {
		if (size_of(board->spots[digit].of[roof.unit]) != 2)
			continue;
		step_remove(step, board, loop->roof, loop->pair & ~BIT(digit));
		say_loop(step, loop);
		say(step, " The other of the two holds %d, which has no further place in %s.",
		    digit + 1, UNIT(roof.unit));
		return true;
	}
	return false;
}

/* A set in type 3 makes it harder by @more: a naked pair or a hidden triple by 0.1, and so on. */
static bool use_loop(const struct board *board, const struct loop *loop, int more,
		     struct step *step)
{
	int a = first_cell(loop->roof), b;

	if (!more && type_1_or_2(board, loop, step))
		return true;
	if (loop->roof_size != 2)
		return false;
	b = first_cell(loop->roof & ~geometry.only[a]);
	for_each_bit(unit, geometry.units_of[a] & geometry.units_of[b]) {
		struct roof roof = { unit, __ffs(geometry.own_spots[a].of[unit]),
				     __ffs(geometry.own_spots[b].of[unit]) };
		bool sets = size_of(loop->extras) > 1;
		int room = size_of(board->empty.of[unit]);

		if (sets && more && 2 * (more + 1) <= room &&
		    type_3_naked(board, loop, roof, more + 1, step))
			return true;
		if (sets && 2 * (more + 2) < room && type_3_hidden(board, loop, roof, more + 2,
								   step))
			return true;
		if (!more && type_4(board, loop, roof, step))
			return true;
	}
	return false;
}

bool find_unique_loop(const struct board *board, int unused, struct step *step)
{
	struct search search;

	if (!board->unique)
		return false;
	search.board = board;
	search.nr = 0;
	list_loops(&search);
	for (int rating = step->rating; rating <= RATING_LAST; rating++) {
		for (struct loop *loop = search.loops; loop < search.loops + search.nr; loop++) {
			int least = loop->size < 10 ? step->rating + loop->size / 2 - 2 :
						      RATING_LAST;

			if (rating < least || !use_loop(board, loop, rating - least, step))
				continue;
			step->rating = rating;
			if (loop->size > 4)
				step->name = "unique loop";
			return true;
		}
	}
	return false;
}
