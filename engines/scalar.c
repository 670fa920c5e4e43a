// SPDX-License-Identifier: GPL-2.0
/*
 * The portable engine, and the one to read first: vector.h makes the same pass.
 *
 * A 64-bit integer serves as a vector of two lanes, which hold two digits'
 * words for one band. The board is 3 x 5 of them; the last has a lane to spare.
 */

#include <linux/kernel.h>

typedef u64 lanes_t;

#define LANES(x)	((u32)(x) * 0x100000001ULL)
#define count_bits(x)	hweight64(x)

#include "engine.h"
#include "rules.h"
#include "guess.h"
#include "planes.h"

#define PAIRS		DIV_ROUND_UP(SUDOKU_DIGITS, 2)
#define GROUPS		DIV_ROUND_UP(PAIRS, SLOTS)

#define for_each_band(b)	unrolled_for (int b = 0; b < BANDS; b++)
#define for_each_pair(p)	unrolled_for (int p = 0; p < PAIRS; p++)

static __always_inline lanes_t swap_digits(lanes_t x)
{
	return x << 32 | x >> 32;
}

static __always_inline struct tally tally_band(const lanes_t *x)
{
	struct tally t = {}, u;

	for_each_pair(p)
		tally_add(&t, x[p]);
	u = (struct tally){ swap_digits(t.one), swap_digits(t.two), swap_digits(t.three) };
	tally_merge(&t, &u);
	return t;
}

static enum sudoku_board_state scalar_deduce(struct sudoku_frame *to,
					     const struct sudoku_board *from,
					     struct sudoku_candidates strike)
{
	lanes_t x[BANDS][PAIRS], contested[BANDS], changed;
	u32 open[BANDS], many[BANDS];

	for_each_band(b)
		for_each_pair(p)
			x[b][p] = from->places[2 * p][b] | (u64)from->places[2 * p + 1][b] << 32;
	for_each_pair(p) {
		u64 digits = strike.digits >> 2 * p;

		x[strike.band][p] &= ~(((digits & 1) | (digits & 2) << 31) << strike.bit);
	}
	for_each_band(b)
		contested[b] = tally_band(x[b]).two;
	do {
		lanes_t columns[BANDS][GROUPS], y[BANDS][PAIRS], bad = 0;

		changed = 0;
		for (int b = 0; b < BANDS; b++) {
			lanes_t rows[GROUPS] = {}, cols[GROUPS] = {}, z[PAIRS];

			for_each_pair(p) {
				z[p] = naked_singles(x[b][p], contested[b]);
				rows[p / SLOTS] |= summarise(z[p], MINIROW, p % SLOTS);
			}
			for_each_pair(p) {
				y[b][p] = z[p] & expand(band_rule(rows[p / SLOTS]), MINIROW, p % SLOTS);
				cols[p / SLOTS] |= summarise(y[b][p], MINICOLUMN, p % SLOTS);
			}
			columns[b][0] = cols[0];
			columns[b][1] = cols[1];
		}
		for (int b = 0; b < BANDS; b++) {
			lanes_t single[PAIRS], z[PAIRS], taken = 0;
			struct tally t;

			for_each_pair(p) {
				z[p] = y[b][p] & expand(stack_rule(columns[b == 0][p / SLOTS], columns[2 - (b == 2)][p / SLOTS]), MINICOLUMN, p % SLOTS);
				single[p] = hidden_singles(z[p]);
				taken |= single[p];
			}
			taken |= swap_digits(taken);
			for_each_pair(p) {
				z[p] = (z[p] & ~taken) | single[p];
				changed |= z[p] ^ x[b][p];
				x[b][p] = z[p];
			}
			t = tally_band(z);
			contested[b] = t.two;
			bad |= (LANES(BAND_CELLS) & ~t.one) | (taken & t.two);
		}
		if (bad)
			return SUDOKU_BOARD_DEAD;
	} while (changed);

	for_each_band(b) {
		struct tally t = tally_band(x[b]);

		open[b] = t.two;
		many[b] = t.three;
		for_each_pair(p) {
			to->board.places[2 * p][b] = x[b][p];
			to->board.places[2 * p + 1][b] = x[b][p] >> 32;
		}
	}
	for (int d = 0; d < SUDOKU_DIGITS; d++)
		if (!to->board.places[d][0])
			return SUDOKU_BOARD_DEAD;
	if (!(open[0] | open[1] | open[2]))
		return SUDOKU_BOARD_SOLVED;
	to->guess = choose_guess(&to->board, open, many);
	return SUDOKU_BOARD_OPEN;
}

static void scalar_load(struct sudoku_board *board, const struct sudoku_grid *grid)
{
	for (int b = 0; b < BANDS; b++) {
		u32 plane[PLANES], blank = BAND_CELLS;

		unrolled_for (int p = 0; p < PLANES; p++) {
			plane[p] = add_guards(read_plane(grid, b, p));
			blank &= ~plane[p];
		}
		unrolled_for (int digit = 1; digit <= SUDOKU_DIGITS; digit++) {
			u32 given = BAND_CELLS;

			unrolled_for (int p = 0; p < PLANES; p++)
				given &= digit & BIT(p) ? plane[p] : ~plane[p];
			board->places[digit - 1][b] = given | blank;
		}
		board->places[SUDOKU_DIGITS][b] = 0;
	}
}

static void scalar_store(struct sudoku_grid *grid, const struct sudoku_board *board)
{
	for (int b = 0; b < BANDS; b++) {
		u32 plane[PLANES] = {};

		unrolled_for (int p = 0; p < PLANES; p++) {
			unrolled_for (int digit = 1; digit <= SUDOKU_DIGITS; digit++)
				if (digit & BIT(p))
					plane[p] |= board->places[digit - 1][b];
			plane[p] = drop_guards(plane[p]);
		}
		write_planes(grid, b, plane);
	}
}

const struct sudoku_engine sudoku_engine_scalar = {
	.name = "scalar",
	.slice = 128,
	.load = scalar_load,
	.store = scalar_store,
	.deduce = scalar_deduce,
};
