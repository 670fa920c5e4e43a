/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SUDOKU_VECTOR_H
#define SUDOKU_VECTOR_H

#include <linux/kernel.h>

#include "engine.h"
#include "rules.h"
#include "planes.h"

#define count_bits(x)	__builtin_popcountll(x)
#include "guess.h"

#define DIGITS_PER_VECTOR	(sizeof(lanes_t) / 16)
#define VECTORS			DIV_ROUND_UP(SUDOKU_DIGITS, DIGITS_PER_VECTOR)
#define GROUPS			DIV_ROUND_UP(VECTORS, SLOTS)
#define for_each_vector(v)	unrolled_for (unsigned int v = 0; v < VECTORS; v++)

#define EACH_DIGIT(lanes) { { lanes(1), lanes(2), lanes(3), lanes(4), lanes(5), \
			      lanes(6), lanes(7), lanes(8), lanes(9) } }
#define DIGIT_BIT(d)	{ BIT((d) - 1), BIT((d) - 1), BIT((d) - 1) }
#define DIGIT_VALUE(d)	{ d, d, d }

/* Constants in the shape of a board. Unused lanes hold 0. */
static const struct sudoku_board digit_bit = EACH_DIGIT(DIGIT_BIT);
static const struct sudoku_board digit_value = EACH_DIGIT(DIGIT_VALUE);

static __always_inline lanes_t get(const struct sudoku_board *board, int v)
{
	return ((const lanes_t *)board)[v];
}

static __always_inline void put(struct sudoku_board *board, int v, lanes_t x)
{
	((lanes_t *)board)[v] = x;
}

/* All ones in each lane of @x that has one of @bits. */
static __always_inline lanes_t having(lanes_t x, u32 bits)
{
	return (lanes_t)((x & bits) != 0);
}

static __always_inline struct tally tally_board(const lanes_t *x)
{
	struct tally t = {};

	for_each_vector(v)
		tally_add(&t, x[v]);
	unrolled_for (unsigned int n = 1; n < DIGITS_PER_VECTOR; n *= 2) {
		struct tally u = {
			swap_digits(t.one, n), swap_digits(t.two, n), swap_digits(t.three, n)
		};

		tally_merge(&t, &u);
	}
	return t;
}

static __always_inline lanes_t any_digit(lanes_t x)
{
	unrolled_for (unsigned int n = 1; n < DIGITS_PER_VECTOR; n *= 2)
		x |= swap_digits(x, n);
	return x;
}

static __always_inline void apply_band_rule(lanes_t *x)
{
	lanes_t summary[GROUPS] = {};

	for_each_vector(v)
		summary[v / SLOTS] |= summarise(x[v], MINIROW, v % SLOTS);
	for_each_vector(v)
		x[v] &= expand(band_rule(summary[v / SLOTS]), MINIROW, v % SLOTS);
}

static __always_inline void apply_stack_rule(lanes_t *x)
{
	lanes_t summary[GROUPS] = {};

	for_each_vector(v)
		summary[v / SLOTS] |= summarise(x[v], MINICOLUMN, v % SLOTS);
	for_each_vector(v) {
		lanes_t s = summary[v / SLOTS];

		x[v] &= expand(stack_rule(next_band(s), previous_band(s)), MINICOLUMN, v % SLOTS);
	}
}

static enum sudoku_board_state vector_deduce(struct sudoku_frame *to,
					     const struct sudoku_board *from,
					     struct sudoku_candidates strike)
{
	const lanes_t cells = band_lanes(BAND_CELLS, BAND_CELLS, BAND_CELLS);
	lanes_t cell = having(band_lanes(1, 2, 4), BIT(strike.band)) & (1U << strike.bit);
	lanes_t x[VECTORS], single[VECTORS], changed, taken, empty = {};
	u32 open[4], many[4];
	struct tally t;

	for_each_vector(v)
		x[v] = get(from, v) & ~(cell & having(get(&digit_bit, v), strike.digits));
	t = tally_board(x);
	do {
		lanes_t before[VECTORS];
		taken = changed = LANES(0);
		for_each_vector(v) {
			before[v] = x[v];
			x[v] = naked_singles(x[v], t.two);
		}
		apply_band_rule(x);
		apply_stack_rule(x);
		for_each_vector(v) {
			single[v] = hidden_singles(x[v]);
			taken |= single[v];
		}
		taken = any_digit(taken);
		for_each_vector(v) {
			x[v] = (x[v] & ~taken) | single[v];
			changed |= x[v] ^ before[v];
		}
		t = tally_board(x);
		if (any_bit((cells & ~t.one) | (taken & t.two)))
			return SUDOKU_BOARD_DEAD;
	} while (any_bit(changed));

	for_each_vector(v) {
		put(&to->board, v, x[v]);
		empty |= get(&digit_bit, v) & (lanes_t)(x[v] == 0);
	}
	if (any_bit(empty))
		return SUDOKU_BOARD_DEAD;
	if (!any_bit(t.two))
		return SUDOKU_BOARD_SOLVED;
	for (int b = 0; b < BANDS; b++) {
		open[b] = t.two[b];
		many[b] = t.three[b];
	}
	to->guess = choose_guess(&to->board, open, many);
	return SUDOKU_BOARD_OPEN;
}

static void vector_load(struct sudoku_board *board, const struct sudoku_grid *grid)
{
	lanes_t plane[PLANES], blank = LANES(BAND_CELLS);

	unrolled_for (int p = 0; p < PLANES; p++) {
		plane[p] = band_lanes(read_plane(grid, 0, p), read_plane(grid, 1, p), read_plane(grid, 2, p));
		plane[p] = add_guards(plane[p]);
		blank &= ~plane[p];
	}
	for_each_vector(v) {
		lanes_t value = get(&digit_value, v), given = LANES(BAND_CELLS);

		unrolled_for (int p = 0; p < PLANES; p++)
			given &= plane[p] ^ ~having(value, BIT(p));
		put(board, v, (given | blank) & having(value, ~0U));
	}
}

static void vector_store(struct sudoku_grid *grid, const struct sudoku_board *board)
{
	lanes_t plane[PLANES] = {};

	unrolled_for (int p = 0; p < PLANES; p++) {
		for_each_vector(v)
			plane[p] |= get(board, v) & having(get(&digit_value, v), BIT(p));
		plane[p] = any_digit(plane[p]);
		plane[p] = drop_guards(plane[p]);
	}
	unrolled_for (int b = 0; b < BANDS; b++)
		write_planes(grid, b, (u32[]){ plane[0][b], plane[1][b], plane[2][b], plane[3][b] });
}

#endif /* SUDOKU_VECTOR_H */
