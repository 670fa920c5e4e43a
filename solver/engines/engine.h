/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An engine makes the deductions between one guess and the next. All engines
 * reach the same board and propose the same guess; only their speed differs.
 */
#ifndef SUDOKU_ENGINE_H
#define SUDOKU_ENGINE_H

#include "solver/dead_ends.h"
#include "board.h"

enum sudoku_board_state {
	SUDOKU_BOARD_OPEN,	/* the rules are spent: time for a guess */
	SUDOKU_BOARD_SOLVED,
	SUDOKU_BOARD_DEAD,	/* a contradiction */
};

/**
 * struct sudoku_engine - deduction on one instruction set
 * @name: its value of the engine module parameter
 * @simd: it may only run between sudoku_simd_begin() and sudoku_simd_end()
 * @slice: how many calls of @deduce take about 100 microseconds
 * @load: set up a board from the givens
 * @store: read the digits off a solved board
 * @deduce: strike some candidates from @from and apply the rules until they
 *	fix no more cells. An open or solved board goes to @to, which may hold
 *	@from. For a dead one, only @to->bystanders is sure to be set.
 * @choose: propose a quick guess for an open board
 */
struct sudoku_engine {
	const char *name;
	bool simd;
	unsigned int slice;
	void (*load)(struct sudoku_board *board, const struct sudoku_grid *grid);
	void (*store)(struct sudoku_grid *grid, const struct sudoku_board *board);
	enum sudoku_board_state (*deduce)(struct sudoku_frame *to,
					  const struct sudoku_board *from,
					  struct sudoku_candidates strike);
	struct sudoku_candidates (*choose)(const struct sudoku_frame *frame,
					   const struct sudoku_dead_ends *dead_ends);
};

extern const struct sudoku_engine sudoku_engine_scalar;
extern const struct sudoku_engine sudoku_engine_avx2;
extern const struct sudoku_engine sudoku_engine_avx512;
extern const struct sudoku_engine sudoku_engine_neon;

const struct sudoku_engine *sudoku_engine_get(unsigned int index);
const struct sudoku_engine *sudoku_engine_find(const char *name);

#endif /* SUDOKU_ENGINE_H */
