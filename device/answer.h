/* SPDX-License-Identifier: GPL-2.0 */
/* The desk: where one item of input is turned into its answer. */
#ifndef SUDOKU_DESK_H
#define SUDOKU_DESK_H

#include "text/format.h"
#include "device/sheet.h"
#include "sudoku_solver.h"

/**
 * struct sudoku_desk - what is too large for the kernel stack
 * @search: the search for @item
 * @paused: a signal stopped @search, and the caller is likely to try again
 * @draft: the solutions that @search has listed so far, or NULL
 * @layout: how they are written
 * @closing: this is close(), which can neither fail nor be tried again
 * @writers: with @closing, the user's write-only files, this one included
 * @spent: with @closing, the guesses for earlier puzzles on the last line
 * @item: what to answer
 * @answer: its text
 */
struct sudoku_desk {
	struct sudoku_search search;
	bool paused;
	struct sudoku_sheet *draft;
	enum sudoku_layout layout;
	bool closing;
	unsigned int writers;
	u64 spent;
	struct sudoku_item item;
	char answer[SUDOKU_ANSWER_MAX];
};

void sudoku_desk_init(struct sudoku_desk *desk);
void sudoku_desk_clear(struct sudoku_desk *desk);
int sudoku_desk_answer(struct sudoku_desk *desk, struct sudoku_sheet *sheet);

/* Was the answer just given an "invalid:" one? */
static inline bool sudoku_desk_refused(const struct sudoku_desk *desk)
{
	return desk->item.kind == SUDOKU_ITEM_INVALID ||
	       (desk->item.kind == SUDOKU_ITEM_PUZZLE &&
		desk->search.result.status == SUDOKU_INVALID);
}

#endif /* SUDOKU_DESK_H */
