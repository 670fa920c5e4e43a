// SPDX-License-Identifier: GPL-2.0
/*
 * Two strong links on one digit.
 *
 * A strong link is a unit whose digit is at one of two ends. If two links have their
 * near ends in one unit, only one of those can hold the digit, so a far end does.
 * An end is a cell or, in a grouped link, two or three cells in a line and a box.
 */
#include "technique.h"

struct link {
	cells_t cells;
	cells_t victims;	/* outside its unit, that see its far end */
	u8 bridges[3];		/* the row, column and box that hold its near end, or NO_UNIT */
	u16 near, far;
	int unit;
};

#define NO_UNIT		SUDOKU_UNITS
#define LINKS_MAX	(SUDOKU_UNITS * 12 + 1)

struct shape {
	const char *name;
	int rating;
};

static const struct shape skyscraper = { "skyscraper", 40 };
static const struct shape kite = { "two-string kite", 41 };
static const struct shape turbot_fish = { "turbot fish", 41 };
static const struct shape grouped = { "grouped strong links", 43 };

/* For a line and for a box, and each set of its spots: the ways to take one end from it. */
static u16 ends[2][ALL_NINE + 1][4];

static bool is_an_end(int unit, u16 spots)
{
	for_each_crossing(other, unit)
		if (!(spots & ~other->spots))
			return spots;
	return false;
}

static void list_ends(int unit, u16 spots, u16 *list)
{
	u16 *next = list;

	/* Two cells of a box that are in one line count as that line's link. */
	if (size_of(spots) == 2 && (unit < BOXES || !is_an_end(unit, spots)))
		*next = spots & -spots;
	for_each_crossing(other, unit) {
		u16 end = spots & other->spots;
		bool is_reverse = next > list && next[-1] == (spots ^ end);

		if (size_of(end) >= 2 && is_an_end(unit, spots ^ end) && !is_reverse)
			*next++ = end;
	}
}

static void __attribute__((constructor(AFTER_GEOMETRY))) list_all_ends(void)
{
	for (int spots = 0; spots <= ALL_NINE; spots++) {
		list_ends(ROWS, spots, ends[0][spots]);
		list_ends(BOXES, spots, ends[1][spots]);
	}
}

/* Keeps it only if it has victims. The first and the last cell of an end tell all about it. */
static inline struct link *add_link(struct link *link, cells_t places, int unit, u16 near, u16 far)
{
	const u8 *cell = geometry.cell_at[unit];
	const u8 *first = geometry.unit_of[cell[__ffs(near)]];
	const u8 *last = geometry.unit_of[cell[fls(near) - 1]];

	link->cells = places & geometry.cells_in[unit];
	link->victims = (places ^ link->cells) & geometry.peers[cell[__ffs(far)]] &
			geometry.peers[cell[fls(far) - 1]];
	for (int kind = 0; kind < 3; kind++)
		link->bridges[kind] = first[kind] == last[kind] ? first[kind] : NO_UNIT;
	link->near = near;
	link->far = far;
	link->unit = unit;
	return link + any(link->victims);
}

static struct link *list_links(const struct board *board, int digit, struct link *next)
{
	const u16 *spots = board->spots[digit].of;
	u32 units = 0;

	for (int unit = 0; unit < SUDOKU_UNITS; unit++)
		units |= (ends[unit >= BOXES][spots[unit]][0] != 0) << unit;
	for_each_bit(unit, units) {
		for (const u16 *end = ends[unit >= BOXES][spots[unit]]; *end; end++) {
			next = add_link(next, board->places[digit], unit, *end, spots[unit] ^ *end);
			next = add_link(next, board->places[digit], unit, spots[unit] ^ *end, *end);
		}
	}
	return next;
}

static const struct shape *shape_of(const struct link *a, const struct link *b)
{
	if (size_of(a->near | a->far) > 2 || size_of(b->near | b->far) > 2)
		return &grouped;
	if (a->unit >= BOXES || b->unit >= BOXES)
		return &turbot_fish;
	return a->unit / 9 == b->unit / 9 ? &skyscraper : &kite;
}

static void join(int digit, const struct link *a, const struct link *b, struct step *step)
{
	cells_t a_near = cells_at(a->unit, a->near), b_near = cells_at(b->unit, b->near);

	step->name = shape_of(a, b)->name;
	step->rating = shape_of(a, b)->rating;
	step->removed[digit] = a->victims & b->victims;
	step->pattern = a->cells | b->cells;
	say(step, "The %d of %s is in %s, or else in %s. That of %s is in %s, or else in %s.",
	    digit + 1, UNIT(a->unit), CELLS(a_near, "or"), CELLS(a->cells ^ a_near, "or"),
	    UNIT(b->unit), CELLS(b_near, "or"), CELLS(b->cells ^ b_near, "or"));
	say(step, " Only one of %s can hold it, so one of %s does.", CELLS(a_near | b_near, "and"),
	    CELLS(step->pattern ^ a_near ^ b_near, "and"));
}

static bool share_a_bridge(const struct link *a, const struct link *b)
{
	for (int kind = 0; kind < 3; kind++)
		if (a->bridges[kind] == b->bridges[kind] && a->bridges[kind] != NO_UNIT)
			return true;
	return false;
}

struct pair {
	struct link a, b;
	int digit, rating;
};

/* Returns whether any two work together, and keeps them if they are easier than @best. */
static bool find_pair(const struct board *board, int digit, struct pair *best)
{
	struct link links[LINKS_MAX];
	u64 near_in[NO_UNIT + 1] = {};	/* the links so far; bit n is also for n + 64, and so on */
	int nr = list_links(board, digit, links) - links;
	bool found = false;

	for (int i = 0; i < nr; i++) {
		const struct link *a = &links[i], *b;
		u64 bridged = 0;

		for (int kind = 0; kind < 3; kind++) {
			near_in[NO_UNIT] = 0;
			bridged |= near_in[a->bridges[kind]];
			near_in[a->bridges[kind]] |= BIT_ULL(i % 64);
		}
		for (; bridged; bridged &= bridged - 1) {
			for (b = &links[__ffs64(bridged)]; b < a; b += 64) {
				/* With no &&, as few pairs pass, but many pass each half. */
				if (!(any(a->victims & b->victims) & !any(a->cells & b->cells)) ||
				    !share_a_bridge(a, b))
					continue;
				found = true;
				if (shape_of(a, b)->rating < best->rating)
					*best = (struct pair){ *a, *b, digit, shape_of(a,
										       b)->rating };
			}
		}
	}
	return found;
}

bool find_two_links(const struct board *board, int unused, struct step *step)
{
	struct pair best = { .rating = INT_MAX };

	for (int digit = 0; digit < SUDOKU_DIGITS && best.rating > skyscraper.rating; digit++)
		if (any(board->places[digit] ^ step->linkless[digit]) &&
		    !find_pair(board, digit, &best))
			step->linkless[digit] = board->places[digit];
	if (best.rating == INT_MAX)
		return false;
	join(best.digit, &best.a, &best.b, step);
	return true;
}
