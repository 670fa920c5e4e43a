/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The inside of input/. The law: each grid is answered, or is checked as the
 * solution of a puzzle, or is reported.
 *
 *	source.c --> text.c --+--------------------------+--> scope.c --> entries
 *			      +--> json.c, table.c --> field.c
 *
 * text.c reads each line, until one starts a JSON value or is a table's header.
 * Those two adapters hand each of their fields back to text.c, so grids are found
 * by their shape in one place. scope.c pairs puzzles with their solutions.
 */
#ifndef ADAPTERS_H
#define ADAPTERS_H

#include <iconv.h>

#include "input.h"

#define LONGEST		(1 << 20)	/* a line, a row or a JSON string, in bytes */
#define GRID_LIKE	65		/* so many cells are meant to be a grid */

typedef struct sudoku_span span_t;

static inline span_t span_of(const char *string)
{
	return (span_t){ (const u8 *)string, (const u8 *)strchr(string, '\0') };
}

/* Such a rule cannot be an empty row, in any notation. */
static inline bool is_border(const struct sudoku_line *line)
{
	return line->kind == SUDOKU_LINE_RULE && line->strokes & CLASS_DASH;
}

static inline bool is_one_of(u8 byte, const char *set)
{
	while (*set && (u8)*set != byte)
		set++;
	return *set;
}

/* source.c */

struct source {
	const u8 *next, *end;	/* the text that has been read but not taken */
	const u8 *searched;	/* there is no newline from @next up to here */
	u64 line;		/* of @next */
	int fd;			/* -1 once all is read */
	int error;
	iconv_t decoder;	/* or NULL */
	u64 bytes;		/* that have been read */
	u64 no_json_before, no_list_before;	/* lines that a look ahead has ruled out */
};

/* It stays valid until the next source_take(). */
struct line {
	span_t text;
	const u8 *next;
	u64 number;
	bool is_part;		/* the start of a line that is longer than LONGEST */
};

void source_open(struct source *source, int fd);
void source_of_text(struct source *source, span_t text);
bool source_first(struct source *source, struct line *line);
bool source_following(struct source *source, struct line *line);
void source_take(struct source *source, const struct line *line);
void source_skip_line(struct source *source);
bool source_pauses(struct source *source);

/* scope.c */

enum role {
	ROLE_NONE,
	ROLE_PUZZLE,
	ROLE_SOLUTION,
	ROLE_IF_FULL,	/* a full grid here is a solution, but one with blanks is a puzzle */
	ROLE_ID,
};

/* A part of the input in which puzzles and solutions belong together, such as a row. */
struct scope {
	u64 first;			/* the number of its first find */
	u64 puzzles, solutions;		/* that are not paired; a fault counts as a puzzle */
	u64 undecided;			/* of @solutions: full grids with no name */
	u64 all_puzzles;		/* those that are paired too */
	bool has_blanks;		/* a puzzle with blanks is in it */
	bool is_record;			/* it is a row or an object */
	int id_rank;			/* if not 0, how well the name of @id fits */
	u64 excuse_line;		/* if not 0, @excuse says why it may lack a puzzle */
	char excuse[SUDOKU_REASON_MAX];
	struct id id;
};

extern struct sudoku_settings input_settings;
extern u64 finds_so_far;

bool is_like_solution(const struct sudoku_grid *grid);
void scope_open(struct scope *scope);
void scope_add(struct scope *scope, const struct sudoku_item *item, enum role role);
void __printf(4, 5) scope_refuse(struct scope *scope, enum role role, u64 line,
				 const char *fmt, ...);
void scope_need_puzzle(struct scope *scope, u64 line);
void scope_abandon(struct scope *scope);
void scope_close(struct scope *scope, struct scope *parent);
void move_last_finds(u64 count, u64 before);
void deliver_finds(void);

/* field.c */

/* What a column's or a key's name says. */
struct name {
	enum role role;
	bool exact;	/* as "Puzzles" is, and "puzzle_text" is not */
};

struct field {
	struct scope *scope;
	struct name name;
	u64 line;
	bool on_one_line, is_number;
	unsigned int grids;		/* that text.c has found in it */
	struct sudoku_item fault;	/* likewise the first fault, if it has a kind */
};

extern bool name_was_seen[ROLE_SOLUTION + 1];

struct name name_of(span_t text);
bool field_read(struct field field, span_t text);
void field_found(struct field *field, struct sudoku_item *item);
bool is_rounded(span_t text);

/* respell.c */

#define MIXED_BLANKS	"some blanks are 0 and some a word or ?: is a digit lost, or are they 0 to 8?"

/* A line in the spelling that the device knows, and the device's verdict on that. */
struct reading {
	span_t text;
	struct sudoku_line judged;
	unsigned int word_blanks;	/* that were written as null, ? or the like */
	u8 *buffer;
	size_t room;
};

void read_line(struct reading *reading, const struct line *line);

/* shapes.c */

struct row_style;

const struct row_style *find_style(struct source *source, struct line line, char *ambiguity);
bool read_styled_row(const struct row_style *style, struct reading *reading, unsigned int row);
bool is_column_header(const u8 *cells);
unsigned int read_cell_list(struct source *source, struct line *line, u8 **cells);
const char *name_notation(span_t text);

/* run.c, text.c, json.c, values.c, table.c and operands.c */

struct text;

void run_add(const struct reading *reading);
void run_end(struct text *text, struct sudoku_reader *reader, struct sudoku_item *end,
	     const char *refusal);
void text_read(struct source *source, struct field *field);
void text_found(struct text *text, struct sudoku_item *item);
bool json_starts(struct source *source, struct line line);
void json_read(struct source *source);
void values_begin_source(void);
bool values_are_records(void);
const char *values_parse(span_t text, u64 line, size_t *used);
void values_fail(u64 line, const char *fault, bool more_is_lost);
bool table_starts(struct source *source, struct line line);
void table_read(struct source *source);
struct entry *input_new_entry(void);
void input_hand_over(void);

#endif /* ADAPTERS_H */
