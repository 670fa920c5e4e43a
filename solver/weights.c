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
 * all four gain weight, and each cell that had a part in it gains half as much.
 * The best guess is the candidate whose constraints have the most weight for the
 * fewest options.
 */

#include <linux/kernel.h>
#include <linux/string.h>

#include "solver/eights.h"
#include "solver/weights.h"

#define FIRST_BUMP	16
/* A unit's weight stays below 10 bumps and a cell's below 15, so a score fits 32 bits. */
#define MAX_BUMP	32768

/* One over the number of options, times the least that makes each a whole number. */
static const u16 share[] = { 0, 2520, 1260, 840, 630, 504, 420, 360, 315, 280 };

/* The constraints that a candidate is an option of. Along a row, each kind counts upwards. */
struct constraints {
	unsigned int cell, row, column, box;
};

static __always_inline struct constraints constraints_of(unsigned int digit, unsigned int row,
							 unsigned int column)
{
	unsigned int units = SUDOKU_CELLS + digit * SUDOKU_UNITS;

	return (struct constraints){
		.cell = row * 9 + column,
		.row = units + row,
		.column = units + 9 + column,
		.box = units + 18 + row / 3 * 3 + column / 3,
	};
}

void sudoku_weights_init(struct sudoku_weights *weights)
{
	for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
		weights->weight[i] = FIRST_BUMP;
	weights->bump = FIRST_BUMP;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_weights_init);

/* Placing @culprit, or striking it, has led straight to a dead end, by way of @cells. */
void sudoku_weights_add(struct sudoku_weights *weights, struct sudoku_candidates culprit,
			const u32 *cells)
{
	unsigned int cell = sudoku_candidates_cell(culprit);
	struct constraints of = constraints_of(__ffs(culprit.digits), cell / 9, cell % 9);

	weights->weight[of.cell] += weights->bump;
	weights->weight[of.row] += weights->bump;
	weights->weight[of.column] += weights->bump;
	weights->weight[of.box] += weights->bump;
	for (u8 band = 0; band < BANDS; band++) {
		for (u32 rest = cells[band]; rest; rest &= rest - 1) {
			struct sudoku_candidates at = { band, __ffs(rest) };

			weights->weight[sudoku_candidates_cell(at)] += weights->bump / 2;
		}
	}

	/* Each dead end counts for more than the last, so old ones fade. */
	weights->bump += weights->bump / 8;
	if (weights->bump > MAX_BUMP) {
		for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
			weights->weight[i] = weights->weight[i] / 256 + 1;
		weights->bump /= 256;
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_weights_add);

/* A digit's places among the open cells of a row, in the lowest nine bits. */
static u32 open_places(const struct sudoku_frame *frame, unsigned int digit, unsigned int row)
{
	u32 band = frame->board.places[digit][row / 3] & frame->open[row / 3];

	return band >> row % 3 * ROW_STRIDE & ROW_CELLS;
}

static void count_options(u8 *options, const struct sudoku_frame *frame, unsigned int row)
{
	static const u8 bits_in[8] = { 0, 1, 1, 2, 1, 2, 2, 3 };

	for (unsigned int digit = 0; digit < SUDOKU_DIGITS; digit++) {
		struct constraints first = constraints_of(digit, row, 0);
		u32 places = open_places(frame, digit, row);

		count_eight(&options[first.cell], places);
		count_eight(&options[first.column], places);
		options[first.cell + 8] += places >> 8;
		options[first.column + 8] += places >> 8;
		for_each_index(box, 3) {
			options[first.row] += bits_in[places >> 3 * box & 7];
			options[first.box + box] += bits_in[places >> 3 * box & 7];
		}
	}
}

/* Updates @best if a candidate of @row scores more than @best_score. Returns the best score. */
static u32 score_row(const u32 *pressure, const struct sudoku_frame *frame, unsigned int row,
		     struct sudoku_candidates *best, u32 best_score)
{
	for (unsigned int digit = 0; digit < SUDOKU_DIGITS; digit++) {
		struct constraints first = constraints_of(digit, row, 0);
		const u32 *cells = pressure + first.cell, *columns = pressure + first.column;
		const u32 *boxes = pressure + first.box;
		u32 places = open_places(frame, digit, row);

		if (!places)
			continue;
		for_each_index(i, 9) {
			u32 score = cells[i] + pressure[first.row] + columns[i] + boxes[i / 3];

			/* In this order, because the first test is easy to predict. */
			if (score > best_score && places & BIT(i)) {
				best_score = score;
				*best = sudoku_candidates_at(first.cell + i, BIT(digit));
			}
		}
	}
	return best_score;
}

/* Returns the guess to make on the board of @frame, which is open. */
struct sudoku_candidates sudoku_weights_choose(struct sudoku_weights *weights,
					       const struct sudoku_frame *frame)
{
	struct sudoku_candidates best = {};
	u32 best_score = 0;

	memset(weights->options, 0, sizeof(weights->options));
	for (unsigned int row = 0; row < 9; row++)
		count_options(weights->options, frame, row);
	for (int i = 0; i < SUDOKU_CONSTRAINTS; i++)
		weights->pressure[i] = weights->weight[i] * share[weights->options[i]];
	for (unsigned int row = 0; row < 9; row++)
		best_score = score_row(weights->pressure, frame, row, &best, best_score);
	return best;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_weights_choose);
