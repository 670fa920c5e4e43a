/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Tables: CSV, TSV and JSON in which a name tells which field is the puzzle.
 *
 *   table.c --+--> header.c, rows.c --+--> record.c --> entries
 *             +--> json.c, values.c --+
 *
 * First, survey.c chooses the fields from the start of the text.
 */
#ifndef TABLE_H
#define TABLE_H

#include "tools/sudokuctl.h"

#define FIELD_MAX	4096		/* of a puzzle or a solution, in bytes */
#define RECORD_MAX	(1 << 20)	/* of a row, or one JSON string */
#define NAME_MAX_LEN	63
#define PIECE_MAX	256		/* what a format is fed at once */

/* @len goes on counting when @text is full. */
struct field {
	size_t len;
	u64 line, last_line;
	bool is_number;
	char text[FIELD_MAX + 2];
};

enum role { ROLE_PUZZLE, ROLE_SOLUTION, ROLE_ID, ROLE_NONE };

struct record {
	u64 line;
	bool has[ROLE_NONE];
	struct field fields[ROLE_NONE];
};

/**
 * struct format - one kind of table
 * @begin: surveys the start of a text, and returns whether that is such a table
 * @feed: takes the next piece, which has a line's end only as its own
 * @end: the text is over
 */
struct format {
	bool (*begin)(const u8 *text, size_t len);
	void (*feed)(const u8 *piece, size_t len, u64 line);
	void (*end)(u64 line);
};

extern const struct format csv_format, json_format;

/* table.c */

size_t piece_length(const u8 *text, size_t len);

/* record.c */

void field_begin(struct field *field, u64 line);
void field_add(struct field *field, const void *text, size_t len);
bool field_read(struct field *field, const char *what, struct sudoku_item *item);
bool is_in_exponent_form(const char *text);
bool is_full(const struct sudoku_grid *grid);
void record_begin(struct record *record, u64 line);
void record_set(struct record *record, enum role role, const struct field *field);
struct entry *record_emit(struct record *record);
void record_fault(u64 line, const char *fmt, ...) __printf(2, 3);
void record_retract(void);
bool record_next(struct entry *entry);

/* survey.c */

bool names_puzzle(const char *name);
bool is_puzzle_name(const char *name);
bool is_solution_name(const char *name);
void survey_begin(void);
void survey_field(const char *name, struct field *field);
bool survey_choose(const u8 *text, size_t len, bool names_are_real);
bool survey_is_sure(void);
enum role role_of(const char *name);
const char *name_of(enum role role);

#endif /* TABLE_H */
