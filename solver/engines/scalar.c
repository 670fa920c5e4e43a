// SPDX-License-Identifier: GPL-2.0
/*
 * The portable engine, and the one to read first: vector.h makes the same pass.
 *
 * A 64-bit integer serves as a vector of two lanes, which hold two digits'
 * words for one band. A band is five of them, and the last has a lane to spare:
 *
 *	| digit 1 | digit 2 |   | digit 3 | digit 4 |   ...   | digit 9 |    0    |
 */

#include <linux/kernel.h>

typedef u64 lanes_t;

#define LANES(x)	((u32)(x) * 0x100000001ULL)
#define count_bits(x)	((unsigned int)hweight64(x))

#include "engine.h"
#include "rules.h"
#include "guess.h"
#include "planes.h"

#define PAIRS		DIV_ROUND_UP(SUDOKU_DIGITS, 2)
#define SUMMARIES	DIV_ROUND_UP(PAIRS, SLOTS)

#define for_each_pair(p)	for_each_index(p, PAIRS)

struct band {
	lanes_t places[PAIRS];
	lanes_t open;
	lanes_t minicolumns[SUMMARIES];
};

static __always_inline lanes_t swap_digits(lanes_t x)
{
	return x << 32 | x >> 32;
}

static __always_inline u32 digit_places(const struct band *band, int digit)
{
	return band->places[digit / 2] >> digit % 2 * 32;
}

static __always_inline struct tally tally_band(const lanes_t *places)
{
	struct tally t = {};

	for_each_pair(p)
		tally_add(&t, places[p]);
	tally_merge(&t, swap_digits(t.one), swap_digits(t.two), swap_digits(t.three));
	return t;
}

/* The first half of a pass, which stays within the band. */
static __always_inline void apply_row_rules(struct band *band)
{
	lanes_t *x = band->places, minirows[SUMMARIES] = {}, minicolumns[SUMMARIES] = {};

	for_each_pair(p) {
		x[p] = naked_singles(x[p], band->open);
		minirows[p / SLOTS] |= summarise(x[p], MINIROW, p % SLOTS);
	}
	for_each_pair(p) {
		x[p] &= expand(band_rule(minirows[p / SLOTS]), MINIROW, p % SLOTS);
		minicolumns[p / SLOTS] |= summarise(x[p], MINICOLUMN, p % SLOTS);
	}
	__builtin_memcpy(band->minicolumns, minicolumns, sizeof(minicolumns));
}

/* The second half, which needs the other bands. Returns any contradictions. */
static __always_inline lanes_t apply_column_rules(struct band *band, const struct band *a,
						  const struct band *b)
{
	lanes_t *x = band->places, possible[SUMMARIES], singles[PAIRS];
	struct tally may, must;

	for_each_index(s, SUMMARIES)
		possible[s] = tower_rule(a->minicolumns[s], next_column(a->minicolumns[s]),
					 b->minicolumns[s], next_column(b->minicolumns[s]));
	for_each_pair(p) {
		x[p] &= expand(possible[p / SLOTS], MINICOLUMN, p % SLOTS);
		singles[p] = hidden_singles(x[p]);
	}
	may = tally_band(x);
	must = tally_band(singles);
	for_each_pair(p)
		x[p] = (x[p] & ~must.one) | singles[p];
	band->open = may.two & ~must.one;
	return contradictions(&may, &must) & LANES(BAND_CELLS);
}

/* Repeats the pass while it fixes some cell, but not all. Returns false on a contradiction. */
static __always_inline bool apply_rules(struct band *bands, u32 *bystanders)
{
	lanes_t fixed, open, wrong;

	do {
		fixed = 0;
		open = 0;
		wrong = 0;
		for (int b = 0; b < BANDS; b++)
			apply_row_rules(&bands[b]);
		for_each_band(b) {
			lanes_t was_open = bands[b].open;
			lanes_t found = apply_column_rules(&bands[b], &bands[(b + 1) % BANDS],
							   &bands[(b + 2) % BANDS]);

			bystanders[b] = was_open & ~found;
			fixed |= bands[b].open ^ was_open;
			open |= bands[b].open;
			wrong |= found;
		}
	} while (!wrong && fixed && open);
	return !wrong;
}

/* The state of a board on which the passes have ended without a contradiction. */
static __always_inline enum sudoku_board_state judge(const struct band *bands)
{
	lanes_t wrong = 0;

	if (!(bands[0].open | bands[1].open | bands[2].open)) {
		for_each_pair(p) {
			for_each_band(b) {
				lanes_t x = bands[b].places[p];
				lanes_t y = bands[(b + 1) % BANDS].places[p];

				wrong |= clashes_in_band(x) |
					 clashes_in_tower(summarise(x, MINICOLUMN, 0),
							  summarise(y, MINICOLUMN, 0));
			}
		}
		return wrong ? SUDOKU_BOARD_DEAD : SUDOKU_BOARD_SOLVED;
	}
	/* Has some digit no place left? */
	for_each_band(b)
		for_each_digit(d)
			wrong |= !digit_places(&bands[b], d);
	return wrong ? SUDOKU_BOARD_DEAD : SUDOKU_BOARD_OPEN;
}

static enum sudoku_board_state scalar_deduce(struct sudoku_frame *to,
					     const struct sudoku_board *from,
					     struct sudoku_candidates strike)
{
	struct band bands[BANDS];

	for_each_band(b)
		for_each_pair(p)
			bands[b].places[p] = from->places[2 * p][b] |
					     (u64)from->places[2 * p + 1][b] << 32;
	for_each_pair(p) {
		u64 two = strike.digits >> 2 * p;

		bands[strike.band].places[p] &= ~(((two & 1) | (two & 2) << 31) << strike.bit);
	}
	for_each_band(b)
		bands[b].open = tally_band(bands[b].places).two;

	if (!apply_rules(bands, to->bystanders))
		return SUDOKU_BOARD_DEAD;

	for_each_band(b) {
		to->open[b] = bands[b].open;
		to->pairs[b] = bands[b].open ^ tally_band(bands[b].places).three;
		for_each_index(d, 2 * PAIRS)
			to->board.places[d][b] = digit_places(&bands[b], d);
	}
	return judge(bands);
}

static void scalar_load(struct sudoku_board *board, const struct sudoku_grid *grid)
{
	for (int b = 0; b < BANDS; b++) {
		u32 planes[PLANES], blank = BAND_CELLS;

		for_each_plane(p) {
			planes[p] = add_guards(read_plane(grid, b, p));
			blank &= ~planes[p];
		}
		for_each_digit(d) {
			u32 given = BAND_CELLS;

			for_each_plane(p)
				given &= (d + 1) & BIT(p) ? planes[p] : ~planes[p];
			board->places[d][b] = given | blank;
		}
		board->places[SUDOKU_DIGITS][b] = 0;	/* the spare lane */
	}
}

static void scalar_store(struct sudoku_grid *grid, const struct sudoku_board *board)
{
	u32 planes[PLANES][BANDS + 1];

	for (int b = 0; b < BANDS; b++) {
		for_each_plane(p) {
			u32 plane = 0;

			for_each_digit(d)
				if ((d + 1) & BIT(p))
					plane |= board->places[d][b];
			planes[p][b] = drop_guards(plane);
		}
		write_planes(grid, b, planes);
	}
}

const struct sudoku_engine sudoku_engine_scalar = {
	.name = "scalar",
	.slice = 160,
	.load = scalar_load,
	.store = scalar_store,
	.deduce = scalar_deduce,
	.choose = choose_quickly,
};
