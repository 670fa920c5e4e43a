// SPDX-License-Identifier: GPL-2.0

#include <linux/string.h>

#include "sudoku_blame.h"

void sudoku_blame_init(struct sudoku_blame *blame)
{
	memset(blame, 0, sizeof(*blame));
}

void sudoku_blame_add(struct sudoku_blame *blame, struct sudoku_candidates culprit)
{
	unsigned int cell = sudoku_candidates_cell(culprit);
	u32 *unit = blame->unit[__ffs(culprit.digits)];

	blame->cell[cell]++;
	unit[cell / 9]++;
	unit[9 + cell % 9]++;
	unit[18 + cell / 27 * 3 + cell % 9 / 3]++;
}

struct sudoku_candidates sudoku_blame_choose(const struct sudoku_blame *blame,
					     const struct sudoku_board *board)
{
	u8 in_cell[SUDOKU_CELLS] = {}, in_unit[9][27] = {};
	struct sudoku_candidates best = {};
	u64 bw = 0, bn = 1;

	for (int pass = 0; pass < 2; pass++)
	for (int b = 0; b < BANDS; b++) {
		u32 open = sudoku_board_open_cells(board, b);

		for (int d = 0; d < 9; d++)
			for (u32 x = board->places[d][b] & open; x; x &= x - 1) {
				struct sudoku_candidates c = { b, __ffs(x), BIT(d) };
				unsigned int cell = sudoku_candidates_cell(c);
				unsigned int u[3] = { cell / 9, 9 + cell % 9, 18 + b * 3 + cell % 9 / 3 };

				if (!pass) {
					in_cell[cell]++;
					for (int i = 0; i < 3; i++)
						in_unit[d][u[i]]++;
					continue;
				}
				for (int i = 0; i < 4; i++) {
					u64 w = 1 + (i < 3 ? blame->unit[d][u[i]] : blame->cell[cell]);
					u64 n = i < 3 ? in_unit[d][u[i]] : in_cell[cell];

					if (w * bn > bw * n)
						bw = w, bn = n, best = c;
				}
			}
	}
	return best;
}
