/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The quick choice of a guess: a cell with two candidates, so that striking one
 * places the other. It scores for each open peer, so that either goes far, and
 * for each dead end that it had a part in. If there is no such cell, any will do.
 *
 * The includer defines count_bits(), as only some engines may use popcnt.
 */
#ifndef SUDOKU_GUESS_H
#define SUDOKU_GUESS_H

#include "engine.h"

#define DEAD_END_SCORE	2	/* an open peer scores 1 */

#define ROW_OF(bit)	(ROW_CELLS << (bit) / ROW_STRIDE * ROW_STRIDE)
#define BOX_OF(bit)	(EACH_ROW(7) << (bit) % ROW_STRIDE / 3 * 3)
#define COLUMN_OF(bit)	(EACH_ROW(1) << (bit) % ROW_STRIDE)

/* A cell's peers: in its own band (high word), and in either other (low word). */
#define PEERS(bit)	((u64)(ROW_OF(bit) | BOX_OF(bit)) << 32 | COLUMN_OF(bit))
#define FIVE_PEERS(n)	PEERS(n), PEERS((n) + 1), PEERS((n) + 2), PEERS((n) + 3), PEERS((n) + 4)

static const u64 peers_of[] = {
	FIVE_PEERS(0), FIVE_PEERS(5), FIVE_PEERS(10), FIVE_PEERS(15), FIVE_PEERS(20), FIVE_PEERS(25)
};

static __always_inline unsigned int open_peers(const u32 *open, int band, unsigned int bit)
{
	u64 two_bands = (u64)open[band] << 32 | open[(band + 1) % BANDS];
	u32 third_band = open[(band + 2) % BANDS];

	/* The third band's column goes beside the second's, to count all at once. */
	return count_bits((two_bands & peers_of[bit]) | (third_band & peers_of[bit]) << 1);
}

static struct sudoku_candidates choose_quickly(const struct sudoku_frame *frame,
					       const struct sudoku_dead_ends *dead_ends)
{
	bool has_pair = frame->pairs[0] | frame->pairs[1] | frame->pairs[2];
	unsigned int best = 0;

	for_each_band(band) {
		u32 cells = has_pair ? frame->pairs[band] : frame->open[band];

		for (; cells; cells &= cells - 1) {
			unsigned int bit = __builtin_ctz(cells);
			unsigned int score = open_peers(frame->open, band, bit) +
					     DEAD_END_SCORE * dead_ends->at[band][bit];

			/* The cell rides below its score, so max() needs no branch. */
			best = max(best, score << 16 | band << 8 | bit);
		}
	}
	return sudoku_board_lowest(&frame->board, (u8)(best >> 8), (u8)best);
}

#endif /* SUDOKU_GUESS_H */
