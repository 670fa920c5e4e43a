/* SPDX-License-Identifier: GPL-2.0 */
/* What the reader finds in a text. */
#ifndef SUDOKU_ITEM_H
#define SUDOKU_ITEM_H

#include "grammar/fault.h"
#include "solver/grid.h"

enum sudoku_item_kind {
	SUDOKU_ITEM_PUZZLE,
	SUDOKU_ITEM_INVALID,
	SUDOKU_ITEM_COUNT,	/* a leading count: it is skipped, and has no answer */
};

/**
 * struct sudoku_item - one thing found in the text
 * @kind: what it is
 * @line: the input line that its answer names, from 1
 * @only_answers: if it is bad, that is to fail no write
 * @query: of a puzzle: its cells, and the directives in force
 * @layout: of a puzzle: how to write its solution
 * @reason: of invalid text: the cause, as one ASCII string with no newline
 */
struct sudoku_item {
	enum sudoku_item_kind kind;
	u64 line;
	bool only_answers;
	struct sudoku_query query;
	enum sudoku_layout layout;
	char reason[SUDOKU_REASON_MAX];
};

#endif /* SUDOKU_ITEM_H */
