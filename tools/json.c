// SPDX-License-Identifier: GPL-2.0
/* Results as JSON Lines: one object for each answer. */
#include <string.h>

#include "sudokuctl.h"

/* Returns the length of the UTF-8 character at @text, or 0 if it is malformed. */
static int utf8_length(const u8 *text)
{
	static const u32 least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	int len = *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : 2;
	u32 code = *text & (0x7f >> len);

	if (*text < 0x80)
		return 1;
	if (*text < 0xc0 || *text > 0xf7)
		return 0;
	for (int i = 1; i < len; i++) {
		if ((text[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (text[i] & 0x3f);
	}
	if (code < least[len] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return 0;
	return len;
}

/* A file's name can hold any bytes, but JSON must be UTF-8. */
static void print_string(const char *string)
{
	const u8 *text = (const u8 *)string;

	putchar_unlocked('"');
	while (*text) {
		int len = utf8_length(text);

		if (!len)
			fputs("\\ufffd", stdout);
		else if (*text < ' ')
			printf("\\u%04x", *text);
		else if (*text == '"' || *text == '\\')
			printf("\\%c", *text);
		else
			fwrite_unlocked(text, 1, len, stdout);
		text += len ?: 1;
	}
	putchar_unlocked('"');
}

static void begin_object(const struct entry *entry)
{
	char puzzle[SUDOKU_CELLS];

	fputs("{\"file\":", stdout);
	print_string(entry->source);
	printf(",\"line\":%llu", entry->item.line);
	if (entry->item.kind != SUDOKU_ITEM_PUZZLE)
		return;
	spell_cells(puzzle, entry->item.query.puzzle.cell);
	printf(",\"puzzle\":\"%.*s\"", SUDOKU_CELLS, puzzle);
}

static void print_listed(const struct entry *entry)
{
	if (!entry->listed)
		begin_object(entry);
	printf("%s\"%s\"", entry->listed ? "," : ",\"solutions\":[", entry->answer);
}

static void print_count(const char *count)
{
	printf(",\"status\":\"%s\",\"count\":%.*s,\"exact\":%s",
	       status_name(strcmp(count, "0") ? SUDOKU_SOLVED : SUDOKU_UNSOLVABLE),
	       (int)strcspn(count, "+"), count, strchr(count, '+') ? "false" : "true");
}

static void print_verdict(const struct entry *entry)
{
	printf(",\"status\":\"%s\"", status_name(entry->status));
	if (entry->status == SUDOKU_SOLVED) {
		printf(",\"solution\":\"%s\"", entry->answer);
		if (entry->item.query.mode != SUDOKU_MODE_ANY)
			printf(",\"unique\":%s", entry->several ? "false" : "true");
	} else if (*entry->item.reason) {
		fputs(",\"reason\":", stdout);
		print_string(entry->item.reason);
	}
}

static void print_answer(const struct entry *entry)
{
	if (entry->listed)
		putchar(']');
	else
		begin_object(entry);

	if (entry->status == SUDOKU_SOLVED && entry_is_counted(entry))
		print_count(entry->answer);
	else
		print_verdict(entry);
	puts("}");
}

const struct style json_style = { .listed = print_listed, .answer = print_answer };
