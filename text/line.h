/* SPDX-License-Identifier: GPL-2.0 */
/* One line of text: its bytes, its words, and what it is. */
#ifndef SUDOKU_LINE_H
#define SUDOKU_LINE_H

#include <linux/bitops.h>

#include "solver/grid.h"

#define SUDOKU_LINE_MAX	4096	/* bytes; only a comment may have more */

enum sudoku_line_kind {
	SUDOKU_LINE_PUZZLE,	/* 81 cells */
	SUDOKU_LINE_SOLUTION,	/* 81 digits, in quotes or beside other words */
	SUDOKU_LINE_ROW,	/* nine cells */
	SUDOKU_LINE_STROKES,	/* nine of - _ *, which can be a row or a rule */
	SUDOKU_LINE_RULE,	/* decoration, such as +---+ */
	SUDOKU_LINE_EMPTY,
	SUDOKU_LINE_COMMENT,
	SUDOKU_LINE_TITLE,	/* words, or a short number */
	SUDOKU_LINE_BAD_ROW,	/* some cells, but no row */
	SUDOKU_LINE_DAMAGED,	/* many cells, but no puzzle; or no text at all */
};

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
#define CLASS_SPECIAL	BIT(15)		/* a NUL, a byte past ASCII, or one of # % / */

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
	while (*start && span_len(text) && *text.start++ == (u8)*start)
		start++;
	return !*start;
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

/* What the directives have set. All zeros is the default. */
struct sudoku_settings {
	u64 limit;		/* these three as in struct sudoku_query */
	u8 mode;
	bool list;
	bool has_layout;	/* solutions are written in @layout, not like their puzzles */
	u8 layout;
	bool strict;		/* bad text can fail a write */
	bool end;		/* the text ends here, and another begins */
};

struct sudoku_fault {
	const char *reason;	/* a constant, so that it never echoes the input */
	unsigned int number;	/* for the %u in @reason */
	bool readable;		/* sudokuctl may be able to read the text */
};

#define SUDOKU_BINARY	((struct sudoku_fault){ "a NUL, as in UTF-16 or binary data", 0, true })
#define SUDOKU_ORPHAN	((struct sudoku_fault){ "a solution with no readable puzzle", 0, true })

struct sudoku_line {
	u64 number;			/* from 1; the caller sets it */
	enum sudoku_line_kind kind;
	struct sudoku_grid cells;	/* a row has only the first nine */
	bool packed;			/* its cells are one word */
	bool unsettled;			/* one more byte could change a cell */
	u16 strokes;			/* which of - _ * it has, as classes */
	unsigned int fields;		/* if each is a given or is empty; else 0 */
	unsigned int givens;		/* of a title or a bad row: its digits 1 to 9 */
	unsigned int width;		/* likewise: its cells, if it is a row of another size */
	struct sudoku_fault fault;	/* of a bad row or a damaged line */
	bool has_directives;
	struct sudoku_settings settings;	/* after those directives */
};

void sudoku_judge_line(struct sudoku_line *line, struct sudoku_span text,
		       const struct sudoku_settings *settings);
bool sudoku_read_plain(const u8 *text, u8 *cell);
const char *sudoku_obey(struct sudoku_settings *settings, struct sudoku_span *text);
struct sudoku_fault sudoku_find_fault(struct sudoku_span text, const u8 *line_start,
				      unsigned int fields, bool is_row);

#endif /* SUDOKU_LINE_H */
