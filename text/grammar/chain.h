/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 7: grids that abut, held until it is known that none of them lost a line. */
#ifndef SUDOKU_CHAIN_H
#define SUDOKU_CHAIN_H

#include "queue.h"

/* Sound cells on evenly spaced lines: a grid, or the top of one. */
struct sudoku_piece {
	u64 line, last_line;
	u64 step;		/* from one line to the next, or 0 if it can abut nothing */
	u8 unit;		/* the cells on each line */
	u8 count;
	bool may_be_counted;	/* its first cell may be the number of puzzles */
	enum sudoku_layout layout;
	const u8 *cell;
};

struct sudoku_chain {
	struct sudoku_piece last;		/* but for its cells */
	bool may_be_counted;
	u16 count;
	u8 told;				/* the grids that are in the queue already */
	u8 checked;				/* those that have a bit in @clashes */
	u64 clashes;
	u64 start;				/* the line from which it may be out of step */
	u64 line[SUDOKU_CHAIN_GRIDS + 2];	/* of each grid, and of the next */
	u8 cell[(SUDOKU_CHAIN_GRIDS + 1) * SUDOKU_CELLS];
	struct sudoku_queue queue;		/* the next stage */
};

void sudoku_chain_add(struct sudoku_chain *chain, const struct sudoku_piece *piece);
void sudoku_chain_refuse(struct sudoku_chain *chain, u64 line, struct sudoku_fault fault);
void sudoku_chain_label(struct sudoku_chain *chain, enum sudoku_label label);
void sudoku_chain_release(struct sudoku_chain *chain, u64 line, unsigned int lines, bool asked);
void sudoku_chain_end(struct sudoku_chain *chain);

#endif /* SUDOKU_CHAIN_H */
