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

#include "solver/weights.h"
#include "compat/kernel.h"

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

void sudoku_weights_init(struct sudoku_weights *weights)
{
	for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
		weights->weight[i] = FIRST_BUMP;
	weights->bump = FIRST_BUMP;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_weights_init);

/* Placing @culprit, or striking it, has led straight to a dead end. */
void sudoku_weights_add(struct sudoku_weights *weights, struct sudoku_candidates culprit)
{
	struct constraints of = constraints_of(culprit);

	weights->weight[of.cell] += weights->bump;
	weights->weight[of.row] += weights->bump;
	weights->weight[of.column] += weights->bump;
	weights->weight[of.box] += weights->bump;

	/* Each dead end counts for more than the last, so old ones fade. */
	weights->bump += weights->bump / 8;
	if (weights->bump > MAX_BUMP) {
		for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
			weights->weight[i] = weights->weight[i] / 256 + 1;
		weights->bump /= 256;
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_weights_add);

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
struct sudoku_candidates sudoku_weights_choose(struct sudoku_weights *weights,
					       const struct sudoku_board *board)
{
	unsigned int count = list_candidates(weights->candidates, board), best = 0;
	u32 best_score = 0;

	memset(weights->options, 0, sizeof(weights->options));
	for (unsigned int i = 0; i < count; i++) {
		struct constraints of = constraints_of(weights->candidates[i]);

		weights->options[of.cell]++;
		weights->options[of.row]++;
		weights->options[of.column]++;
		weights->options[of.box]++;
	}
	for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
		weights->pressure[i] = weights->weight[i] * share[weights->options[i]];

	for (unsigned int i = 0; i < count; i++) {
		struct constraints of = constraints_of(weights->candidates[i]);
		u32 score = weights->pressure[of.cell] + weights->pressure[of.row] +
			    weights->pressure[of.column] + weights->pressure[of.box];

		if (score > best_score) {
			best_score = score;
			best = i;
		}
	}
	return weights->candidates[best];
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_weights_choose);
