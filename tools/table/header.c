// SPDX-License-Identifier: GPL-2.0
/* Finds the header of CSV or TSV, and its separator. */
#include <string.h>

#include "rows.h"

#define TITLE_LINES	30	/* the header is among so many */

/* The text, and where each of its first lines starts. Line @nr is the first with data. */
static struct {
	const u8 *lines[TITLE_LINES + 2], *end;
	int nr;
} text;

static const u8 *next_line(const u8 *at)
{
	while (at < text.end) {
		at += piece_length(at, text.end - at);
		if (at[-1] == '\n' || at[-1] == '\r')
			break;
	}
	return at;
}

/* No puzzle or directive may be lost as a title. To the reader, a row with # is a comment. */
static void find_data(void)
{
	for (text.nr = 0;; text.nr++) {
		const u8 *line = text.lines[text.nr], *next = next_line(line);

		text.lines[text.nr + 1] = next;
		if (line == text.end || text.nr == TITLE_LINES || *line == '@' ||
		    has_many_cells(line, next - line) ||
		    text_has(text.lines[0], next - text.lines[0], TEXT_PUZZLE))
			return;
	}
}

/* With the separator that gives it the most columns. A name in quotes may have several lines. */
static bool read_header(struct header *header, int first, const char *separators)
{
	struct header tried = { .last_line = first + 1 };
	const u8 *start = text.lines[first];
	bool quoted = false;

	for (const u8 *c = start; c < text.lines[tried.last_line]; c++) {
		quoted ^= *c == '"';
		if (quoted && c + 1 == text.lines[tried.last_line] && tried.last_line < text.nr)
			tried.last_line++;
	}
	header->columns = 0;
	for (; *separators; separators++) {
		tried.separator = *separators;
		rows_read_header(&tried, start, text.lines[tried.last_line] - start);
		if (tried.columns > header->columns)
			*header = tried;
	}
	return header->columns && header->columns < COLUMNS_MAX;
}

static bool names_a_puzzle(const struct header *header)
{
	/* A title is more likely than a table of one column. */
	if (header->columns == 1)
		return is_puzzle_name(header->names[0]);
	for (int column = 0; column < header->columns; column++)
		if (names_puzzle(header->names[column]))
			return true;
	return false;
}

static bool fits(const struct header *header, bool named, bool sure)
{
	const u8 *rows = text.lines[header->last_line];

	if (!rows_survey(header, rows, text.end - rows) ||
	    !survey_choose(text.lines[0], text.end - text.lines[0], named) ||
	    (sure && !survey_is_sure()))
		return false;
	rows_start(header);
	return true;
}

/* R writes a name for each row, and none for that column. */
static bool fits_with_row_names(struct header header)
{
	memmove(header.names[1], header.names[0], header.columns++ * sizeof(header.names[0]));
	header.names[0][0] = '\0';
	return fits(&header, true, true);
}

/* verify wants the solutions that stand beside the puzzles, even if no header names them. */
static bool fits_without_header(void)
{
	const u8 *line = text.lines[text.nr];
	struct header header;

	if (options.command != COMMAND_VERIFY || options.field || line == text.end ||
	    strchr("[{", *line) || !read_header(&header, text.nr, ",;\t|: "))
		return false;
	header.last_line = text.nr;
	for (int column = 0; column < header.columns; column++)
		sprintf(header.names[column], "column %d", column + 1);
	return fits(&header, false, true) && name_of(ROLE_SOLUTION);
}

static bool begin(const u8 *start, size_t len)
{
	struct header header;

	text.lines[0] = start;
	text.end = start + len;
	find_data();
	/* A title can name puzzles too. So take the last such line, at best one over puzzles. */
	for (int sure = 1; sure >= 0; sure--)
		for (int n = text.nr - 1; n >= 0; n--)
			if (read_header(&header, n, ",;\t|") && names_a_puzzle(&header) &&
			    (fits(&header, true, sure) || (sure && header.columns > 1 &&
							   fits_with_row_names(header))))
				return true;
	return fits_without_header();
}

const struct format csv_format = { begin, rows_feed, rows_end };
