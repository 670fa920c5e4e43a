/* SPDX-License-Identifier: GPL-2.0 */
/* The short path, for the lines that large files are made of. */
#ifndef SUDOKU_PLAIN_H
#define SUDOKU_PLAIN_H

#include "solver/eights.h"
#include "solver/grid.h"

size_t sudoku_read_plain(const u8 *text, size_t len, struct sudoku_grid *grid);

#endif /* SUDOKU_PLAIN_H */
