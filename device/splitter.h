/* SPDX-License-Identifier: GPL-2.0 */
/* Bytes to items: cuts the text into lines, and takes each through the reader. */
#ifndef SUDOKU_SPLITTER_H
#define SUDOKU_SPLITTER_H

#include "text/reader.h"

/* Some bytes of the text, and what follows them. */
struct sudoku_input {
	const u8 *next, *end;
	enum {
		SUDOKU_INPUT_GOES_ON,
		SUDOKU_INPUT_ASKS,	/* a read: the writer wants the answers so far */
		SUDOKU_INPUT_ENDS,
	} then;
};

/* All zeros is the start of a text. The owner must then set @held. */
struct sudoku_splitter {
	struct sudoku_reader reader;
	u64 lines;			/* that are finished */
	u8 *held;			/* SUDOKU_LINE_MAX bytes, for a line that has not ended */
	size_t held_len;
	bool after_cr;			/* an LF now belongs to the last line */
	bool skipping;			/* the rest of a line that is too long */
	unsigned int early_cells;	/* of the held line, that a read has answered; or 0 */
	struct sudoku_grid early;

	/* From sudoku_splitter_next() to sudoku_splitter_done(). */
	struct sudoku_line line;
	enum { LINE_ENDED, LINE_TOO_LONG, LINE_EARLY, LINE_IMPLIED } source;
	const u8 *newline;
};

const u8 *sudoku_find_newline(const u8 *text, const u8 *end);
bool sudoku_splitter_next(struct sudoku_splitter *splitter, struct sudoku_input *input,
			  struct sudoku_item *item);
void sudoku_splitter_done(struct sudoku_splitter *splitter, struct sudoku_input *input,
			  const struct sudoku_item *item);
bool sudoku_splitter_has_question(struct sudoku_splitter *splitter);

#endif /* SUDOKU_SPLITTER_H */
