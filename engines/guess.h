/* SPDX-License-Identifier: GPL-2.0 */
/* The quick choice of a guess, compiled into each engine with its own flags. */
#ifndef SUDOKU_GUESS_H
#define SUDOKU_GUESS_H

#include "board.h"

#define COLUMN_OF(bit)	(EACH_ROW(1) << (bit) % ROW_STRIDE)
#define PEERS(bit) {							\
	.near = ROW_CELLS << (bit) / ROW_STRIDE * ROW_STRIDE |		\
		EACH_ROW(7) << (bit) % ROW_STRIDE / 3 * 3,		\
	.far = COLUMN_OF(bit) * 0x100000001ULL,				\
}
#define BOX_PEERS(bit)	PEERS(bit), PEERS((bit) + 1), PEERS((bit) + 2)
#define ROW_PEERS(bit)	[bit] = BOX_PEERS(bit), BOX_PEERS((bit) + 3), BOX_PEERS((bit) + 6)

static const struct {
	u32 near;	/* a cell's row and box, in its own band */
	u64 far;	/* its column, in the other two */
} peers[32] = { ROW_PEERS(0), ROW_PEERS(10), ROW_PEERS(20) };

static __always_inline struct sudoku_candidates
choose_guess(const struct sudoku_board *board, const u32 *open, const u32 *many)
{
	u32 spare = 0;
	unsigned int best = 0, digits, band, bit;

	for (band = 0; band < BANDS; band++)
		spare |= open[band] & ~many[band];
	spare = spare ? ~0U : 0;

	unrolled_for (band = 0; band < BANDS; band++) {
		u64 others = (u64)open[(band + 1) % BANDS] << 32 | open[(band + 2) % BANDS];

		for (u32 cells = open[band] & ~(many[band] & spare); cells; cells &= cells - 1) {
			unsigned int score;

			bit = __ffs(cells);
			score = count_bits(open[band] & peers[bit].near) +
				count_bits(others & peers[bit].far);
			best = max(best, score << 8 | band << 5 | bit);
		}
	}
	band = best >> 5 & 3;
	bit = best & 31;
	digits = sudoku_board_digits(board, band, bit);
	return (struct sudoku_candidates){ band, bit, digits & -digits };
}

#endif /* SUDOKU_GUESS_H */
