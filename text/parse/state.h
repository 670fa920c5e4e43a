/* SPDX-License-Identifier: GPL-2.0 */
/* All that the parser remembers between two bytes. Only the parser looks inside. */
#ifndef SUDOKU_PARSE_STATE_H
#define SUDOKU_PARSE_STATE_H

#include <linux/types.h>

#include "solver/grid.h"

/* Nine cells, and room for a row label or a spreadsheet's empty margins. */
#define SUDOKU_ROW_MAX	12

enum sudoku_encoding {
	SUDOKU_UTF8_AT_START,	/* a UTF-16 byte order mark may still come */
	SUDOKU_UTF8,
	SUDOKU_UTF16LE,
	SUDOKU_UTF16BE,
};

/**
 * struct sudoku_decoder - bytes to the characters of one line
 * @encoding: how the bytes are read
 * @code: the bits so far of an unfinished character
 * @need: the bytes that it still lacks
 * @after_cr: the last line ended at a CR, so a LF now ends none
 * @discard: the rest of this line is not kept
 * @bytes: the length of this line in the input
 * @len: its length in characters, which is never more
 */
struct sudoku_decoder {
	enum sudoku_encoding encoding;
	u32 code;
	u8 need;
	bool after_cr;
	bool discard;
	u16 bytes;
	u16 len;
};

/**
 * struct sudoku_settings - what the directives have set
 * @limit: as in &struct sudoku_query
 * @mode: the same
 * @list: the same
 * @forced: every solution is written in @layout, not in that of its puzzle
 * @layout: see @forced
 */
struct sudoku_settings {
	u64 limit;
	enum sudoku_mode mode;
	bool list;
	bool forced;
	enum sudoku_layout layout;
};

enum sudoku_cause {
	SUDOKU_CAUSE_NONE,
	SUDOKU_CAUSE_COUNT,	/* too many cells, or too few */
	SUDOKU_CAUSE_ZEROS,	/* too few, and written like a number */
	SUDOKU_CAUSE_STRAY,	/* a character that is no cell */
	SUDOKU_CAUSE_CONTROL,	/* a character that is no text */
	SUDOKU_CAUSE_UNEVEN,	/* a separator is missing, or one too many */
	SUDOKU_CAUSE_SPACES,	/* spaces for blanks, unlike the other rows */
	SUDOKU_CAUSE_PENCIL,	/* several digits in one cell */
	SUDOKU_CAUSE_ROUNDED,	/* 4.3E+78 */
	SUDOKU_CAUSE_DASHES,	/* a rule as long as a puzzle */
};

/**
 * struct sudoku_fault - what is wrong with a puzzle or a row
 * @cause: an &enum sudoku_cause
 * @count: the cells found
 * @column: where, from 1; or 0 if it concerns the whole line
 */
struct sudoku_fault {
	u8 cause;
	u16 count;
	u16 column;
};

/**
 * struct sudoku_row - one row of a grid, sound or not
 * @line: the input line that it starts on
 * @fault: what is wrong with it
 * @classes: the classes of character in its cells, as bits
 * @cell: its first cells
 * @width: the cells in each of its words
 * @doubtful: it could as well be a heading, such as "Puzzle 123456789"
 * @answered: its grid has had its answer already
 */
struct sudoku_row {
	u64 line;
	struct sudoku_fault fault;
	u16 classes;
	u8 cell[SUDOKU_ROW_MAX];
	u8 width;
	bool doubtful;
	bool answered;
};

/**
 * struct sudoku_rows - the grid that is being read
 * @count: the rows so far; a tenth settles a doubt about the nine before it
 * @skip: rows to pass over: the rest of a larger grid, or notes on the last one
 * @closed: no more rows belong to it
 * @classes: the classes of character in all of them
 * @row: the rows
 */
struct sudoku_rows {
	u8 count;
	u8 skip;
	bool closed;
	u16 classes;
	struct sudoku_row row[SUDOKU_DIGITS + 1];
};

/**
 * struct sudoku_list - cells that go on over line ends, such as one on each line
 * @line: the input line of the first
 * @count: how many there are so far
 * @classes: the classes of character in them, as bits
 * @after: the line after the last list without brackets, or 0
 * @bad: the first line with something that is no cell, or 0
 * @bracketed: a closing bracket ends the list, not its 81st cell
 * @closed: it has ended
 * @cell: the first 81
 */
struct sudoku_list {
	u64 line;
	u64 after;
	u64 bad;
	u16 count;
	u16 classes;
	bool bracketed;
	bool closed;
	u8 cell[SUDOKU_CELLS];
};

/* What the decoder has stopped for, until the parser has dealt with it. */
enum sudoku_event {
	SUDOKU_EVENT_NONE,
	SUDOKU_EVENT_LINE,	/* the line has ended */
	SUDOKU_EVENT_CONTROL,	/* its last character is not text */
	SUDOKU_EVENT_TOO_LONG,
};

/**
 * struct sudoku_parser - one text that is being read
 * @line: the current line, one byte for each character
 * @number: its number, from 1
 * @decoder: fills @line
 * @event: what is to be dealt with before the next byte
 * @owed: the byte that caused @event is not yet reported as used
 * @owed_byte: that byte
 * @resume: where to look for a further puzzle on this line, or 0
 * @early: this line is ending at a read, not at a newline
 * @trailing: it has done so, and the rest is trailing columns
 * @muted: it has had its answer already
 * @in_brackets: the last bracket was an opening one
 * @saw_text: there has been more than comments, directives and white space
 * @answered: there has been a puzzle, or something invalid
 * @solution_next: the next grid has been announced as a solution
 * @settings: the directives in force
 * @last: the last puzzle, to know its solution by
 * @list: cells on their way to a row or a puzzle
 * @rows: rows on their way to a puzzle
 */
struct sudoku_parser {
	u8 *line;
	u64 number;
	struct sudoku_decoder decoder;
	enum sudoku_event event;
	bool owed;
	u8 owed_byte;
	u16 resume;
	bool early;
	bool trailing;
	bool muted;
	bool in_brackets;
	bool saw_text;
	bool answered;
	bool solution_next;
	struct sudoku_settings settings;
	struct sudoku_grid last;
	struct sudoku_list list;
	struct sudoku_rows rows;
};

#endif /* SUDOKU_PARSE_STATE_H */
