// SPDX-License-Identifier: GPL-2.0
/* Bytes to a format: as UTF-8, in small pieces, each with its line. */
#include <iconv.h>
#include <string.h>

#include "table.h"

static struct {
	const struct format *format;
	u64 line;
	bool after_return;	/* so a line feed ends no other line */
	bool ended;
	const u8 *next, *end;	/* what the format has yet to see */

	iconv_t utf16;		/* or NULL */
	u8 raw[INPUT_BUFFER + 4];
	size_t raw_len;		/* the start of a character, left from the last read */
	u8 utf8[2 * INPUT_BUFFER];
} table;

size_t piece_length(const u8 *text, size_t len)
{
	const u8 *feed, *cr;

	len = min_t(size_t, len, PIECE_MAX);
	feed = memchr(text, '\n', len);
	if (feed)
		len = feed + 1 - text;
	cr = memchr(text, '\r', len);
	return cr && cr + 1 != feed ? cr + 1 - text : len;
}

static void convert(const u8 *bytes, size_t len)
{
	char *from = (char *)table.raw, *to = (char *)table.utf8;
	size_t left = table.raw_len + len, room = sizeof(table.utf8);

	memcpy(table.raw + table.raw_len, bytes, len);
	while (iconv(table.utf16, &from, &left, &to, &room) == (size_t)-1 && errno == EILSEQ) {
		from += 2;	/* half of a surrogate pair */
		left -= 2;
		*to++ = '?';
		room--;
	}
	memmove(table.raw, from, left);
	table.raw_len = left;
	table.next = table.utf8;
	table.end = (u8 *)to;
}

static void take_bytes(struct sudoku_input *input)
{
	table.next = input->next;
	table.end = input->end;
	if (table.utf16)
		convert(input->next, input->end - input->next);
	input->next = input->end;
}

static void begin_decoding(struct sudoku_input *input)
{
	size_t len = input->end - input->next;

	if (table.utf16)
		iconv_close(table.utf16);
	table.utf16 = NULL;
	table.raw_len = 0;
	if (len >= 3 && !memcmp(input->next, "\xef\xbb\xbf", 3))
		input->next += 3;
	else if (len >= 2 && (!memcmp(input->next, "\xff\xfe", 2) || !memcmp(input->next,
									     "\xfe\xff", 2)))
		table.utf16 = iconv_open("UTF-8", "UTF-16");
	if (table.utf16 == (iconv_t)-1)
		die(EXIT_SYSTEM, "cannot read UTF-16: %m");
}

/* Looks at the start of a text. If that is a table, it is used up. */
bool table_begin(struct sudoku_input *input)
{
	struct sudoku_input start = *input;

	begin_decoding(&start);
	take_bytes(&start);
	if (json_format.begin(table.next, table.end - table.next))
		table.format = &json_format;
	else if (csv_format.begin(table.next, table.end - table.next))
		table.format = &csv_format;
	else
		return false;
	table.line = 1;
	table.after_return = false;
	table.ended = false;
	*input = start;
	return true;
}

/* Whether no more of the text is needed to tell that it is one. */
bool table_is_sure(struct sudoku_input start)
{
	return table_begin(&start) && survey_is_sure();
}

bool table_has_solutions(void)
{
	return name_of(ROLE_SOLUTION);
}

static void feed_piece(void)
{
	size_t len = piece_length(table.next, table.end - table.next);
	u8 last = table.next[len - 1];

	if (!table.after_return || *table.next != '\n') {
		table.format->feed(table.next, len, table.line);
		table.line += last == '\n' || last == '\r';
	}
	table.after_return = last == '\r';
	table.next += len;
}

/* Returns false when it needs more of @input, or that has ended. */
bool table_next(struct sudoku_input *input, struct entry *entry)
{
	while (!record_next(entry)) {
		if (table.next < table.end) {
			feed_piece();
		} else if (input->next < input->end) {
			take_bytes(input);
		} else if (input->then == SUDOKU_INPUT_ENDS && !table.ended) {
			table.format->end(table.line);
			table.ended = true;
		} else {
			return false;
		}
	}
	return true;
}
