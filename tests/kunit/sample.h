/* SPDX-License-Identifier: GPL-2.0 */
/* Files of random puzzles, of which one may be damaged. */
#ifndef SUDOKU_TEST_SAMPLE_H
#define SUDOKU_TEST_SAMPLE_H

#include "layout.h"

#define SAMPLE_PUZZLES	3

enum damage {
	DAMAGE_NONE,
	DAMAGE_FEWER,		/* a cell is left out */
	DAMAGE_MORE,		/* a cell has two digits */
	DAMAGE_STRAY,		/* a cell is mistyped */
	DAMAGE_ROW,		/* a row is left out */
	DAMAGE_ROW_TWICE,
	DAMAGE_EMPTY_LINE,	/* one stands between two rows */
	DAMAGE_BLANKS,		/* its blanks are spelled in a way that is unknown */
	DAMAGE_GAME_ID,		/* it is written with letters for runs of blanks */
	NR_DAMAGES,
};

/**
 * struct sample - a file of puzzles
 * @puzzle: the puzzles
 * @solution: of each; the file may have them too
 * @refusable: the file is damaged, or has something that the device need not read
 * @len: the length of @text
 * @text: the file
 */
struct sample {
	struct sudoku_grid puzzle[SAMPLE_PUZZLES];
	struct sudoku_grid solution[SAMPLE_PUZZLES];
	bool refusable;
	size_t len;
	u8 text[32768];
};

void sample_write(struct sample *sample, const struct layout *layout, enum damage damage,
		  u64 *seed);
const char *sample_check(const struct sample *sample, const struct layout *layout,
			 const char *log);

#endif /* SUDOKU_TEST_SAMPLE_H */
