/* SPDX-License-Identifier: GPL-2.0 */
/* Counters in debugfs. */
#ifndef SUDOKU_STATS_H
#define SUDOKU_STATS_H

#include "solver/grid.h"

void sudoku_stats_init(void);
void sudoku_stats_exit(void);
void sudoku_stats_add(const struct sudoku_result *result);
void sudoku_stats_add_invalid(void);

#endif /* SUDOKU_STATS_H */
