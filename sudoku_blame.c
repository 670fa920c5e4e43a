// SPDX-License-Identifier: GPL-2.0
/*
 * Careful guesses, for a search that is stuck.
 *
 * A sparse grid can hide a small contradiction in one corner. Quick guesses go
 * elsewhere, and meet that same contradiction under each of a million branches.
 * The cure is to learn where it is, and to guess there first.
 *
 * A candidate, one digit in one cell, is an option of four constraints: those of
 * its cell, row, column and box. When trying it leads straight to a dead end,
 * all four gain weight. The best guess is the candidate whose constraints have
 * the most weight for the fewest options.
 */

#include <linux/kernel.h>
#include <linux/string.h>

#include "sudoku_blame.h"
#include "sudoku_compat.h"

#define FIRST_BUMP	16
/* A weight stays below ten bumps, so the sum of four pressures fits 32 bits. */
#define MAX_BUMP	32768

/* One over the number of options, times the least that makes each a whole number. */
static const u16 share[] = { 0, 2520, 1260, 840, 630, 504, 420, 360, 315, 280 };

struct constraints {
	unsigned int cell, row, column, box;
};

static __always_inline struct constraints constraints_of(struct sudoku_candidates c)
{
	unsigned int units = SUDOKU_CELLS + __ffs(c.digits) * SUDOKU_UNITS;
	unsigned int column = c.bit % ROW_STRIDE;

	return (struct constraints){
		.cell = sudoku_candidates_cell(c),
		.row = units + c.band * 3 + c.bit / ROW_STRIDE,
		.column = units + 9 + column,
		.box = units + 18 + c.band * 3 + column / 3,
	};
}

void sudoku_blame_init(struct sudoku_blame *blame)
{
	for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
		blame->weight[i] = FIRST_BUMP;
	blame->bump = FIRST_BUMP;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_blame_init);

/* Placing @culprit, or striking it, has led straight to a dead end. */
void sudoku_blame_add(struct sudoku_blame *blame, struct sudoku_candidates culprit)
{
	struct constraints of = constraints_of(culprit);

	blame->weight[of.cell] += blame->bump;
	blame->weight[of.row] += blame->bump;
	blame->weight[of.column] += blame->bump;
	blame->weight[of.box] += blame->bump;

	/* Each dead end counts for more than the last, so old ones fade. */
	blame->bump += blame->bump / 8;
	if (blame->bump > MAX_BUMP) {
		for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
			blame->weight[i] = blame->weight[i] / 256 + 1;
		blame->bump /= 256;
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_blame_add);

/* Lists the candidates of the open cells, and returns how many there are. */
static unsigned int list_candidates(struct sudoku_candidates *list,
				    const struct sudoku_board *board)
{
	unsigned int count = 0;

	for (int b = 0; b < BANDS; b++) {
		u32 open = sudoku_board_open_cells(board, b);

		for (int d = 0; d < SUDOKU_DIGITS; d++)
			for (u32 x = board->places[d][b] & open; x; x &= x - 1)
				list[count++] = (struct sudoku_candidates){ b, __ffs(x), BIT(d) };
	}
	return count;
}

/* Returns the guess to make on @board, which is open. */
struct sudoku_candidates sudoku_blame_choose(struct sudoku_blame *blame,
					     const struct sudoku_board *board)
{
	unsigned int count = list_candidates(blame->candidates, board), best = 0;
	u32 best_score = 0;

	memset(blame->options, 0, sizeof(blame->options));
	for (unsigned int i = 0; i < count; i++) {
		struct constraints of = constraints_of(blame->candidates[i]);

		blame->options[of.cell]++;
		blame->options[of.row]++;
		blame->options[of.column]++;
		blame->options[of.box]++;
	}
	for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
		blame->pressure[i] = blame->weight[i] * share[blame->options[i]];

	for (unsigned int i = 0; i < count; i++) {
		struct constraints of = constraints_of(blame->candidates[i]);
		u32 score = blame->pressure[of.cell] + blame->pressure[of.row] +
			    blame->pressure[of.column] + blame->pressure[of.box];

		if (score > best_score) {
			best_score = score;
			best = i;
		}
	}
	return blame->candidates[best];
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_blame_choose);
