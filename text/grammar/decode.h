/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 1: bytes to the characters of one line. */
#ifndef SUDOKU_DECODE_H
#define SUDOKU_DECODE_H

#include <linux/types.h>

#define SUDOKU_LINE_MAX	4096

/* What stands for a character with no ASCII twin. Different letters mostly stay different. */
#define SUDOKU_SYMBOL		0x80
#define SUDOKU_LETTER(code)	(0x81 + (code) % 0x7f)

/* A line, with one byte for each character. */
struct sudoku_chars {
	unsigned int len;
	u8 at[SUDOKU_LINE_MAX];
};

struct sudoku_decoder {
	enum { SUDOKU_UTF8, SUDOKU_UTF16LE, SUDOKU_UTF16BE } encoding;
	bool started;		/* a line has ended, so no byte order mark can come */
	bool after_cr;		/* a line feed now ends no line */
	bool discard;		/* the rest of this line is not kept */
	u8 held[4];		/* the bytes of an unfinished character */
	u8 nr_held;
	unsigned int bytes;	/* the length of the line in the input */
	struct sudoku_chars chars;
};

enum sudoku_decoded {
	SUDOKU_DECODED_ALL,
	SUDOKU_DECODED_LINE,
	SUDOKU_DECODED_CONTROL,	/* the line's last character is not text */
	SUDOKU_DECODED_TOO_LONG,
};

enum sudoku_decoded sudoku_decode(struct sudoku_decoder *dec, const u8 **next, const u8 *end);
void sudoku_decoder_keep(struct sudoku_decoder *dec, unsigned int from);

#endif /* SUDOKU_DECODE_H */
