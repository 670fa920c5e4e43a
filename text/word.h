/* SPDX-License-Identifier: GPL-2.0 */
/* The pieces of a line: classes of bytes, and words. */
#ifndef SUDOKU_WORD_H
#define SUDOKU_WORD_H

#include <linux/bitops.h>
#include <linux/string.h>

/* The bits of sudoku_class[]. */
#define CLASS_VALUE	0xf		/* of a cell: 1 to 9, or 0 for a blank */
#define CLASS_GIVEN	BIT(4)
#define CLASS_ZERO	BIT(5)
#define CLASS_DOT	BIT(6)
#define CLASS_CROSS	BIT(7)		/* x and X */
#define CLASS_DASH	BIT(8)
#define CLASS_UNDER	BIT(9)
#define CLASS_STAR	BIT(10)
#define CLASS_CELL	BIT(11)		/* any of those above */
#define CLASS_GAP	BIT(12)		/* it parts two words */
#define CLASS_SPACE	BIT(13)
#define CLASS_LETTER	BIT(14)
#define CLASS_SPECIAL	BIT(15)		/* a NUL, or what can start a comment */

#define CLASS_DIGIT	(CLASS_GIVEN | CLASS_ZERO)
#define CLASS_STROKE	(CLASS_DASH | CLASS_UNDER | CLASS_STAR)
#define CLASS_BLANK	(CLASS_ZERO | CLASS_DOT | CLASS_CROSS | CLASS_STROKE)

extern const u16 sudoku_class[256];

/* Some bytes of a line. There is no NUL at their end. */
struct sudoku_span {
	const u8 *start, *end;
};

static inline size_t span_len(struct sudoku_span text)
{
	return text.end - text.start;
}

static inline bool span_starts_with(struct sudoku_span text, const char *start)
{
	return span_len(text) >= strlen(start) && !memcmp(text.start, start, strlen(start));
}

/* Returns @text without the bytes at its start that are in one of @classes. */
static inline struct sudoku_span span_skip(struct sudoku_span text, unsigned int classes)
{
	while (text.start < text.end && sudoku_class[*text.start] & classes)
		text.start++;
	return text;
}

/* Takes the first word from @text. The word is empty if there is none. */
static inline struct sudoku_span span_take_word(struct sudoku_span *text, unsigned int gaps)
{
	const u8 *start = span_skip(*text, gaps).start, *end = start;

	while (end < text->end && !(sudoku_class[*end] & gaps))
		end++;
	text->start = end;
	return (struct sudoku_span){ start, end };
}

static inline unsigned int span_count(struct sudoku_span text, unsigned int classes)
{
	unsigned int count = 0;

	for (const u8 *c = text.start; c < text.end; c++)
		count += !!(sudoku_class[*c] & classes);
	return count;
}

static inline unsigned int span_count_byte(struct sudoku_span text, u8 byte)
{
	unsigned int count = 0;

	for (const u8 *c = text.start; c < text.end; c++)
		count += *c == byte;
	return count;
}

#endif /* SUDOKU_WORD_H */
