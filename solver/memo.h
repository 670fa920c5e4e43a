/* SPDX-License-Identifier: GPL-2.0 */
/* The boards that a count has been through, so that it need not go through them again. */
#ifndef SUDOKU_MEMO_H
#define SUDOKU_MEMO_H

#include "solver/engines/board.h"

#define SUDOKU_MEMO_BITS	11

/**
 * struct sudoku_memo_entry - a board that the search has met
 * @rest: the candidates of its open cells
 * @depth: while it is being counted, its frame
 * @outer: and the entry of the last board before it that is being counted too
 * @count: its solutions; or while it is being counted, those that were found before it
 */
struct sudoku_memo_entry {
	u32 rest[SUDOKU_DIGITS][BANDS];
	u16 depth;
	u16 outer;
	u64 count;
};

/* A hash table, in which a new board pushes out an old one. */
struct sudoku_memo {
	struct sudoku_memo_entry entries[1 << SUDOKU_MEMO_BITS];
	u8 state[1 << SUDOKU_MEMO_BITS];	/* apart, so that clearing it is quick */
	u16 innermost;				/* the last entry that is being counted */
};

void sudoku_memo_init(struct sudoku_memo *memo);
const u64 *sudoku_memo_enter(struct sudoku_memo *memo, const struct sudoku_frame *frame,
			     unsigned int depth, u64 found);
void sudoku_memo_leave(struct sudoku_memo *memo, unsigned int depth, u64 found, bool exhausted);

#endif /* SUDOKU_MEMO_H */
