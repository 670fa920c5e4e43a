/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The body of every vector engine. It makes the same pass as scalar.c, with the
 * whole board in registers.
 *
 * The includer defines lanes_t, a vector of u32 that holds one, two or four
 * digits as drawn in board.h, and these primitives:
 *
 *	band_lanes(a, b, c)	a, b and c in the three bands of each digit
 *	next_band(x)		each band gets the word of the band after it
 *	previous_band(x)	each band gets the word of the band before it
 *	swap_digits(x, n)	digits that lie n apart change places; n is 1 or 2
 *	any_bit(x)		is any bit set?
 */
#ifndef SUDOKU_VECTOR_H
#define SUDOKU_VECTOR_H

#include <linux/kernel.h>

#define LANES(x)	((lanes_t){} + (u32)(x))
#define count_bits(x)	((unsigned int)__builtin_popcountll(x))

#include "engine.h"
#include "rules.h"
#include "guess.h"
#include "planes.h"

#define VECTOR_DIGITS	(sizeof(lanes_t) / 16)
#define VECTORS		DIV_ROUND_UP(SUDOKU_DIGITS, VECTOR_DIGITS)
#define SUMMARIES	DIV_ROUND_UP(VECTORS, SLOTS)

#define for_each_vector(v)	for_each_index(v, VECTORS)
#define for_each_swap(n)	for_each_index(n, VECTOR_DIGITS / 2)

/* Tables in the shape of a board, which tell each lane its digit; 0 if unused. */
#define EACH_DIGIT(f)	{ { f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9) } }
#define DIGIT_BIT(d)	{ BIT((d) - 1), BIT((d) - 1), BIT((d) - 1) }
#define DIGIT_VALUE(d)	{ d, d, d }

static const struct sudoku_board digit_bit = EACH_DIGIT(DIGIT_BIT);
static const struct sudoku_board digit_value = EACH_DIGIT(DIGIT_VALUE);

static __always_inline lanes_t get_vector(const struct sudoku_board *board, int v)
{
	return ((const lanes_t *)board)[v];
}

static __always_inline void put_vector(struct sudoku_board *board, int v, lanes_t x)
{
	((lanes_t *)board)[v] = x;
}

/* Stores the words of the first digit. */
static __always_inline void put_bands(u32 *bands, lanes_t x)
{
	__builtin_memcpy(bands, &x, (BANDS + 1) * sizeof(u32));
}

/* All ones in each lane of @x that has one of @bits. */
static __always_inline lanes_t having(lanes_t x, u32 bits)
{
	return (lanes_t)((x & bits) != 0);
}

/* Gives each digit the cells that any digit of @x has. */
static __always_inline lanes_t any_digit(lanes_t x)
{
	for_each_swap(n)
		x |= swap_digits(x, n + 1);
	return x;
}

static __always_inline struct tally tally_board(const lanes_t *x)
{
	struct tally t = {};

	for_each_vector(v)
		tally_add(&t, x[v]);
	for_each_swap(n)
		tally_merge(&t, swap_digits(t.one, n + 1), swap_digits(t.two, n + 1),
			    swap_digits(t.three, n + 1));
	return t;
}

/* One pass of the four rules. It updates the @open cells, and returns any contradictions. */
static __always_inline lanes_t apply_rules(lanes_t *x, lanes_t *open)
{
	lanes_t minirows[SUMMARIES] = {}, minicolumns[SUMMARIES] = {};
	lanes_t singles[VECTORS];
	struct tally may, must;

	for_each_vector(v) {
		x[v] = naked_singles(x[v], *open);
		minirows[v / SLOTS] |= summarise(x[v], MINIROW, v % SLOTS);
	}
	for_each_vector(v) {
		x[v] &= expand(band_rule(minirows[v / SLOTS]), MINIROW, v % SLOTS);
		minicolumns[v / SLOTS] |= summarise(x[v], MINICOLUMN, v % SLOTS);
	}
	for_each_vector(v) {
		lanes_t s = minicolumns[v / SLOTS], beside = next_column(s);
		lanes_t possible = tower_rule(next_band(s), next_band(beside),
					      previous_band(s), previous_band(beside));

		x[v] &= expand(possible, MINICOLUMN, v % SLOTS);
		singles[v] = hidden_singles(x[v]);
	}
	may = tally_board(x);
	must = tally_board(singles);
	for_each_vector(v)
		x[v] = (x[v] & ~must.one) | singles[v];
	*open = may.two & ~must.one;
	return contradictions(&may, &must) & band_lanes(BAND_CELLS, BAND_CELLS, BAND_CELLS);
}

