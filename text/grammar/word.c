// SPDX-License-Identifier: GPL-2.0
/*
 * What each character is, and where the words end. A new blank is one entry in
 * sudoku_class[] if it is one character, and else one row of spellings[].
 *
 * The scanner can stop after any character and go on when more have come, so a
 * line costs the same however it is cut.
 */
#include <linux/kernel.h>

#include "compat/kernel.h"
#include "word.h"

const u16 sudoku_class[256] = {
	['1' ... '9'] = CLASS_GIVEN,
	['0'] = CLASS_ZERO,
	['.'] = CLASS_DOT,
	['x'] = CLASS_X, ['X'] = CLASS_X,
	['-'] = CLASS_DASH,
	['_'] = CLASS_UNDER,
	['*'] = CLASS_STAR,
	['?'] = CLASS_LONE,

	['a' ... 'w'] = CLASS_LETTER, ['y' ... 'z'] = CLASS_LETTER,
	['A' ... 'W'] = CLASS_LETTER, ['Y' ... 'Z'] = CLASS_LETTER,
	[SUDOKU_LETTER(0) ... 0xff] = CLASS_LETTER,

	[' '] = CLASS_SPACE, ['/'] = CLASS_SPACE, ['\\'] = CLASS_SPACE,
	['"'] = CLASS_QUOTE, ['\''] = CLASS_QUOTE, ['`'] = CLASS_QUOTE,
	[','] = CLASS_FIELD, [';'] = CLASS_FIELD, ['\t'] = CLASS_FIELD,
	['|'] = CLASS_FIELD, ['!'] = CLASS_FIELD,
	[':'] = CLASS_COLON,
	['['] = CLASS_BRACKET, ['{'] = CLASS_BRACKET, ['('] = CLASS_BRACKET,
	[']'] = CLASS_BRACKET, ['}'] = CLASS_BRACKET, [')'] = CLASS_BRACKET,
	['='] = CLASS_BREAK, ['+'] = CLASS_BREAK, ['&'] = CLASS_BREAK,
	['<'] = CLASS_BREAK, ['>'] = CLASS_BREAK,
};

/* Words that are not read character by character. A 9 stands for any digit. */
static const struct spelling {
	const char *pattern;
	enum sudoku_form form;
	u16 blank;		/* its class, unless it has a digit that gives one */
} spellings[] = {
	{ "\"\"",	FORM_ANY,	CLASS_EMPTY },
	{ "\" \"",	FORM_ANY,	CLASS_EMPTY },
	{ "''",		FORM_ANY,	CLASS_EMPTY },
	{ "' '",	FORM_ANY,	CLASS_EMPTY },
	{ "null",	FORM_ANY,	CLASS_EMPTY },
	{ "None",	FORM_ANY,	CLASS_EMPTY },
	{ "nan",	FORM_ANY,	CLASS_EMPTY },
	{ "NaN",	FORM_ANY,	CLASS_EMPTY },
	{ "-1",		FORM_ANY,	CLASS_LONE },
	{ "-1.",	FORM_ANY,	CLASS_LONE },
	{ "-1.0",	FORM_ANY,	CLASS_LONE },
	{ "#N/A",	FORM_ANY,	CLASS_LONE },
	{ "N/A",	FORM_ANY,	CLASS_LONE },
	{ "NA",		FORM_ANY,	CLASS_LONE },
	{ "NULL",	FORM_ANY,	CLASS_LONE },
	{ "nil",	FORM_ANY,	CLASS_LONE },
	{ "[ ]",	FORM_BRACKETED,	CLASS_EMPTY },
	{ "[9]",	FORM_BRACKETED },
	{ "**9**",	FORM_PLAIN },			/* bold, in Markdown */
	{ "9.",		FORM_DECIMAL },			/* NumPy and pandas */
	{ "9.0",	FORM_DECIMAL },
	{ "9.000000000000000000e+00", FORM_DECIMAL },
	{ "2099-99-99",	FORM_DATE }, { "2099.99.99", FORM_DATE }, { "2099/99/99", FORM_DATE },
	{ "99-99-2099",	FORM_DATE }, { "99.99.2099", FORM_DATE }, { "99/99/2099", FORM_DATE },
};

/* No rule below looks further ahead than this, the longest spelling included. */
#define LOOKAHEAD	26

/* Beyond either end of the line there are spaces. */
static u8 char_at(const struct sudoku_chars *text, unsigned int pos)
{
	return pos < text->len ? text->at[pos] : ' ';
}

static unsigned int class_at(const struct sudoku_chars *text, unsigned int pos)
{
	return sudoku_class[char_at(text, pos)];
}

