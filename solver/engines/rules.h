/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The rules of deduction, written once for every engine.
 *
 * The includer defines the type lanes_t, which holds some 32-bit band words
 * side by side (see board.h), and LANES(), which repeats a constant in each.
 * C's operators work on an integer and on a vector alike. No function here
 * branches on the board: a mispredicted branch costs more than a rule does.
 *
 * A pass applies four rules to all digits: naked singles, the band rule, the
 * tower rule and hidden singles. The first and the last look at rows only. The
 * two between carry each finding over to its box and its column.
 */
#ifndef SUDOKU_RULES_H
#define SUDOKU_RULES_H

#include "board.h"

#define GUARDS		LANES(EACH_ROW(ROW_CELLS + 1))

/* For each cell, whether at least one, two and three digits may go there. */
struct tally {
	lanes_t one, two, three;
};

static __always_inline void tally_add(struct tally *t, lanes_t places)
{
	t->three |= t->two & places;
	t->two |= t->one & places;
	t->one |= places;
}

/* Adds a tally of other digits. */
static __always_inline void tally_merge(struct tally *t, lanes_t one, lanes_t two, lanes_t three)
{
	t->three |= three | (t->two & one) | (t->one & two);
	t->two |= two | (t->one & one);
	t->one |= one;
}

/* Cells that no digit can take, or that two must. Mask out the other bits. */
static __always_inline lanes_t contradictions(const struct tally *may, const struct tally *must)
{
	return ~may->one | must->two;
}

/*
 * All nine cells of each row in which @x has none. A row that has one must borrow
 * from its guard bit, and a guard that is still there then spreads over its row.
 */
static __always_inline lanes_t empty_rows(lanes_t x)
{
	lanes_t guards = (GUARDS - x) & GUARDS;

	return guards - (guards >> 9);
}

/* The first cell of each row, much as x & -x is the lowest bit of a number. */
static __always_inline lanes_t first_in_row(lanes_t x)
{
	return x & (GUARDS - x);
}

/* The others, as in x & (x - 1): within nine bits, to add 511 is to subtract 1. */
static __always_inline lanes_t later_in_row(lanes_t x)
{
	return x & (x + LANES(BAND_CELLS));
}

/*
 * Naked singles: a digit that some cell must hold goes nowhere else in that row.
 * Of two such cells it keeps the first, which leaves the second one empty.
 */
static __always_inline lanes_t naked_singles(lanes_t places, lanes_t open)
{
	lanes_t forced = places & ~open;

	return (places & empty_rows(forced)) | first_in_row(forced);
}

/* Hidden singles: the cells that are a digit's only place in their row. */
static __always_inline lanes_t hidden_singles(lanes_t places)
{
	return places & empty_rows(later_in_row(places));
}

/*
 * The band and tower rules work on summaries. A triple is three cells @stride
 * bits apart: a minirow (1) or a minicolumn (ROW_STRIDE). Its summary is one
 * bit, "the digit may go here", kept in the triple's first, second or third
 * cell, as @slot says. So one word holds the summaries of three, and the
 * costly part of the rule runs once for all of them.
 */
#define MINIROW		1
#define MINICOLUMN	ROW_STRIDE
#define SLOTS		3

static __always_inline lanes_t slot_cells(int stride, int slot)
{
	return LANES((stride == MINIROW ? EACH_ROW(0111) : ROW_CELLS) << slot * stride);
}

static __always_inline lanes_t shifted(lanes_t x, int bits)
{
	return bits < 0 ? x >> -bits : x << bits;
}

static __always_inline lanes_t summarise(lanes_t places, int stride, int slot)
{
	return (shifted(places, slot * stride) |
		shifted(places, (slot - 1) * stride) |
		shifted(places, (slot - 2) * stride)) & slot_cells(stride, slot);
}

/* The reverse: all three cells of each triple whose bit is set. */
static __always_inline lanes_t expand(lanes_t summary, int stride, int slot)
{
	lanes_t x = summary & slot_cells(stride, slot);

	if (stride == MINIROW)
		return (x << (3 - slot)) - (x >> slot);
	return shifted(x, -slot * stride) | shifted(x, (1 - slot) * stride) |
	       shifted(x, (2 - slot) * stride);
}

/* Each cell takes the value of the next of its three; @last marks the third. */
static __always_inline lanes_t rotate(lanes_t x, int stride, u32 last)
{
	return (x >> stride & LANES(BAND_CELLS & ~last)) | (x << 2 * stride & LANES(last));
}

static __always_inline lanes_t next_column(lanes_t x)
{
	return rotate(x, 1, EACH_ROW(0444));
}

/* @x has only cells, and the result may have junk above them. */
static __always_inline lanes_t next_row(lanes_t x)
{
	/* In an integer, a shift carries bits into the other lane. In a vector they drop out. */
	if (sizeof(x) == sizeof(u64))
		return rotate(x, ROW_STRIDE, ROW_CELLS << 2 * ROW_STRIDE);
	return x >> ROW_STRIDE | x << 2 * ROW_STRIDE;
}

/*
 * Both rules ask one question of a 3x3 matrix: which entries lie on some way
 * to pick one from each row and each column?
 *
 *	p q .		x is possible if the other two rows
 *	r s .		can share the other two columns:
 *	. . x		(p and s) or (q and r)
 *
 * This gives that verdict in the place of p. The caller moves it on to x.
 */
static __always_inline lanes_t matchable(lanes_t p, lanes_t q, lanes_t r, lanes_t s)
{
	return (p & s) | (q & r);
}

/* Band rule: a digit takes each row of a band once, and each box once. */
static __always_inline lanes_t band_rule(lanes_t minirows)
{
	lanes_t beside = rotate(minirows, 3, EACH_ROW(0700));
	lanes_t verdict = matchable(minirows, beside, next_row(minirows), next_row(beside));

	return rotate(next_row(verdict), 3, EACH_ROW(0700));
}

/*
 * Tower rule: in three boxes above each other, a digit takes each column once
 * and each box once. It gives the possible minicolumns of one band. @a and @b are those
 * of the other two, and each comes with its next_column().
 */
static __always_inline lanes_t tower_rule(lanes_t a, lanes_t beside_a, lanes_t b, lanes_t beside_b)
{
	return next_column(matchable(a, beside_a, b, beside_b));
}

/*
 * The pass that fixes the last cells may give two of them one digit. A further
 * pass would notice, but these two take a third of the time. The first finds a
 * digit that is twice in a row or a minicolumn.
 */
static __always_inline lanes_t clashes_in_band(lanes_t places)
{
	return later_in_row(places) | (places & next_row(places));
}

/* This finds one in two minicolumns of a box, or in a column of this band and of another. */
static __always_inline lanes_t clashes_in_tower(lanes_t minicolumns, lanes_t other_band)
{
	return minicolumns & (next_column(minicolumns) | other_band);
}

#endif /* SUDOKU_RULES_H */
