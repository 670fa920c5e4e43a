/* SPDX-License-Identifier: GPL-2.0 */
/* Bytes to puzzles. */
#ifndef SUDOKU_PARSE_H
#define SUDOKU_PARSE_H

#include <linux/types.h>

#include "sudoku_grid.h"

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

struct sudoku_parser {
	u8 *line;
};

/* @line is SUDOKU_LINE_MAX bytes that the parser keeps an unfinished line in. */
void sudoku_parser_init(struct sudoku_parser *parser, u8 *line);

/* Gives @to, which is initialised and keeps its own buffer, @from's state. */
void sudoku_parser_copy(struct sudoku_parser *to,
			const struct sudoku_parser *from);

/*
 * Reads @text up to the next item and returns the bytes used: all @len of them
 * if there is no item. A byte that gives rise to several items is used only
 * with the last, so no item ever waits behind bytes that were reported as used.
 */
size_t sudoku_parse(struct sudoku_parser *parser, const u8 *text, size_t len,
		    struct sudoku_item *item);

/* The input has ended. Call it until it finds no item. */
void sudoku_parse_end(struct sudoku_parser *parser, struct sudoku_item *item);

/* Would sudoku_parse_end() find an item? */
bool sudoku_parse_pending(const struct sudoku_parser *parser);

/* Would a newline complete a puzzle? */
bool sudoku_parse_ready(const struct sudoku_parser *parser);

/*
 * If a newline would complete a puzzle, ends the line early; the rest of it
 * then counts as trailing columns. Call it until it finds no item.
 */
void sudoku_parse_early(struct sudoku_parser *parser, struct sudoku_item *item);

#endif /* SUDOKU_PARSE_H */
