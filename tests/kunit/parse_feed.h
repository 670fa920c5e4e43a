/* SPDX-License-Identifier: GPL-2.0 */
/* Feeding text to the parser, and writing down what it finds. */
#ifndef SUDOKU_TEST_PARSE_FEED_H
#define SUDOKU_TEST_PARSE_FEED_H

#include "text/reader.h"

#define FEED_LOG_MAX	4096

/**
 * struct feed - a parser and its log
 * @parser: the parser
 * @item: the last thing it found
 * @line: its buffer
 * @len: the length of @log
 * @log: a line for each item: "N: CELLS LAYOUT", with the mode after it unless
 *	that is the default; "N: invalid: REASON"; or "N: count"
 */
struct feed {
	struct sudoku_parser parser;
	struct sudoku_item item;
	u8 line[SUDOKU_LINE_MAX];
	size_t len;
	char log[FEED_LOG_MAX];
};

void feed_init(struct feed *feed);
void feed_write(struct feed *feed, const void *text, size_t len);
void feed_read(struct feed *feed);
void feed_close(struct feed *feed);
const char *feed_all(struct feed *feed, const void *text, size_t len, size_t most, u64 *seed);

#endif /* SUDOKU_TEST_PARSE_FEED_H */
