/* SPDX-License-Identifier: GPL-2.0 */
/* What the stages of the parser share. text/reader.c has the overview. */
#ifndef SUDOKU_PARSE_PARSE_H
#define SUDOKU_PARSE_PARSE_H

#include <linux/bitops.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "text/reader.h"

/* The decoder's stand-ins for the characters that have no ASCII twin. */
#define CHAR_LETTER	0x80
#define CHAR_SYMBOL	0x81

/* The part that a character plays. Each class is a bit, so a word has a set. */
enum sudoku_class {
	CLASS_STRAY	= 0,
	CLASS_LETTER	= BIT(0),
	CLASS_GIVEN	= BIT(1),	/* 1 to 9 */
	CLASS_ZERO	= BIT(2),
	CLASS_DOT	= BIT(3),
	CLASS_X		= BIT(4),
	CLASS_DASH	= BIT(5),
	CLASS_UNDER	= BIT(6),
	CLASS_STAR	= BIT(7),
	CLASS_EMPTY	= BIT(8),	/* no character: an empty field */
	CLASS_SPACE	= BIT(9),	/* quotes and slashes too */
	CLASS_FIELD	= BIT(10),	/* comma, semicolon, tab, bar */
	CLASS_COLON	= BIT(11),
	CLASS_BRACKET	= BIT(12),
	CLASS_BREAK	= BIT(13),	/* no run goes on across it */
};

#define CLASS_DIGIT	(CLASS_GIVEN | CLASS_ZERO)
#define CLASS_STROKE	(CLASS_DASH | CLASS_UNDER | CLASS_STAR | CLASS_EMPTY)
#define CLASS_BLANK	(CLASS_ZERO | CLASS_DOT | CLASS_X | CLASS_STROKE)
#define CLASS_CELL	(CLASS_GIVEN | CLASS_BLANK)
#define CLASS_GAP	(CLASS_SPACE | CLASS_FIELD | CLASS_COLON | CLASS_BRACKET | CLASS_BREAK)

/* So many cells are meant as a puzzle, not as a row, an id or a rating. */
#define MANY_CELLS	(SUDOKU_CELLS / 2 + 1)
/* So many cells among few letters are meant as a row. */
#define ROW_MIN		7

extern const u16 sudoku_class[256];

/* Could cells of these classes be a rule, such as "---------" or ",,,,,,,,"? */
static inline bool sudoku_is_ruled(unsigned int classes)
{
	return (classes & CLASS_STROKE) && !(classes & (CLASS_DIGIT | CLASS_X));
}

/**
 * struct sudoku_scan - a place in a decoded line
 * @text: the line
 * @len: its length
 * @pos: the place
 * @bracket: the last bracket before it, or 0
 */
struct sudoku_scan {
	const u8 *text;
	unsigned int len;
	unsigned int pos;
	u8 bracket;
};

/**
 * struct sudoku_word - the characters between two gaps
 * @start: where it starts
 * @end: where the next gap starts
 * @gap: the classes in the gap before it
 * @classes: the classes in the word
 * @cells: its characters that are cells, or 1 if it spells one, as "null" does
 * @letters: those that are letters
 * @strays: those that are no cells, letters included
 * @stray: the column of the first of them
 * @separator: the field separator in the gap before it, or 0
 * @sparse: that gap has several
 * @form: how a single cell is spelled; 0 for a spelling that goes with all
 * @value: that single cell
 * @comment: the word is #, % or //
 */
struct sudoku_word {
	u16 start;
	u16 end;
	u16 gap;
	u16 classes;
	u16 cells;
	u16 letters;
	u16 strays;
	u16 stray;
	u8 separator;
	bool sparse;
	u8 form;
	u8 value;
	bool comment;
};

/**
 * struct sudoku_run - words of equally many cells, or else one word of text
 * @first: its first word
 * @end: where its last word ends
 * @words: how many it has
 * @count: its cells, empty fields included
 * @classes: the classes in them
 * @last_blank: the number of its last blank cell, from 1; or 0
 * @cell: the first 81
 */
struct sudoku_run {
	struct sudoku_word first;
	u16 end;
	u16 words;
	u16 count;
	u16 classes;
	u16 last_blank;
	u8 cell[SUDOKU_CELLS];
};

static inline void sudoku_run_add(struct sudoku_run *run, u8 value)
{
	if (run->count < SUDOKU_CELLS)
		run->cell[run->count] = value;
	run->count++;
	if (!value)
		run->last_blank = run->count;
}

enum sudoku_line_kind {
	LINE_BLANK,
	LINE_COMMENT,
	LINE_RULE,	/* borders and brackets */
	LINE_TITLE,
	LINE_ROW,	/* sound or not */
	LINE_DAMAGED,	/* meant as a puzzle */
	LINE_PUZZLE,	/* one or more */
};

enum sudoku_topic {
	TOPIC_NONE,
	TOPIC_SOLUTION,	/* of the last puzzle */
	TOPIC_NOTES,	/* nine rows about it, such as "[State]" has */
};

