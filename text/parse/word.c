// SPDX-License-Identifier: GPL-2.0
/* A line to words: what each character is, and where the gaps are. */
#include "parse.h"

const u16 sudoku_class[256] = {
	['1' ... '9'] = CLASS_GIVEN,
	['0'] = CLASS_ZERO,
	['.'] = CLASS_DOT,
	['x'] = CLASS_X, ['X'] = CLASS_X,
	['-'] = CLASS_DASH,
	['_'] = CLASS_UNDER,
	['*'] = CLASS_STAR,

	['a' ... 'w'] = CLASS_LETTER, ['y' ... 'z'] = CLASS_LETTER,
	['A' ... 'W'] = CLASS_LETTER, ['Y' ... 'Z'] = CLASS_LETTER,
	[CHAR_LETTER] = CLASS_LETTER,

	[' '] = CLASS_SPACE, ['/'] = CLASS_SPACE, ['\\'] = CLASS_SPACE,
	['"'] = CLASS_SPACE, ['\''] = CLASS_SPACE, ['`'] = CLASS_SPACE,
	[','] = CLASS_FIELD, [';'] = CLASS_FIELD, ['\t'] = CLASS_FIELD,
	['|'] = CLASS_FIELD, ['!'] = CLASS_FIELD,
	[':'] = CLASS_COLON,
	['['] = CLASS_BRACKET, ['{'] = CLASS_BRACKET, ['('] = CLASS_BRACKET,
	[']'] = CLASS_BRACKET, ['}'] = CLASS_BRACKET, [')'] = CLASS_BRACKET,
	['='] = CLASS_BREAK, ['+'] = CLASS_BREAK, ['&'] = CLASS_BREAK,
	['<'] = CLASS_BREAK, ['>'] = CLASS_BREAK,
};

enum { FORM_ANY, FORM_PLAIN, FORM_DECIMAL, FORM_BRACKETED, FORM_DATE };

/* Words that are not read character by character. A 9 stands for any digit. */
static const struct spelling {
	const char *pattern;
	u8 form;
} spellings[] = {
	{ "\"\"", FORM_ANY }, { "\" \"", FORM_ANY }, { "''", FORM_ANY }, { "' '", FORM_ANY },
	{ "null", FORM_ANY }, { "None", FORM_ANY }, { "nan", FORM_ANY }, { "NaN", FORM_ANY },
	{ "**9**", FORM_PLAIN },			/* bold, in Markdown */
	{ "9.", FORM_DECIMAL }, { "9.0", FORM_DECIMAL },	/* NumPy and pandas */
	{ "9.000000000000000000e+00", FORM_DECIMAL },
	{ "[9]", FORM_BRACKETED }, { "[ ]", FORM_BRACKETED },
	{ "2099-99-99", FORM_DATE }, { "2099.99.99", FORM_DATE }, { "2099/99/99", FORM_DATE },
	{ "99-99-2099", FORM_DATE }, { "99.99.2099", FORM_DATE }, { "99/99/2099", FORM_DATE },
};

static bool is_gap(const struct sudoku_scan *scan, unsigned int pos)
{
	return pos >= scan->len || (sudoku_class[scan->text[pos]] & CLASS_GAP);
}

/* Returns the length of @pattern if it is the whole word here, or else 0. */
static unsigned int match(const struct sudoku_scan *scan, const char *pattern)
{
	unsigned int pos = scan->pos, i;

	for (i = 0; pattern[i]; i++, pos++) {
		if (pos == scan->len)
			return 0;
		if (pattern[i] == '9' ? !(sudoku_class[scan->text[pos]] & CLASS_DIGIT) :
					scan->text[pos] != pattern[i])
			return 0;
	}
	return is_gap(scan, pos) ? i : 0;
}

static bool read_spelling(const struct sudoku_scan *scan, struct sudoku_word *word)
{
	const struct spelling *s;
	const char *digit;
	unsigned int len;

	for (s = spellings; s < spellings + ARRAY_SIZE(spellings); s++) {
		len = match(scan, s->pattern);
		if (!len)
			continue;

		*word = (struct sudoku_word){
			.start = scan->pos, .end = scan->pos + len, .form = s->form,
			.gap = word->gap, .separator = word->separator, .sparse = word->sparse,
		};
		if (s->form == FORM_DATE) {
			word->classes = CLASS_LETTER;
			word->letters = len;
			word->strays = len;
			word->stray = scan->pos + 1;
			return true;
		}
		digit = strchr(s->pattern, '9');
		if (digit)
			word->value = scan->text[scan->pos + (digit - s->pattern)] - '0';
		word->classes = digit ? sudoku_class['0' + word->value] : CLASS_EMPTY;
		word->cells = 1;
		return true;
	}
	return false;
}

