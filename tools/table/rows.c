// SPDX-License-Identifier: GPL-2.0
/* Rows of fields, read by libcsv. */
#include <csv.h>
#include <ctype.h>
#include <string.h>

#include "rows.h"

#define BOM	"\xef\xbb\xbf"

static struct {
	struct csv_parser parser;
	enum { HEADER, SURVEY, RECORDS } phase;
	struct header header;
	enum role roles[COLUMNS_MAX + 1];
	bool is_text;		/* the survey met a line that no table has */
	u64 line, field_line, skip_to;
	struct record record;
	struct field field, first;
} csv;

static struct {
	size_t bytes, quotes;
	int column;		/* the next */
	int filled;		/* the last that is not empty, from 1 */
	char lead[2];		/* how it starts */
	bool has_words;		/* so it is no rule, such as Markdown has under a header */
	bool repeats_header;
	bool swallowed_rows;
} row;

bool has_many_cells(const u8 *text, size_t len)
{
	size_t cells = 0;

	while (len--)
		cells += isdigit(text[len]) || text[len] == '.';
	return cells > SUDOKU_CELLS / 2;
}

/* A quote that is left open takes all up to the next quote into its field. */
static bool holds_rows(const u8 *text, size_t len)
{
	const u8 *line = memchr(text, '\n', len) ?: memchr(text, '\r', len);

	len -= line ? line - text : len;
	return len && memchr(line, csv.header.separator, len) && has_many_cells(line, len);
}

static void note_field(const struct field *field, int column, enum role role)
{
	if (field->len)
		row.filled = column + 1;
	if (!column)
		memcpy(row.lead, field->text, sizeof(row.lead));
	for (const char *c = field->text; *c && !row.has_words; c++)
		row.has_words = isalnum((u8)*c);
	if (role == ROLE_PUZZLE)
		row.repeats_header = !strcasecmp(field->text, csv.header.names[column]);
}

static void on_field(void *text, size_t len, void *unused)
{
	int column = row.column++;
	bool known = column < csv.header.columns;
	enum role role = known && csv.phase == RECORDS ? csv.roles[column] : ROLE_NONE;
	struct field *field = role == ROLE_NONE ? &csv.field : &csv.record.fields[role];

	field_begin(field, csv.field_line);
	field_add(field, text, len);
	field->last_line = csv.line;
	csv.field_line = csv.line;
	note_field(field, column, role);
	if (role != ROLE_NONE)
		csv.record.has[role] = true;
	if (field->line != field->last_line && role != ROLE_PUZZLE && role != ROLE_SOLUTION)
		row.swallowed_rows |= holds_rows(text, len);

	if (csv.phase == HEADER && column < COLUMNS_MAX)
		sprintf(csv.header.names[column], "%.*s", NAME_MAX_LEN, field->text);
	if (csv.phase == SURVEY && known)
		survey_field(csv.header.names[column], field);
	if (csv.phase == SURVEY && !column)
		csv.first = *field;
}

/* What a table has where a value was lost. */
static bool is_placeholder(const struct field *field)
{
	static const char * const words[] = { "NULL", "NA", "N/A", "NaN", "None", "missing" };
	const char *text = field->text;

	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (!strcasecmp(text + (*text == '#'), words[i]))
			return true;
	return (*text == '#' && strchr(text, '!')) || is_in_exponent_form(text) ||
	       (isdigit((u8)*text) && has_many_cells((const u8 *)text, strlen(text)));
}

/* With one column, a text that has headings between its puzzles looks much like a table. */
static void survey_row(void)
{
	struct sudoku_item item;

	if (options.field || !row.filled)
		return;
	if (csv.header.columns == 1)
		csv.is_text |= row.filled > 1 ||
			       (!field_read(&csv.first, "", &item) && !is_placeholder(&csv.first));
	else
		csv.is_text |= row.column == 1 && row.lead[0] == '@';
}

/* Of a row with no puzzle. An id can start with # too, and so does a spreadsheet's #N/A. */
static bool is_remark(void)
{
	bool alone = row.column == 1 && csv.header.columns > 1;

	return !row.has_words || !memcmp(row.lead, "``", 2) ||
	       (alone && (row.lead[0] == '#' || row.lead[0] == '(')) ||
	       (!memcmp(row.lead, "# ", 2) && row.filled < csv.header.columns);
}

