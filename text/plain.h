/* SPDX-License-Identifier: GPL-2.0 */
/* The short path, for the lines that large files are made of. */
#ifndef SUDOKU_PLAIN_H
#define SUDOKU_PLAIN_H

#include "solver/grid.h"

#define EACH_BYTE(b)	(0x0101010101010101ULL * (b))

size_t sudoku_read_plain(const u8 *text, size_t len, struct sudoku_grid *grid);

#endif /* SUDOKU_PLAIN_H */
