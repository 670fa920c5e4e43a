/* SPDX-License-Identifier: GPL-2.0 */
/* The choice that engine=auto makes. */
#ifndef SUDOKU_FASTEST_H
#define SUDOKU_FASTEST_H

#include "solver/engines/engine.h"

const struct sudoku_engine *sudoku_fastest(const struct sudoku_engine *(*get)(unsigned int index));

#endif /* SUDOKU_FASTEST_H */
