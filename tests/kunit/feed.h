/* SPDX-License-Identifier: GPL-2.0 */
/* Feeding text to the reader, and writing down what it finds. */
#ifndef SUDOKU_TEST_FEED_H
#define SUDOKU_TEST_FEED_H

#include "text/reader.h"

#define FEED_LOG_MAX	4096

/**
 * struct feed - a reader and its log
 * @reader: the reader
 * @item: the last thing it found
 * @after: for a read
 * @len: the length of @log
 * @log: a line for each item: "N: CELLS LAYOUT", with the mode after it unless
 *	that is the default; "N: invalid: REASON"; or "N: count"
 */
struct feed {
	struct sudoku_reader reader;
	struct sudoku_item item;
	struct sudoku_reader after;
	size_t len;
	char log[FEED_LOG_MAX];
};

void feed_init(struct feed *feed);
void feed_write(struct feed *feed, const void *text, size_t len);
void feed_read(struct feed *feed);
void feed_close(struct feed *feed);
const char *feed_all(struct feed *feed, const void *text, size_t len, size_t most, u64 *seed);

#endif /* SUDOKU_TEST_FEED_H */
