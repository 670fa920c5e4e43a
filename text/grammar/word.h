/* SPDX-License-Identifier: GPL-2.0 */
/* Stage 2: characters to words. */
#ifndef SUDOKU_WORD_H
#define SUDOKU_WORD_H

#include <linux/bitops.h>

#include "decode.h"
#include "solver/grid.h"

#define SUDOKU_ROW_MIN		7			/* the fewest cells of a damaged row */
#define SUDOKU_MANY_CELLS	(SUDOKU_CELLS / 2 + 1)	/* more than in any id or rating */

/* The part that a character plays. Each class is a bit, so a word has a set of them. */
enum sudoku_class {
	CLASS_LETTER	= BIT(0),	/* a stray, as is a character with no class */
	CLASS_GIVEN	= BIT(1),	/* 1 to 9 */
	CLASS_ZERO	= BIT(2),
	CLASS_DOT	= BIT(3),
	CLASS_X		= BIT(4),
	CLASS_DASH	= BIT(5),
	CLASS_UNDER	= BIT(6),
	CLASS_STAR	= BIT(7),
	CLASS_EMPTY	= BIT(8),	/* an empty field, or a word such as null */
	CLASS_LONE	= BIT(9),	/* a blank only in a puzzle that has no other kind */
	CLASS_SPACE	= BIT(10),
	CLASS_QUOTE	= BIT(11),
	CLASS_FIELD	= BIT(12),	/* separates fields */
	CLASS_COLON	= BIT(13),
	CLASS_BRACKET	= BIT(14),
	CLASS_BREAK	= BIT(15),	/* no puzzle goes on across it */
};

#define CLASS_DIGIT	(CLASS_GIVEN | CLASS_ZERO)
#define CLASS_STROKE	(CLASS_DASH | CLASS_UNDER | CLASS_STAR | CLASS_EMPTY)
#define CLASS_BLANK	(CLASS_ZERO | CLASS_DOT | CLASS_X | CLASS_STROKE | CLASS_LONE)
#define CLASS_CELL	(CLASS_GIVEN | CLASS_BLANK)
#define CLASS_PADDING	(CLASS_SPACE | CLASS_QUOTE | CLASS_FIELD)
#define CLASS_GAP	(CLASS_PADDING | CLASS_COLON | CLASS_BRACKET | CLASS_BREAK)

extern const u16 sudoku_class[256];

/* Could cells of these classes be a rule, such as "---------" or ",,,,,,,,"? */
static inline bool sudoku_is_ruled(unsigned int classes)
{
	return (classes & CLASS_STROKE) && !(classes & (CLASS_DIGIT | CLASS_X | CLASS_LONE));
}

/* Is there a "?" or the like among other blanks? Then it stands for a lost digit. */
static inline bool sudoku_blanks_disagree(unsigned int classes)
{
	return (classes & CLASS_LONE) && (classes & CLASS_BLANK & ~CLASS_LONE);
}

enum sudoku_form {
	FORM_PLAIN,
	FORM_DECIMAL,		/* 5.0 */
	FORM_BRACKETED,		/* [5] */
	FORM_ANY,		/* a blank that goes with cells of any form */
	FORM_DATE,
	FORM_COMMENT,		/* #, % or // */
	FORM_DIRECTIVE,
};

/* What stands between two words. */
struct sudoku_gap {
	u16 classes;
	u16 separators;		/* how many of CLASS_FIELD */
	u8 separator;		/* the first; a tab only if there is no other */
	u8 bracket;		/* the last */
	u16 opened, closed;	/* how many brackets of each sort */
};

struct sudoku_word {
	struct sudoku_gap gap;	/* the one before it */
	u16 start, end;
	u16 classes;
	u16 size;		/* its cells and strays; 1 if it spells one cell, as null does */
	u16 givens, letters, strays;
	u16 stray;		/* the column of the first stray, from 1 */
	bool mixed;		/* its strays are not all the same */
	bool beyond_hex;	/* one of them could not be in a hash */
	bool givens_touch;	/* two stand side by side */
	bool is_name;		/* letters, a date or a hash, and not cells with some strays */
	bool is_near_puzzle;	/* too like a puzzle to be a hash, a file name or a number */
	bool is_game_id;
	u8 form;
	u8 value;		/* of its first cell */
};

/* All zeros is the start of a line. */
struct sudoku_scanner {
	unsigned int pos;
	enum { SUDOKU_IN_GAP, SUDOKU_IN_WORD, SUDOKU_AFTER_WORD } place;
	bool past_directives;
	u8 quote;		/* what will end the string that @pos is in, or 0 */
	struct sudoku_word word;
};

bool sudoku_next_word(struct sudoku_scanner *scan, const struct sudoku_chars *text, bool ended);
bool sudoku_is_comment(const struct sudoku_chars *text);

static inline bool sudoku_is_opening(u8 bracket)
{
	return bracket == '[' || bracket == '{' || bracket == '(';
}

#endif /* SUDOKU_WORD_H */