/**
 * struct sudoku_line - what a line is, judged on its own
 * @kind: the verdict
 * @run: its longest run
 * @fault: what is wrong with @run as a row, or as a puzzle if %LINE_DAMAGED
 * @topic: what its last name announces
 * @words: its words, those of rules and comments aside
 * @fields: its fields, if it is damaged
 * @cells: the cells in the words
 * @letters: the letters in them
 * @strays: all in them that is no cell
 * @stray: the column of the first stray that is not part of a name
 * @name: the column of the first name: a word of letters, a hash or a date
 * @wide: the column of the first word of several cells
 * @split: the column at which the second run of cells starts
 * @rounded: the column of a number such as 4.3E+78
 * @bracket: its last bracket, or 0
 * @doubtful: as in &struct sudoku_row
 * @row_in_grid: whatever @kind says, amid the rows of a grid it is a bad row
 */
struct sudoku_line {
	enum sudoku_line_kind kind;
	struct sudoku_run run;
	struct sudoku_fault fault;
	enum sudoku_topic topic;
	u16 words;
	u16 fields;
	u16 cells;
	u16 letters;
	u16 strays;
	u16 stray;
	u16 name;
	u16 wide;
	u16 split;
	u16 rounded;
	u8 bracket;
	bool doubtful;
	bool row_in_grid;
};

/* The cells that the line has besides those of its longest run. */
static inline unsigned int sudoku_other_cells(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	if (sudoku_is_ruled(run->classes) && run->first.cells > 1)
		return line->cells;
	return line->cells - min(line->cells, run->count);
}

static inline bool sudoku_is_opening(u8 bracket)
{
	return bracket == '[' || bracket == '{' || bracket == '(';
}

/* Is it a row, a puzzle, or a puzzle and its solution? */
static inline bool sudoku_is_whole(unsigned int cells)
{
	return cells == SUDOKU_DIGITS || cells == SUDOKU_CELLS || cells == 2 * SUDOKU_CELLS;
}

/* Is @grid full, and does it keep the givens of @puzzle? */
static inline bool sudoku_solves(const u8 *grid, const u8 *puzzle)
{
	unsigned int i;

	for (i = 0; i < SUDOKU_CELLS; i++)
		if (!grid[i] || (puzzle[i] && puzzle[i] != grid[i]))
			return false;
	return true;
}

/* decode.c */
size_t sudoku_decode(struct sudoku_parser *parser, const u8 *text, size_t len);

/* word.c */
bool sudoku_next_word(struct sudoku_scan *scan, struct sudoku_word *word);
bool sudoku_is_comment(const struct sudoku_scan *scan);

/* run.c */
bool sudoku_next_run(struct sudoku_scan *scan, struct sudoku_run *run);
bool sudoku_run_is_puzzle(const struct sudoku_run *run);
bool sudoku_run_is_near(const struct sudoku_run *run);
struct sudoku_fault sudoku_run_fault(const struct sudoku_run *run, bool alone);

/* field.c */
void sudoku_read_fields(const struct sudoku_scan *scan, struct sudoku_run *run);
bool sudoku_read_boxes(const struct sudoku_scan *scan, struct sudoku_run *run);

/* line.c */
void sudoku_judge_line(const struct sudoku_scan *from, struct sudoku_line *line);

/* damage.c */
void sudoku_judge_damage(struct sudoku_line *line, const struct sudoku_scan *scan);

/* list.c */
bool sudoku_list_takes(const struct sudoku_parser *parser,
		       const struct sudoku_line *line);
void sudoku_list_add(struct sudoku_parser *parser, const struct sudoku_line *line);
bool sudoku_list_completes(const struct sudoku_parser *parser,
			   const struct sudoku_line *line);
void sudoku_list_take(struct sudoku_parser *parser, struct sudoku_item *item);

/* rows.c */
void sudoku_rows_add(struct sudoku_rows *rows, const struct sudoku_row *row);
void sudoku_rows_blank_line(struct sudoku_rows *rows);
bool sudoku_rows_begun(const struct sudoku_rows *rows);
bool sudoku_rows_due(const struct sudoku_rows *rows);
bool sudoku_rows_complete(const struct sudoku_rows *rows);
bool sudoku_rows_would_complete(const struct sudoku_rows *rows,
				const struct sudoku_row *row);
void sudoku_rows_take(struct sudoku_rows *rows, struct sudoku_item *item);

/* route.c */
bool sudoku_interrupt(struct sudoku_parser *parser);
bool sudoku_read_line(struct sudoku_parser *parser, struct sudoku_item *item);
bool sudoku_refuse_line(struct sudoku_parser *parser, struct sudoku_item *item);
bool sudoku_line_completes(const struct sudoku_parser *parser);

/* directive.c */
bool sudoku_has_directive(const struct sudoku_scan *scan);
const char *sudoku_read_directives(struct sudoku_scan *scan,
				   struct sudoku_settings *settings);

/* plain.c */
size_t sudoku_read_plain(const u8 *text, size_t len, struct sudoku_grid *grid);
size_t sudoku_read_plain_row(const u8 *text, size_t len, struct sudoku_row *row);

/* reason.c */
__printf(3, 4)
void sudoku_reject(struct sudoku_item *item, u64 line, const char *fmt, ...);
void sudoku_reject_puzzle(struct sudoku_item *item, u64 line,
			  const struct sudoku_fault *fault);
void sudoku_reject_row(struct sudoku_item *item, u64 line, unsigned int index,
		       const struct sudoku_row *row);

#endif /* SUDOKU_PARSE_PARSE_H */