static bool read_spelling(struct sudoku_word *word, const struct sudoku_chars *text,
			  const struct spelling *spelling)
{
	unsigned int pos = word->start;
	u8 digit = '0';

	for (const char *want = spelling->pattern; *want; want++, pos++) {
		if (*want == '9' && (class_at(text, pos) & CLASS_DIGIT))
			digit = text->at[pos];
		else if (*want != char_at(text, pos))
			return false;
	}
	if (!(class_at(text, pos) & CLASS_GAP))
		return false;
	word->end = pos;
	word->form = spelling->form;
	word->classes = spelling->blank ?: sudoku_class[digit];
	word->size = 1;
	word->value = digit - '0';
	word->givens = word->value != 0;
	return true;
}

static bool may_start_spelling(const struct sudoku_chars *text, unsigned int pos)
{
	u8 c = text->at[pos];

	if (sudoku_class[c] & CLASS_CELL)
		return !(class_at(text, pos + 1) & CLASS_GAP);
	if (sudoku_class[c] != CLASS_QUOTE)
		return c == '[' || !(sudoku_class[c] & CLASS_GAP);
	/* The quotes in "5" "3" and in """ hold no blank. */
	return (class_at(text, pos - 1) & CLASS_GAP) && char_at(text, pos - 1) != c &&
	       (char_at(text, pos + 1) != c || char_at(text, pos + 2) != c);
}

static bool is_marker(const struct sudoku_chars *text, unsigned int pos)
{
	u8 c = char_at(text, pos);

	return c == '#' || c == '%' || (c == '/' && char_at(text, pos + 1) == '/');
}

bool sudoku_is_comment(const struct sudoku_chars *text)
{
	unsigned int pos = 0;

	while (pos < text->len && (text->at[pos] == ' ' || text->at[pos] == '\t'))
		pos++;
	return is_marker(text, pos);
}

/* Reads a word whose end is known from its start, if there is one here. */
static bool read_fixed_word(struct sudoku_scanner *scan, const struct sudoku_chars *text)
{
	struct sudoku_word *word = &scan->word;
	u8 before = char_at(text, scan->pos - 1);

	if (may_start_spelling(text, scan->pos))
		for (unsigned int i = 0; i < ARRAY_SIZE(spellings); i++)
			if (read_spelling(word, text, &spellings[i]))
				return true;
	if (!is_marker(text, scan->pos))
		return false;
	/* In a string or a URL, a marker is only a stray. */
	if (!scan->quote && before != '/' && (before != ':' || text->at[scan->pos] != '/'))
		word->form = FORM_COMMENT;
	else if (text->at[scan->pos] == '/')
		return false;
	word->end = scan->pos + 1 + (text->at[scan->pos] == '/');
	word->size = 1;
	word->strays = 1;
	word->stray = scan->pos + 1;
	return true;
}

/* Is this the + with which some programs mark a digit that the player has placed? */
static bool is_mark(const struct sudoku_word *word, const struct sudoku_chars *text,
		    unsigned int pos)
{
	return text->at[pos] == '+' && class_at(text, pos + 1) == CLASS_GIVEN &&
	       !word->strays && word->size < SUDOKU_CELLS;
}

static bool starts_word(const struct sudoku_scanner *scan, const struct sudoku_chars *text)
{
	unsigned int pos = scan->pos;

	/* The full stop in "])." ends a sentence. */
	if (text->at[pos] == '.' && scan->word.gap.closed && !scan->word.gap.opened &&
	    class_at(text, pos - 1) == CLASS_BRACKET && (class_at(text, pos + 1) & CLASS_GAP))
		return false;
	return !(class_at(text, pos) & CLASS_GAP) ||
	       (is_mark(&scan->word, text, pos) && (class_at(text, pos - 1) & CLASS_GAP));
}

static bool opens_string(const struct sudoku_chars *text, unsigned int pos)
{
	unsigned int before = class_at(text, pos - 1);

	/* Spreadsheets keep leading zeros with an apostrophe that never closes. */
	if (!pos)
		return text->at[0] != '\'';
	/* A string may have a prefix, as in u'...', but "Ann's" starts none. */
	return (before == CLASS_LETTER ? class_at(text, pos - 2) : before) & CLASS_GAP;
}

static void read_gap(struct sudoku_scanner *scan, const struct sudoku_chars *text)
{
	struct sudoku_gap *gap = &scan->word.gap;
	unsigned int pos = scan->pos++;
	u8 c = text->at[pos], next = char_at(text, pos + 1);

	gap->classes |= sudoku_class[c];
	scan->past_directives |= c != ' ' && c != '\t';
	if (sudoku_class[c] == CLASS_FIELD) {
		gap->separators++;
		if (!gap->separator || gap->separator == '\t')
			gap->separator = c;
	} else if (sudoku_class[c] == CLASS_BRACKET) {
		gap->bracket = c;
		gap->opened += sudoku_is_opening(c);
		gap->closed += !sudoku_is_opening(c);
	} else if (c == '\\') {
		/* An escape in a string. It does not end the string, even if it is a quote. */
		scan->pos += next == 'n' || next == 'r' || next == '\\' || next == scan->quote;
	} else if (c == scan->quote) {
		scan->quote = 0;
	} else if (sudoku_class[c] == CLASS_QUOTE && !scan->quote && opens_string(text, pos)) {
		scan->quote = c;
	}
}

