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
	{ "**d**", 'd', WHOLE_WORD },	{ "+d", 'd' },	{ "d", 'd' },
	{ "\\n", '/' }, { "\\r", '/' }, { "&", ' ' }, { "`", ' ' }, { "\xc2\xa0", ' ' },
	{ "·", '.' }, { "．", '.' }, { "＿", '_' }, { "，", ',' }, { "\xe3\x80\x80", ' ' },
	{ "–", '-' }, { "—", '-' }, { "−", '-' },
	{ "│", '|' }, { "┃", '|' }, { "║", '|' }, { "||", '|' },
};

static bool is_in_word(u8 byte)
{
	return byte < 0x80 && !(sudoku_class[byte] & CLASS_GAP);
}

/* Takes an ordinary or a full-width digit from @text. Returns 0 if there is none. */
static u8 take_digit(span_t *text)
{
	const u8 *c = text->start;

	if (isdigit(*c))
		return *text->start++;
	if (span_len(*text) < 3 || c[0] != 0xef || c[1] != 0xbc || c[2] - 0x90U > 9)
		return 0;
	text->start += 3;
	return c[2] - 0x90 + '0';
}

/* Returns the length of @spelling at the start of @text, or 0; and sets @means. */
static size_t match(const struct spelling *spelling, span_t text, bool after_gap, u8 *means)
{
	const u8 *start = text.start;

	*means = spelling->means;
	for (const char *c = spelling->text; *c; c++) {
		if (!span_len(text))
			return 0;
		if (isdigit(*c) || *c == 'd') {
			u8 digit = take_digit(&text);

			if (*c == 'd')
				*means = digit;
			if (!digit || (*c != 'd' && *c != digit))
				return 0;
		} else if ((u8)*c != tolower(*text.start++)) {
			return 0;
		}
	}
	if (spelling->whole_word && (!after_gap || (span_len(text) && is_in_word(*text.start))))
		return 0;
	return text.start - start;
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

/* Takes one spelling from @text, or else one byte, and returns what it means. */
static u8 take_meaning(span_t *text, bool after_gap)
{
	static bool starts_spelling[256];
	const u8 *c = text->start++;
	u8 means;

	if (!starts_spelling['n'])	/* at the first call */
		for (size_t i = 0; i < ARRAY_SIZE(spellings); i++)
			starts_spelling[(u8)spellings[i].text[0]] = true;
	if (isdigit(*c) ? !span_starts_with(*text, ".") : !starts_spelling[*c == 'N' ? 'n' : *c])
		return *c;
	for (size_t i = 0; i < ARRAY_SIZE(spellings); i++) {
		size_t len = match(&spellings[i], (span_t){ c, text->end }, after_gap, &means);

		if (len) {
			text->start = c + len;
			return means;
		}
	}
	return *c;
}

/* The line never grows. */
static void respell(struct reading *reading, span_t text)
{
	bool dots_are_gaps = has_dots_between_rows(text);
	u8 *to = reading->buffer, before = ' ';

	while (span_len(text)) {
		u8 means = dots_are_gaps ? *text.start++ : take_meaning(&text, !is_in_word(before));

		if (means == '.' ? dots_are_gaps : means == '?' && isalpha(before))
			means = '/';
		before = text.start[-1];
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
	return line->kind == SUDOKU_LINE_PUZZLE || line->kind == SUDOKU_LINE_EMPTY ||
	       is_border(line);
}

/* A row that starts with one would pass for a comment, and an empty row could take its place. */
static bool starts_with_formula_error(span_t text)
{
	static const char * const errors[] = { "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!" };

	for (size_t i = 0; i < ARRAY_SIZE(errors); i++)
		if (span_starts_with(text, errors[i]))
			return true;
	return false;
}

void read_line(struct reading *reading, const struct line *line)
{
	struct sudoku_line *judged = &reading->judged, again = { line->number };

	reading->text = line->text;
	reading->word_blanks = 0;
	judged->number = line->number;
	sudoku_judge_line(judged, line->text, &input_settings);
	if (judged->kind == SUDOKU_LINE_COMMENT && starts_with_formula_error(line->text)) {
		judged->kind = SUDOKU_LINE_BAD_ROW;
		judged->fault = (struct sudoku_fault){ "a spreadsheet's error in place of a cell" };
		return;
	}
	if (is_settled(judged, line->text))
		return;

	if (reading->room < span_len(line->text)) {
		free(reading->buffer);
		reading->room = 2 * span_len(line->text);
		reading->buffer = xcalloc(reading->room, 1);
	}
	respell(reading, line->text);
	if (span_len(reading->text) == span_len(line->text) &&
	    !memcmp(reading->buffer, line->text.start, span_len(line->text)))
		return;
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
