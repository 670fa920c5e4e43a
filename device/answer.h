/* SPDX-License-Identifier: GPL-2.0 */
/* One item of text in, one answer onto a sheet. */
#ifndef SUDOKU_ANSWER_H
#define SUDOKU_ANSWER_H

#include <linux/sizes.h>

#include "solve.h"
#include "text/reader.h"

/**
 * struct sudoku_scratch - what is too large for the kernel stack, and no idle file needs
 * @solve: for the puzzle at hand
 * @item: what to answer
 * @spare: a copy of the file's reader, to go back to or to try something on
 * @text: a chunk of the user's text, copied so that it cannot change under us
 */
struct sudoku_scratch {
	struct sudoku_solve solve;
	struct sudoku_item item;
	struct sudoku_reader spare;
	u8 text[SZ_8K];
};

struct sudoku_scratch *sudoku_scratch_create(struct sudoku_quota *quota, gfp_t effort);
void sudoku_scratch_free(struct sudoku_scratch *scratch);

int sudoku_answer(struct sudoku_scratch *scratch, struct sudoku_sheet *sheet);
int sudoku_answer_append(struct sudoku_scratch *scratch, struct sudoku_sheet *sheet, bool force);

#endif /* SUDOKU_ANSWER_H */