/* Returns false if the character is no part of the word. */
static bool read_char(struct sudoku_scanner *scan, const struct sudoku_chars *text)
{
	struct sudoku_word *word = &scan->word;
	u8 c = text->at[scan->pos];
	unsigned int class = sudoku_class[c];

	if (word->form == FORM_DIRECTIVE)
		return c != ' ' && c != '\t';
	if (class & CLASS_GAP)
		return is_mark(word, text, scan->pos);
	if (!(class & CLASS_CELL)) {
		/* A comment may touch a whole row or puzzle. */
		if ((word->size == SUDOKU_DIGITS || word->size == SUDOKU_CELLS) &&
		    is_marker(text, scan->pos))
			return false;
		word->stray = word->stray ?: scan->pos + 1;
		word->strays++;
		word->letters += class == CLASS_LETTER;
		word->mixed |= c != text->at[word->stray - 1];
		word->beyond_hex |= class != CLASS_LETTER || (c | 0x20) > 'f';
	}
	if (!word->size++ && class == CLASS_GIVEN)
		word->value = c - '0';
	word->classes |= class;
	word->givens += class == CLASS_GIVEN;
	word->givens_touch |= class & class_at(text, scan->pos - 1) & CLASS_GIVEN;
	return true;
}

/* As in "b7d4_5c8_1", where a letter stands for so many blanks. */
static bool is_game_id(const struct sudoku_word *word)
{
	return word->mixed && word->givens >= SUDOKU_FEWEST_GIVENS &&
	       4 * word->givens >= word->size && !(word->classes & (CLASS_ZERO | CLASS_DOT)) &&
	       (word->beyond_hex || !word->givens_touch);
}

static bool is_near_puzzle(const struct sudoku_word *word)
{
	unsigned int cells = word->size - word->strays, blanks = word->classes & CLASS_BLANK;

	if (word->size < 3 * SUDOKU_DIGITS)
		return false;
	if (word->size == 16 * 16 || word->size == 25 * 25)
		return cells >= word->size / 4U;
	if ((word->size == SUDOKU_CELLS && cells >= SUDOKU_FEWEST_GIVENS) || word->is_game_id ||
	    (cells >= SUDOKU_MANY_CELLS && word->strays <= word->size / 16))
		return true;
	/* It may be cut short, but it has givens among many blanks of one kind. */
	return !word->mixed && hweight16(blanks) + !!word->strays == 1 && word->givens > 3 &&
	       4 * word->givens <= 3 * word->size;
}

static bool is_name(const struct sudoku_word *word)
{
	if (word->letters < 2)
		return word->form == FORM_DATE;
	if (word->size > SUDOKU_DIGITS + 1)
		return !word->is_near_puzzle;
	return word->mixed && word->size - word->strays < SUDOKU_ROW_MIN;
}

/**
 * sudoku_next_word() - read up to the end of the next word, into @scan->word
 * @scan: where in the line
 * @text: the line so far
 * @ended: there is no more of it
 *
 * Return: false if no word is whole yet. With @ended, the gap is then the line's last.
 */
bool sudoku_next_word(struct sudoku_scanner *scan, const struct sudoku_chars *text, bool ended)
{
	unsigned int limit = ended ? text->len : max_t(int, text->len - LOOKAHEAD, 0);
	struct sudoku_word *word = &scan->word;

	if (scan->place == SUDOKU_AFTER_WORD) {
		*word = (struct sudoku_word){};
		scan->place = SUDOKU_IN_GAP;
	}
	while (scan->place == SUDOKU_IN_GAP) {
		if (scan->pos >= limit)
			return false;
		word->start = scan->pos;
		if (text->at[scan->pos] == ' ') {
			word->gap.classes |= CLASS_SPACE;
			scan->pos++;
		} else if (!scan->past_directives && text->at[scan->pos] == '@') {
			word->form = FORM_DIRECTIVE;
			scan->place = SUDOKU_IN_WORD;
		} else if (read_fixed_word(scan, text)) {
			scan->pos = word->end;
			scan->place = SUDOKU_AFTER_WORD;
		} else if (starts_word(scan, text)) {
			scan->place = SUDOKU_IN_WORD;
		} else {
			read_gap(scan, text);
		}
	}
	if (scan->place == SUDOKU_IN_WORD) {
		while (scan->pos < limit && read_char(scan, text))
			scan->pos++;
		if (scan->pos >= limit && !ended)
			return false;
		word->end = scan->pos;
		scan->place = SUDOKU_AFTER_WORD;
	}
	scan->past_directives |= word->form != FORM_DIRECTIVE;
	word->is_game_id = is_game_id(word);
	word->is_near_puzzle = is_near_puzzle(word);
	word->is_name = is_name(word);
	return true;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_next_word);