/* The state of a board on which the passes have ended without a contradiction. */
static __always_inline enum sudoku_board_state judge(const lanes_t *x, lanes_t open)
{
	lanes_t wrong = {}, minicolumns[SUMMARIES] = {};

	if (!any_bit(open)) {
		for_each_vector(v) {
			wrong |= clashes_in_band(x[v]);
			minicolumns[v / SLOTS] |= summarise(x[v], MINICOLUMN, v % SLOTS);
		}
		for_each_index(s, SUMMARIES)
			wrong |= clashes_in_tower(minicolumns[s], next_band(minicolumns[s]));
		return any_bit(wrong) ? SUDOKU_BOARD_DEAD : SUDOKU_BOARD_SOLVED;
	}
	/* Has some digit no place left? */
	for_each_vector(v)
		wrong |= get_vector(&digit_bit, v) & ~having(x[v], BAND_CELLS);
	return any_bit(wrong) ? SUDOKU_BOARD_DEAD : SUDOKU_BOARD_OPEN;
}

static enum sudoku_board_state vector_deduce(struct sudoku_frame *to,
					     const struct sudoku_board *from,
					     struct sudoku_candidates strike)
{
	lanes_t cell = having(band_lanes(1, 2, 4), BIT(strike.band)) & (1U << strike.bit);
	lanes_t x[VECTORS], open, was_open, wrong;

	for_each_vector(v)
		x[v] = get_vector(from, v) &
		       ~(cell & ~having(get_vector(&digit_bit, v), ~strike.digits));
	open = tally_board(x).two;
	do {
		was_open = open;
		wrong = apply_rules(x, &open);
	} while (!any_bit(wrong) && any_bit(open ^ was_open) && any_bit(open));

	put_bands(to->bystanders, was_open & ~wrong);
	if (any_bit(wrong))
		return SUDOKU_BOARD_DEAD;
	for_each_vector(v)
		put_vector(&to->board, v, x[v]);
	put_bands(to->open, open);
	put_bands(to->pairs, open ^ tally_board(x).three);
	return judge(x, open);
}

static void vector_load(struct sudoku_board *board, const struct sudoku_grid *grid)
{
	lanes_t planes[PLANES], blank = LANES(BAND_CELLS);

	for_each_plane(p) {
		planes[p] = add_guards(band_lanes(read_plane(grid, 0, p), read_plane(grid, 1, p),
						  read_plane(grid, 2, p)));
		blank &= ~planes[p];
	}
	for_each_vector(v) {
		lanes_t digit = get_vector(&digit_value, v), given = LANES(BAND_CELLS);

		for_each_plane(p)
			given &= planes[p] ^ ~having(digit, BIT(p));
		put_vector(board, v, (given | blank) & having(digit, ~0U));
	}
}

static void vector_store(struct sudoku_grid *grid, const struct sudoku_board *board)
{
	u32 planes[PLANES][BANDS + 1];

	for_each_plane(p) {
		lanes_t plane = {};

		for_each_vector(v)
			plane |= get_vector(board, v) & having(get_vector(&digit_value, v), BIT(p));
		put_bands(planes[p], drop_guards(any_digit(plane)));
	}
	for_each_band(b)
		write_planes(grid, b, planes);
}

#endif /* SUDOKU_VECTOR_H */
