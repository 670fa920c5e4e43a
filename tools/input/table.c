// SPDX-License-Identifier: GPL-2.0
/* CSV and TSV under a header that names the puzzle, read by libcsv. Each row is a scope. */
#include <csv.h>

#include "adapters.h"

static struct csv_parser parser;

static struct {
	u8 separator;
	size_t columns;
	struct name *names;
	bool names_puzzle;
} header;

static struct {
	struct scope scope;
	u64 line, field_line, first_line;
	size_t bytes, quotes, column;
	bool is_ragged;		/* it has too few or too many fields, so names say nothing */
	bool has_words;
} row;

/* libcsv can give NULL for an empty field. */
static span_t span_of_field(const void *data, size_t len)
{
	return data ? (span_t){ data, data + len } : span_of("");
}

static void on_name(void *data, size_t len, void *unused)
{
	struct name *name = &header.names[header.columns++];

	*name = name_of(span_of_field(data, len));
	if (header.columns == 1 && !len)
		name->role = ROLE_ID;	/* a data frame's index */
	header.names_puzzle |= name->role == ROLE_PUZZLE;
}

static void on_field(void *data, size_t len, void *unused)
{
	struct field field = { &row.scope, {}, row.field_line, row.field_line == row.line };
	span_t text = span_of_field(data, len);

	if (row.column < header.columns && !row.is_ragged)
		field.name = header.names[row.column];
	field.name.role = field.name.role ?: ROLE_IF_FULL;
	row.field_line = row.line;
	row.column++;
	row.has_words = row.has_words || span_count(text, CLASS_LETTER | CLASS_DIGIT);
	field_read(field, text);
}

static void on_row(int terminator, void *unused)
{
	bool is_remark = !row.has_words || (row.is_ragged && row.column == 1);

	if (is_remark && !row.scope.all_puzzles && (!row.has_words || !row.scope.solutions))
		scope_abandon(&row.scope);
	else
		scope_need_puzzle(&row.scope, row.first_line);
	scope_close(&row.scope, NULL);
	row.bytes = 0;
}

/* Where a tab parts the fields, it is no space around them. */
static int is_space(unsigned char c)
{
	return (c == ' ' || c == '\t') && c != header.separator;
}

static void parse(span_t text)
{
	if (csv_parse(&parser, text.start, span_len(text), on_field, on_row, NULL) < span_len(text))
		die(EXIT_SYSTEM, "out of memory");
}

static size_t count_fields(span_t text, u8 separator)
{
	bool quoted = false;
	size_t count = 1;

	if (!memchr(text.start, '"', span_len(text)))
		return 1 + span_count_byte(text, separator);
	for (const u8 *c = text.start; c < text.end; c++) {
		quoted ^= *c == '"';
		count += !quoted && *c == separator;
	}
	return count;
}

static void read_header(span_t text)
{
	header.separator = ',';
	for (const char *c = ";\t|"; *c; c++)
		if (count_fields(text, *c) > count_fields(text, header.separator))
			header.separator = *c;
	free(header.names);
	header.names = xcalloc(span_count_byte(text, header.separator) + 1, sizeof(*header.names));
	header.columns = 0;
	header.names_puzzle = false;
	csv_free(&parser);
	csv_init(&parser, CSV_REPALL_NL);
	csv_set_delim(&parser, header.separator);
	csv_set_space_func(&parser, is_space);
	csv_parse(&parser, text.start, span_len(text), on_name, NULL, NULL);
	csv_fini(&parser, on_name, NULL, NULL);
}

static bool has_whole_grid(span_t text)
{
	span_t word;

	while (span_len(word = span_take_word(&text, CLASS_GAP)))
		if (span_len(word) >= GRID_LIKE || is_rounded((span_t){ word.start, text.end }))
			return true;
	return false;
}

/* A row of a grid ends the table. */
static bool is_in_table(span_t text)
{
	struct sudoku_line line;

	if (span_len(text) >= GRID_LIKE || span_count_byte(text, '"') % 2)
		return true;
	sudoku_judge_line(&line, text, &input_settings);
	return line.kind != SUDOKU_LINE_ROW ||
	       count_fields(text, header.separator) == header.columns;
}

/* A title can name a puzzle too. Below a header, some row has a whole grid in a field. */
bool table_starts(struct source *source, struct line line)
{
	if (line.is_part || !span_count(line.text, CLASS_LETTER) ||
	    span_count_byte(line.text, '"') % 2 || has_whole_grid(line.text))
		return false;
	read_header(line.text);
	if (!header.names_puzzle || options.field)
		return header.names_puzzle;
	while (header.columns > 1 && source_following(source, &line) && is_in_table(line.text)) {
		size_t fields = count_fields(line.text, header.separator);
		span_t rest = line.text, word;

		if (span_count_byte(line.text, '"') % 2)
			return true;
		if (has_whole_grid(line.text) ||
		    (fields == header.columns && span_count(line.text, CLASS_CELL) >= GRID_LIKE))
			return fields > 1;
		while (span_len(word = span_take_word(&rest, CLASS_GAP)))
			if (name_of(word).role == ROLE_PUZZLE)
				return false;	/* that line is the header, if any is */
		if (fields != header.columns && span_count(line.text, CLASS_GIVEN))
			return false;
	}
	return false;
}

static void feed(const struct line *line)
{
	size_t quotes = span_count_byte(line->text, '"');

	if (!row.bytes) {
		row.column = 0;
		row.quotes = 0;
		row.has_words = false;
		row.is_ragged = !options.field && quotes % 2 == 0 &&
				count_fields(line->text, header.separator) != header.columns;
		row.first_line = line->number;
		row.field_line = line->number;
		scope_open(&row.scope);
		row.scope.is_record = quotes % 2 == 0;
	}
	row.line = line->number;
	row.bytes += span_len(line->text) + 1;
	row.quotes += quotes;
	parse(line->text);
	parse(span_of("\n"));
	/* libcsv takes `"Killer" style` to be still in quotes. */
	if (row.bytes && row.quotes % 2 == 0)
		parse(span_of("\"\n"));
}

/* The open field is still searched, so the grids that it has swallowed are not lost. */
static void give_up_row(u64 line, const char *reason)
{
	if (row.bytes)
		csv_fini(&parser, on_field, on_row, NULL);
	scope_open(&row.scope);
	scope_refuse(&row.scope, ROLE_PUZZLE, line, "%s", reason);
	scope_close(&row.scope, NULL);
	row.bytes = 0;
}

/* Reads the table whose header table_starts() has just found. */
void table_read(struct source *source)
{
	struct line line;
	size_t names_len;
	char *names;

	source_first(source, &line);
	names_len = span_len(line.text);
	names = memcpy(xcalloc(names_len, 1), line.text.start, names_len);
	while (source_first(source, &line) && (row.bytes || is_in_table(line.text))) {
		bool is_header = span_len(line.text) == names_len &&
				 !memcmp(line.text.start, names, names_len);
		bool is_comment = span_starts_with(line.text, "# ") &&
				  count_fields(line.text, header.separator) != header.columns;

		if (line.is_part || row.bytes > LONGEST)
			give_up_row(line.number, "the row is over 1 MiB, or has an open quote");
		if (!line.is_part && (row.bytes || !(is_header || is_comment)))
			feed(&line);
		deliver_finds();
		source_skip_line(source);
	}
	if (row.bytes)
		give_up_row(row.first_line, "a quote is not closed");
	free(names);
}
