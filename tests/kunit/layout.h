/* SPDX-License-Identifier: GPL-2.0 */
/* The ways in which people and programs write a puzzle. */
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

/* The device reads the first ones. It may refuse the others, but must not misread them. */
#define NR_READABLE	32
#define NR_LAYOUTS	48

extern const struct layout layouts[NR_LAYOUTS];

#endif /* SUDOKU_TEST_LAYOUT_H */
