// SPDX-License-Identifier: GPL-2.0
/*
 * Learning from dead ends.
 *
 * What ended one branch is likely to end the next, and the sooner the search
 * meets it, the less it does in vain. So each cell counts the dead ends that it
 * had a part in: an earlier pass fixed it, or the last found it contradictory.
 */

#include <linux/kernel.h>

#include "solver/dead_ends.h"
#include "solver/eights.h"

/* After this many, all counts are halved. So none passes twice this, and a byte holds it. */
#define HALF_LIFE	32

/* Counts a dead end. For each band, @cells has those that had a part in it. */
void sudoku_dead_ends_add(struct sudoku_dead_ends *dead_ends, const u32 *cells)
{
	/* Eight cells at a time, as a loop over the bits would often mispredict. */
	for_each_band(band)
		for_each_index(i, sizeof(*cells))
			count_eight(&dead_ends->at[band][8 * i], cells[band] >> 8 * i);

	if (++dead_ends->total % HALF_LIFE)
		return;
	for (int band = 0; band < BANDS; band++)
		for (int bit = 0; bit < 32; bit++)
			dead_ends->at[band][bit] /= 2;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_dead_ends_add);

/* Returns the latest culprit that is still a choice in @frame; or else one with no digits. */
struct sudoku_candidates sudoku_dead_ends_culprit(const struct sudoku_dead_ends *dead_ends,
						  const struct sudoku_frame *frame)
{
	for (unsigned int age = 0; age < SUDOKU_CULPRITS; age++) {
		struct sudoku_candidates guess =
			dead_ends->culprits[(dead_ends->newest + age) % SUDOKU_CULPRITS];

		if (!guess.digits || frame->open[guess.band] & BIT(guess.bit) &
				     frame->board.places[__ffs(guess.digits)][guess.band])
			return guess;
	}
	return (struct sudoku_candidates){};
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_dead_ends_culprit);
