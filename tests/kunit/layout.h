/* SPDX-License-Identifier: GPL-2.0 */
/* Writing puzzles in the ways that people and programs do. */
#ifndef SUDOKU_TEST_LAYOUT_H
#define SUDOKU_TEST_LAYOUT_H

#include "solver/grid.h"

/**
 * struct layout - one way to write a puzzle
 * @name: who writes it so
 * @answer: the layout that its solution must get
 * @blanks: the ways to write a blank, parted by '/'
 * @head: what comes before the first row
 * @row: a row; $ stands for a cell, and @ for the row's number
 * @between: what stands between two rows of a band
 * @band: what stands between two bands, or NULL for the same
 * @tail: what comes after the last row
 */
struct layout {
	const char *name;
	enum sudoku_layout answer;
	const char *blanks;
	const char *head;
	const char *row;
	const char *between;
	const char *band;
	const char *tail;
};

#define NR_LAYOUTS	43
#define SAMPLE_PUZZLES	3

extern const struct layout layouts[NR_LAYOUTS];

/**
 * struct sample - a file of puzzles
 * @puzzle: the puzzles
 * @damaged: the one that has a cell too few, too many or mistyped; or -1
 * @len: the length of @text
 * @text: the file
 */
struct sample {
	struct sudoku_grid puzzle[SAMPLE_PUZZLES];
	int damaged;
	size_t len;
	u8 text[16384];
};

void sample_write(struct sample *sample, const struct layout *layout, bool damage, u64 *seed);
const char *sample_check(const struct sample *sample, const struct layout *layout,
			 const char *log);

#endif /* SUDOKU_TEST_LAYOUT_H */