/* Could a spelling start with this gap character? Not so in "5" "3" or """. */
static bool opens_spelling(const struct sudoku_scan *scan)
{
	const u8 *c = scan->text + scan->pos;

	if (*c != '"' && *c != '\'')
		return *c == '[';
	if (scan->pos && (c[-1] == *c || !is_gap(scan, scan->pos - 1)))
		return false;
	return scan->pos + 2 >= scan->len || c[1] != *c || c[2] != *c;
}

/* Returns the length of the comment marker at @pos, or 0. */
static unsigned int marker(const struct sudoku_scan *scan, unsigned int pos)
{
	const u8 *c = scan->text + pos;

	if (*c == '/')
		return pos + 1 < scan->len && c[1] == '/' ? 2 : 0;
	return *c == '#' || *c == '%';
}

/* Is the rest of the line a comment? */
bool sudoku_is_comment(const struct sudoku_scan *scan)
{
	unsigned int pos = scan->pos;

	while (pos < scan->len && (scan->text[pos] == ' ' || scan->text[pos] == '\t'))
		pos++;
	return pos < scan->len && marker(scan, pos);
}

static void read_characters(const struct sudoku_scan *scan, struct sudoku_word *word)
{
	unsigned int pos, class, classes = 0;

	for (pos = scan->pos; !is_gap(scan, pos); pos++) {
		class = sudoku_class[scan->text[pos]];
		classes |= class;
		if (class & CLASS_CELL)
			continue;
		/* A comment may touch a whole row or puzzle. */
		if (marker(scan, pos) &&
		    (pos - scan->pos == SUDOKU_DIGITS || pos - scan->pos == SUDOKU_CELLS))
			break;
		word->letters += class == CLASS_LETTER;
		if (!word->strays++)
			word->stray = pos + 1;
	}
	word->start = scan->pos;
	word->end = pos;
	word->classes = classes;
	word->cells = pos - scan->pos - word->strays;
	word->form = FORM_PLAIN;
	word->value = classes == CLASS_GIVEN ? scan->text[scan->pos] - '0' : 0;
}

/* Steps over one character of a gap, or over the \n in a string literal. */
static void skip_gap(struct sudoku_scan *scan, struct sudoku_word *word)
{
	u8 c = scan->text[scan->pos++];

	word->gap |= sudoku_class[c];
	if (sudoku_class[c] == CLASS_FIELD) {
		word->sparse = word->separator;
		word->separator = c;
	} else if (sudoku_class[c] == CLASS_BRACKET) {
		scan->bracket = c;
	} else if (c == '\\' && scan->pos < scan->len &&
		   (scan->text[scan->pos] == 'n' || scan->text[scan->pos] == 'r')) {
		scan->pos++;
	}
}

static bool read_word(const struct sudoku_scan *scan, struct sudoku_word *word)
{
	unsigned int len = marker(scan, scan->pos);

	if (len) {
		word->start = scan->pos;
		word->end = scan->pos + len;
		word->strays = len;
		word->stray = scan->pos + 1;
		word->comment = true;
		return true;
	}
	if (is_gap(scan, scan->pos))
		return opens_spelling(scan) && read_spelling(scan, word);

	read_characters(scan, word);
	/* Most words can be seen to be no spelling, which saves the search. */
	len = word->end - word->start;
	if (len != 1 && len != SUDOKU_DIGITS && !sudoku_is_ruled(word->classes))
		read_spelling(scan, word);
	return true;
}

/**
 * sudoku_next_word() - read a gap and the word after it
 * @scan: moves to the end of the word
 * @word: the result
 *
 * Return: false if the line has no more words.
 */
bool sudoku_next_word(struct sudoku_scan *scan, struct sudoku_word *word)
{
	*word = (struct sudoku_word){};
	while (scan->pos < scan->len) {
		if (read_word(scan, word)) {
			scan->pos = word->end;
			return true;
		}
		skip_gap(scan, word);
	}
	return false;
}
