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
#define MAX_BUMP	(1 << 15)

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

/* Sets @c to each candidate of each open cell in turn. "break" does not work. */
#define for_each_candidate(c, board, open)						\
	for (unsigned int b_ = 0; b_ < BANDS; b_++)					\
		for (unsigned int d_ = 0; d_ < SUDOKU_DIGITS; d_++)			\
			for (u32 x_ = (board)->places[d_][b_] & (open)[b_];		\
			     x_ && ((c) = (typeof(c)){ b_, __ffs(x_), BIT(d_) }, true);	\
			     x_ &= x_ - 1)

/* Returns the guess to make on @board, which is open. */
struct sudoku_candidates sudoku_blame_choose(struct sudoku_blame *blame,
					     const struct sudoku_board *board)
{
	struct sudoku_candidates c, best = {};
	u32 open[BANDS], best_score = 0;

	for (int b = 0; b < BANDS; b++)
		open[b] = sudoku_board_open_cells(board, b);

	memset(blame->options, 0, sizeof(blame->options));
	for_each_candidate(c, board, open) {
		struct constraints of = constraints_of(c);

		blame->options[of.cell]++;
		blame->options[of.row]++;
		blame->options[of.column]++;
		blame->options[of.box]++;
	}
	for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
		blame->pressure[i] = blame->weight[i] * share[blame->options[i]];

	for_each_candidate(c, board, open) {
		struct constraints of = constraints_of(c);
		u32 score = blame->pressure[of.cell] + blame->pressure[of.row] +
			    blame->pressure[of.column] + blame->pressure[of.box];

		if (score > best_score) {
			best_score = score;
			best = c;
		}
	}
	return best;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_blame_choose);
