/* SPDX-License-Identifier: GPL-2.0 */
/* Bytes to puzzles. */
#ifndef SUDOKU_PARSE_H
#define SUDOKU_PARSE_H

#include <linux/types.h>

#include "text/parse/state.h"
#include "solver/grid.h"

#define SUDOKU_LINE_MAX		4096
#define SUDOKU_REASON_MAX	128

enum sudoku_item_kind {
	SUDOKU_ITEM_NONE,	/* more text is needed */
	SUDOKU_ITEM_PUZZLE,
	SUDOKU_ITEM_INVALID,
	SUDOKU_ITEM_COUNT,	/* a leading count: skipped, and has no answer */
};

/**
 * struct sudoku_item - one thing found in the text
 * @kind: what it is
 * @line: the input line that its answer names, from 1
 * @query: of a puzzle: its cells, and the directives in force
 * @layout: of a puzzle: how to write its solution
 * @reason: of invalid text: the cause, as one ASCII string with no newline
 */
struct sudoku_item {
	enum sudoku_item_kind kind;
	u64 line;
	struct sudoku_query query;
	enum sudoku_layout layout;
	char reason[SUDOKU_REASON_MAX];
};

void sudoku_parser_init(struct sudoku_parser *parser, u8 *line);
void sudoku_parser_copy(struct sudoku_parser *to,
			const struct sudoku_parser *from);

size_t sudoku_parse(struct sudoku_parser *parser, const u8 *text, size_t len,
		    struct sudoku_item *item);
void sudoku_parse_end(struct sudoku_parser *parser, struct sudoku_item *item);
bool sudoku_parse_pending(const struct sudoku_parser *parser);
bool sudoku_parse_ready(const struct sudoku_parser *parser);
void sudoku_parse_early(struct sudoku_parser *parser, struct sudoku_item *item);

#endif /* SUDOKU_PARSE_H */