static void emit_row(void)
{
	const struct sudoku_item *item = &record_emit(&csv.record)->item;
	bool ragged = row.column < csv.header.columns || row.filled > csv.header.columns;

	if (item->kind == SUDOKU_ITEM_INVALID && is_remark()) {
		record_retract();
	} else if (item->kind == SUDOKU_ITEM_PUZZLE && ragged && is_full(&item->query.puzzle)) {
		/* The solution has slid into the puzzle's column. */
		record_retract();
		record_fault(csv.record.line, "the row has %d fields, and the header %d",
			     row.column, csv.header.columns);
	}
	if (row.swallowed_rows)
		record_fault(csv.record.line + 1,
			     "a quote is not closed: nothing was read up to line %llu", csv.line);
}

static void on_row(int terminator, void *unused)
{
	if (csv.phase == HEADER)
		csv.header.columns = row.filled;
	else if (csv.phase == SURVEY)
		survey_row();
	else if (row.filled && !row.repeats_header)
		emit_row();
	memset(&row, 0, sizeof(row));
}

/* Where a tab parts the fields, it is no space around them. */
static int is_space(unsigned char c)
{
	return (c == ' ' || c == '\t') && c != csv.header.separator;
}

/* Drops any row that is half read. */
static void restart(int phase)
{
	csv_free(&csv.parser);
	csv_init(&csv.parser, 0);
	csv_set_delim(&csv.parser, csv.header.separator);
	csv_set_space_func(&csv.parser, is_space);
	memset(&row, 0, sizeof(row));
	csv.phase = phase;
}

static void parse(const void *text, size_t len)
{
	if (csv_parse(&csv.parser, text, len, on_field, on_row, NULL) < len)
		die(EXIT_SYSTEM, "out of memory");
}

void rows_feed(const u8 *piece, size_t len, u64 line)
{
	const u8 *end = piece + len;

	if (line <= csv.skip_to)
		return;
	csv.line = line;
	if (!row.bytes) {
		if (len > strlen(BOM) && !memcmp(piece, BOM, strlen(BOM)))
			piece += strlen(BOM);	/* of files that were joined */
		if (*piece == '\r' || *piece == '\n')
			return;
		record_begin(&csv.record, line);
		csv.field_line = line;
	}
	row.bytes += end - piece;
	parse(piece, end - piece);
	for (const u8 *c = piece; row.bytes && c < end; c++)
		row.quotes += *c == '"';

	/* libcsv takes `"Killer" style` to be still in quotes. */
	if (row.bytes && row.quotes % 2 == 0 && (end[-1] == '\n' || end[-1] == '\r'))
		parse("\"\n", 2);
	if (row.bytes > RECORD_MAX) {
		record_fault(csv.record.line, "%s: nothing was read up to line %llu",
			     "the row is over 1 MiB long, or a quote is not closed", line);
		restart(RECORDS);
		csv.skip_to = line;
	}
}

void rows_end(u64 line)
{
	/* The end of a line ends the row, unless that is within quotes. */
	rows_feed((const u8 *)"\n", 1, line);
	if (row.bytes)
		record_fault(csv.record.line, "a quote is not closed: nothing after it was read");
}

static void parse_all(const struct header *header, int phase, const u8 *text, size_t len)
{
	csv.header = *header;
	restart(phase);
	parse(text, len);
	csv_fini(&csv.parser, on_field, on_row, NULL);
}

/* Fills in the names, by @header->separator. */
void rows_read_header(struct header *header, const u8 *text, size_t len)
{
	header->columns = 0;
	parse_all(header, HEADER, text, len);
	*header = csv.header;
}

/* Shows the rows to survey.c. Returns false if they are no table's. */
bool rows_survey(const struct header *header, const u8 *rows, size_t len)
{
	survey_begin();
	for (int column = 0; column < header->columns; column++)
		survey_field(header->names[column], NULL);
	csv.is_text = false;
	parse_all(header, SURVEY, rows, len);
	return !csv.is_text;
}

/* The survey has chosen the fields. */
void rows_start(const struct header *header)
{
	csv.header = *header;
	for (int column = 0, seen = 0; column < header->columns; column++) {
		enum role role = role_of(header->names[column]);

		csv.roles[column] = seen & BIT(role) ? ROLE_NONE : role;
		seen |= BIT(role);
	}
	csv.skip_to = header->last_line;
	restart(RECORDS);
}
