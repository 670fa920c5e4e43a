/* SPDX-License-Identifier: GPL-2.0 */
/* Feeding text to the reader, and writing down what it finds. */
#ifndef SUDOKU_TEST_FEED_H
#define SUDOKU_TEST_FEED_H

#include "device/splitter.h"

#define FEED_LOG_MAX	32768

/**
 * struct feed - a reader and its log
 * @splitter: holds the reader
 * @held: its buffer
 * @item: the last thing it found
 * @published: how much of @log is not staged
 * @len: the length of @log
 * @log: a line for each item: "N: CELLS LAYOUT", with the mode after it unless
 *	that is the default; or "N: invalid: REASON", with a "!" if sudokuctl may read it
 */
struct feed {
	struct sudoku_splitter splitter;
	u8 held[SUDOKU_LINE_MAX];
	struct sudoku_item item;
	size_t published, len;
	char log[FEED_LOG_MAX];
};

const char *feed_published(struct feed *feed);
void feed_init(struct feed *feed);
void feed_write(struct feed *feed, const void *text, size_t len);
void feed_read(struct feed *feed);
void feed_close(struct feed *feed);
const char *feed_all(struct feed *feed, const void *text, size_t len, size_t most, u64 *seed);

#endif /* SUDOKU_TEST_FEED_H */
