// SPDX-License-Identifier: GPL-2.0
/* Writes a line again in the spelling that the device knows, and lets the device judge it. */
#include <ctype.h>

#include "adapters.h"

#define WHOLE_WORD	true

/* The first that fits is taken, in any case. A blank that is written as a word becomes '?'. */
static const struct spelling {
	const char *text;
	char means;	/* a 'd' in both stands for any digit */
	bool whole_word;
} spellings[] = {
	{ "null", '?', WHOLE_WORD },	{ "none", '?', WHOLE_WORD },	{ "nil", '?', WHOLE_WORD },
	{ "nan", '?', WHOLE_WORD },	{ "#n/a", '?', WHOLE_WORD },	{ "n/a", '?', WHOLE_WORD },
	{ "na", '?', WHOLE_WORD },	{ "-1", '?', WHOLE_WORD },	{ "-1.0", '?', WHOLE_WORD },
	{ "\"\"", '?', WHOLE_WORD },	{ "''", '?', WHOLE_WORD },	{ "[ ]", '?' },
	{ "d.", 'd', WHOLE_WORD },	{ "d.0", 'd', WHOLE_WORD },	{ "d.00", 'd', WHOLE_WORD },
	{ "d.000000000000000000e+00", 'd', WHOLE_WORD },	/* NumPy's savetxt() */
	{ "**d**", 'd', WHOLE_WORD },	{ "+d", 'd' },
	{ "\\n", '/' },	{ "\\r", '/' },	{ "&", ' ' },	{ "\xc2\xa0", ' ' },	{ "\xe3\x80\x80", ' ' },
	{ "·", '.' },	{ "．", '.' },	{ "＿", '_' },	{ "–", '-' },	{ "—", '-' },	{ "−", '-' },
	{ "，", ',' },	{ "│", '|' },	{ "┃", '|' },	{ "║", '|' },	{ "||", '|' },
};

static bool is_in_word(u8 byte)
{
	return byte < 0x80 && !(sudoku_class[byte] & CLASS_GAP);
}

/* Returns the length of @spelling at the start of @text, or 0; and sets @means. */
static size_t match(const struct spelling *spelling, span_t text, bool after_gap, u8 *means)
{
	size_t len = 0;

	*means = spelling->means;
	for (const char *c = spelling->text; *c; c++, len++) {
		if (len == span_len(text))
			return 0;
		if (*c == 'd' && isdigit(text.start[len]))
			*means = text.start[len];
		else if (*c == 'd' || (u8)*c != (text.start[len] < 0x80 ? tolower(text.start[len]) :
									   text.start[len]))
			return 0;
	}
	if (spelling->whole_word &&
	    (!after_gap || (len < span_len(text) && is_in_word(text.start[len]))))
		return 0;
	return len;
}

/* As in 530070000.600195000.098000060 */
static bool has_dots_between_rows(span_t text)
{
	unsigned int digits = 0, dots = 0;

	for (const u8 *c = text.start; c < text.end; c++) {
		digits += !!isdigit(*c);
		if (*c == '.' && digits != 9 * ++dots)
			return false;
	}
	return digits == SUDOKU_CELLS && dots == 8;
}

/* The line never grows. */
static void respell(struct reading *reading, span_t text)
{
	bool dots_are_gaps = has_dots_between_rows(text);
	u8 *to = reading->buffer, means;

	for (const u8 *start = text.start; span_len(text);) {
		const u8 *c = text.start;
		bool after_gap = c == start || !is_in_word(c[-1]);
		bool is_ordinary = dots_are_gaps || *c == ',' || *c == ' ' || (!after_gap && isalnum(*c));
		size_t len = 0;

		for (size_t i = 0; !is_ordinary && !len && i < ARRAY_SIZE(spellings); i++)
			len = match(&spellings[i], text, after_gap, &means);
		if (span_starts_with(text, "\xef\xbc") && span_len(text) > 2 && c[2] - 0x90U < 10) {
			means = c[2] - 0x90 + '0';	/* a full-width digit */
			len = 3;
		}
		if (!len)
			means = *c;
		if (*c == '.' ? dots_are_gaps : *c == '?' && c > start && isalpha(c[-1]))
			means = '/';
		text.start += len ?: 1;
		reading->word_blanks += means == '?';
		*to++ = means == '?' ? '.' : means;
	}
	reading->text = (span_t){ reading->buffer, to };
}

/* The device's verdict stands if that is a puzzle or a row; but "7.0,5.0,,,6.0" is no row. */
static bool is_settled(const struct sudoku_line *line, span_t text)
{
	if (line->kind == SUDOKU_LINE_ROW)
		return line->packed || !memmem(text.start, span_len(text), ".0", 2);
	if (line->kind == SUDOKU_LINE_SOLUTION)
		return span_len(text) < 2 * SUDOKU_CELLS;
	if (line->kind == SUDOKU_LINE_COMMENT)
		return !span_starts_with(text, "#N/A");
	return line->kind == SUDOKU_LINE_PUZZLE || line->kind == SUDOKU_LINE_EMPTY;
}

void read_line(struct reading *reading, const struct line *line)
{
	struct sudoku_line *judged = &reading->judged, again = { line->number };

	reading->text = line->text;
	reading->word_blanks = 0;
	judged->number = line->number;
	sudoku_judge_line(judged, line->text, &input_settings);
	if (is_settled(judged, line->text))
		return;

	if (reading->room < span_len(line->text)) {
		free(reading->buffer);
		reading->room = 2 * span_len(line->text);
		reading->buffer = xcalloc(reading->room, 1);
	}
	respell(reading, line->text);
	sudoku_judge_line(&again, reading->text, &input_settings);

	/* Among other blanks, a ? stands for a digit that was lost. */
	if (again.kind == SUDOKU_LINE_PUZZLE && reading->word_blanks &&
	    reading->word_blanks + sudoku_grid_givens(&again.cells) < SUDOKU_CELLS) {
		if (judged->kind != SUDOKU_LINE_DAMAGED || span_len(line->text) != SUDOKU_CELLS)
			judged->fault = (struct sudoku_fault){ MIXED_BLANKS };
		judged->kind = SUDOKU_LINE_DAMAGED;
		reading->text = line->text;
	} else if (again.kind <= SUDOKU_LINE_ROW) {
		*judged = again;
	}
}
