/* SPDX-License-Identifier: GPL-2.0 */
/* Bytes to puzzles. docs/reader.md has the design. */
#ifndef SUDOKU_READER_H
#define SUDOKU_READER_H

#include "grammar/grids.h"
#include "item.h"

/* One text that is being read. Only reader.c looks inside. */
struct sudoku_reader {
	u64 first_line;			/* of the text since the last @end */
	bool line_ended;		/* the current line has, and is being handed on */
	struct sudoku_line line;
	struct sudoku_grids grids;	/* these two are last, for sudoku_reader_copy() */
	struct sudoku_decoder decoder;
};

/**
 * struct sudoku_input - some bytes of the text
 * @next: the first that the reader has not used
 * @end: where they end
 * @then: what follows them
 * @cut_off: with %SUDOKU_INPUT_ENDS, NULL if the text is whole, and else why it is not
 */
struct sudoku_input {
	const u8 *next, *end;
	enum {
		SUDOKU_INPUT_GOES_ON,
		SUDOKU_INPUT_PAUSES,	/* the writer may now wait for answers */
		SUDOKU_INPUT_ENDS,
	} then;
	const char *cut_off;
};

void sudoku_reader_init(struct sudoku_reader *reader);
void sudoku_reader_copy(struct sudoku_reader *to, const struct sudoku_reader *from);
bool sudoku_reader_next(struct sudoku_reader *reader, struct sudoku_input *input,
			struct sudoku_item *item);
bool sudoku_reader_peek(const struct sudoku_reader *reader, struct sudoku_reader *after,
			struct sudoku_item *item);
bool sudoku_reader_is_idle(const struct sudoku_reader *reader);

#endif /* SUDOKU_READER_H */
