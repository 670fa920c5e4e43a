// SPDX-License-Identifier: GPL-2.0
/*
 * Judges one line. It keeps no state, and never looks at another line.
 *
 * Gaps part a line into words. A word that has only cells is a group. The groups
 * are the line's cells if they are equally long, and add up to 9 or 81:
 *
 *	| 530 | 070 | 000 |	three groups of three: a row
 *	[5, 3, 0, 0, 7, 0, 0]	seven groups of one: a bad row
 *	5,3,,,7,,,,		nine fields, of which the empty ones are blanks: a row
 *
 * One group of 81 with a blank is a puzzle, whatever else is on its line.
 */
#include <linux/kernel.h>

#include "line.h"
#include "solver/eights.h"

#define GIVEN(d)	(CLASS_CELL | CLASS_GIVEN | (d))
#define CROSS		(CLASS_CELL | CLASS_CROSS | CLASS_LETTER)
#define SPACE		(CLASS_GAP | CLASS_SPACE)

const u16 sudoku_class[256] = {
	['1'] = GIVEN(1), GIVEN(2), GIVEN(3), GIVEN(4), GIVEN(5), GIVEN(6), GIVEN(7), GIVEN(8),
	GIVEN(9),
	['0'] = CLASS_CELL | CLASS_ZERO,	['.'] = CLASS_CELL | CLASS_DOT,
	['-'] = CLASS_CELL | CLASS_DASH,	['_'] = CLASS_CELL | CLASS_UNDER,
	['*'] = CLASS_CELL | CLASS_STAR,
	['x'] = CROSS,		['X'] = CROSS,
	['a' ... 'w'] = CLASS_LETTER,	['y' ... 'z'] = CLASS_LETTER,
	['A' ... 'W'] = CLASS_LETTER,	['Y' ... 'Z'] = CLASS_LETTER,
	[' '] = SPACE,		['\t' ... '\r'] = SPACE,
	[','] = CLASS_GAP,	[';'] = CLASS_GAP,	[':'] = CLASS_GAP,	['|'] = CLASS_GAP,
	['!'] = CLASS_GAP,	['"'] = CLASS_GAP,	['\''] = CLASS_GAP,	['='] = CLASS_GAP,
	['('] = CLASS_GAP,	[')'] = CLASS_GAP,	['['] = CLASS_GAP,	[']'] = CLASS_GAP,
	['{'] = CLASS_GAP,	['}'] = CLASS_GAP,	['<'] = CLASS_GAP,	['>'] = CLASS_GAP,
	['/'] = CLASS_SPECIAL | CLASS_GAP,
	[0x80 ... 0xff] = CLASS_SPECIAL | CLASS_GAP,	/* box drawing and no-break spaces */
	['#'] = CLASS_SPECIAL,	['%'] = CLASS_SPECIAL,	['\0'] = CLASS_SPECIAL,
};

/* What one pass over a line's words has found. */
struct words {
	unsigned int classes;	/* of all the bytes */
	unsigned int count, longest;
	unsigned int groups, cells;
	unsigned int puzzles;	/* groups of 81 with a blank */
	const u8 *puzzle;	/* the last of them */
	bool uneven;		/* the groups differ in length */
};

/* Large files are made of lines of 81 digits or dots, so those are read eight bytes at a time. */
bool sudoku_read_plain(const u8 *text, u8 *cell)
{
	u64 bad = read_eight_digits(text + SUDOKU_CELLS - 8, cell + SUDOKU_CELLS - 8);

	for (unsigned int i = 0; i < SUDOKU_CELLS - 1; i += 16)
		bad |= read_eight_digits(text + i, cell + i) |
		       read_eight_digits(text + i + 8, cell + i + 8);
	return !bad;
}

/* Such a grid alone; or a puzzle, a comma and its solution, as the largest data sets have. */
static bool is_plain_puzzle(struct sudoku_span text, struct sudoku_grid *grid)
{
	if (span_len(text) != 2 * SUDOKU_CELLS + 1 || text.start[SUDOKU_CELLS] != ',')
		return span_len(text) == SUDOKU_CELLS && sudoku_read_plain(text.start, grid->cell);
	return sudoku_read_plain(text.start + 82, grid->cell) && sudoku_grid_is_full(grid) &&
	       sudoku_read_plain(text.start, grid->cell) && !sudoku_grid_is_full(grid);
}

/* Also copies the cells of the groups to @cell, as far as a grid has room. */
static struct words scan_words(struct sudoku_span text, u8 *cell)
{
	struct words words = {};
	unsigned int group_len = 0;

	for (const u8 *c = text.start; c < text.end;) {
		unsigned int class = sudoku_class[*c], any = 0, all = CLASS_CELL, len = 0;

		if (class & CLASS_GAP) {
			words.classes |= class;
			c++;
			continue;
		}
		do {
			any |= class;
			all &= class;
			if (words.cells + len < SUDOKU_CELLS)
				cell[words.cells + len] = class & CLASS_VALUE;
			len++;
		} while (++c < text.end && !((class = sudoku_class[*c]) & CLASS_GAP));

		words.classes |= any;
		words.count++;
		words.longest = max(words.longest, len);
		if (!all)
			continue;
		if (len == SUDOKU_CELLS && any & CLASS_BLANK) {
			words.puzzles++;
			words.puzzle = c - len;
		}
		words.uneven |= words.groups++ && len != group_len;
		words.cells += len;
		group_len = len;
	}
	return words;
}

/* Counts the fields of a spreadsheet's or a Markdown table's line. Each is a given, or empty. */
static unsigned int read_fields(struct sudoku_line *line, struct sudoku_span text, u8 *cell)
{
	unsigned int count = 0, given = 0;
	bool opened, closed;

	while (text.start < text.end && *text.start == ' ')
		text.start++;
	while (text.start < text.end && text.end[-1] == ' ')
		text.end--;
	opened = span_len(text) > 1 && *text.start == '|';
	closed = opened && text.end[-1] == '|';

	for (const u8 *c = text.start + closed; c < text.end - closed; c++) {
		if (*c == ',' || *c == ';' || *c == '\t' || *c == '|') {
			if (count == SUDOKU_CELLS - 1)
				return 0;
			cell[count++] = given;
			given = 0;
		} else if (sudoku_class[*c] & CLASS_GIVEN && !given) {
			given = *c - '0';
		} else if (*c != ' ' && *c != '"') {
			return 0;
		}
	}
	cell[count++] = given;
	line->unsettled = !closed && (opened || !given);
	return count;
}

/* Returns true if @text is a row, a puzzle or a solution. Then @line has its kind and cells. */
static bool read_cells(struct sudoku_line *line, struct sudoku_span text, struct words *words)
{
	u8 *cell = line->cells.cell;
	unsigned int count = read_fields(line, text, cell);
	bool alone;

	line->fields = count;
	line->kind = SUDOKU_LINE_PUZZLE;
	if (count == SUDOKU_DIGITS || count == SUDOKU_CELLS) {
		*words = (struct words){};
	} else {
		*words = scan_words(text, cell);
		line->unsettled = false;
		count = words->uneven ? 0 : words->cells;
	}
	alone = words->groups == words->count;
	line->packed = words->groups == 1 && words->cells == SUDOKU_DIGITS;

	if (words->puzzles) {
		for (unsigned int i = 0; i < SUDOKU_CELLS; i++)
			cell[i] = sudoku_class[words->puzzle[i]] & CLASS_VALUE;
		return words->puzzles == 1;
	}
	if (count == SUDOKU_CELLS) {
		if (!memchr(cell, 0, count) && (!alone || span_count_byte(text, '"')))
			line->kind = SUDOKU_LINE_SOLUTION;
		return true;
	}
	line->kind = SUDOKU_LINE_ROW;
	/* Only markup may stand around a row, as in <row>530070000</row>. */
	return count == SUDOKU_DIGITS &&
	       (alone || (line->packed && *span_skip(text, CLASS_SPACE).start == '<'));
}

static bool starts_comment(struct sudoku_span text)
{
	return span_starts_with(text, "#") || span_starts_with(text, "%") ||
	       span_starts_with(text, "//");
}

/* "#12 ..." is no comment: it is a numbered line. */
static bool is_comment(struct sudoku_span text)
{
	struct sudoku_span rest;
	size_t digits;

	if (!span_starts_with(text, "#"))
		return starts_comment(text);
	rest = span_skip((struct sudoku_span){ text.start + 1, text.end }, CLASS_DIGIT);
	digits = rest.start - text.start - 1;
	return !digits || digits > 8 || !span_len(rest) ||
	       !(sudoku_class[*rest.start] & CLASS_SPACE || memchr(",;:", *rest.start, 3));
}

/* Cuts off a comment that follows a space, unless it has enough digits to hide a puzzle. */
static struct sudoku_span without_remark(struct sudoku_span text)
{
	for (struct sudoku_span rest = text; span_len(rest);) {
		if (!(sudoku_class[*rest.start++] & CLASS_SPACE) || !starts_comment(rest))
			continue;
		if (span_count(rest, CLASS_DIGIT) < SUDOKU_FEWEST_GIVENS)
			text.end = rest.start - 1;
		break;
	}
	return text;
}

/* The most digits and dots that follow one another. */
static unsigned int longest_number(struct sudoku_span text)
{
	unsigned int longest = 0, len = 0;

	for (const u8 *c = text.start; c < text.end; c++) {
		len = sudoku_class[*c] & (CLASS_DIGIT | CLASS_DOT) ? len + 1 : 0;
		longest = max(longest, len);
	}
	return longest;
}

/* Full-width digits are no cells. They count here, so that a grid of them gets an error. */
static unsigned int count_givens(struct sudoku_span text)
{
	unsigned int givens = span_count(text, CLASS_GIVEN);

	for (const u8 *c = text.start; text.end - c >= 3; c++)
		givens += c[0] == 0xef && c[1] == 0xbc && c[2] >= 0x91 && c[2] <= 0x99;
	return givens;
}

/* Before any digit there are two letters together, of which the first is no blank. */
static bool starts_with_a_word(struct sudoku_span text)
{
	const u8 *c = text.start;

	while (c < text.end && !(sudoku_class[*c] & (CLASS_DIGIT | CLASS_LETTER)))
		c++;
	return text.end - c >= 2 && sudoku_class[c[0]] == CLASS_LETTER &&
	       sudoku_class[c[1]] & CLASS_LETTER;
}

/* A line that has letters, digits or dots, but is no row and no puzzle. */
static enum sudoku_line_kind judge_other(struct sudoku_line *line, struct sudoku_span text,
					 const struct words *words)
{
	unsigned int numerals = span_count(text, CLASS_DIGIT | CLASS_DOT);
	unsigned int visible = span_len(text) - span_count(text, CLASS_SPACE);
	unsigned int cells = span_count(text, CLASS_CELL) + span_count_byte(text, '?');

	line->givens = count_givens(text);
	if (numerals > max(64U, span_count(text, CLASS_LETTER)) ||
	    (numerals >= 20 && line->givens && longest_number(text) == visible))
		return SUDOKU_LINE_DAMAGED;
	/* Some borders have dots for corners. */
	if (!line->givens && !(words->classes & (CLASS_ZERO | CLASS_LETTER)) &&
	    (words->classes & (CLASS_DASH | CLASS_UNDER) || span_count_byte(text, '+') ||
	     span_count_byte(text, '=')))
		return SUDOKU_LINE_RULE;
	if (starts_with_a_word(text))
		return SUDOKU_LINE_TITLE;
	line->width = words->count >= 4 ? words->count : words->count * words->longest;
	/* The reader notices 17 givens in any line. A damaged puzzle may have fewer. */
	if (max(cells, line->fields) > 64 && line->givens >= 5 && line->givens < 17)
		return SUDOKU_LINE_DAMAGED;
	return cells < 5 ? SUDOKU_LINE_TITLE : SUDOKU_LINE_BAD_ROW;
}

static enum sudoku_line_kind judge(struct sudoku_line *line, struct sudoku_span text)
{
	struct sudoku_span visible = span_skip(text, CLASS_SPACE), bare = text;
	struct words words, unused;
	bool found;

	if (is_plain_puzzle(text, &line->cells))
		return SUDOKU_LINE_PUZZLE;
	if (!span_len(text))
		return SUDOKU_LINE_EMPTY;
	if (span_len(visible) && sudoku_class[*visible.start] & CLASS_SPECIAL &&
	    is_comment(visible))
		return SUDOKU_LINE_COMMENT;

	found = read_cells(line, text, &words);
	line->strokes = words.classes & CLASS_STROKE;
	if ((words.classes & CLASS_SPECIAL && span_count_byte(text, '\0')) ||
	    (words.longest > SUDOKU_CELLS && longest_number(text) > SUDOKU_CELLS))
		return SUDOKU_LINE_DAMAGED;
	if (!(words.classes & (CLASS_DIGIT | CLASS_DOT | CLASS_LETTER)) &&
	    (line->strokes || !found) && !(words.classes & CLASS_SPECIAL && count_givens(text))) {
		if (found && span_count(text, CLASS_STROKE) == SUDOKU_DIGITS)
			return SUDOKU_LINE_STROKES;
		return span_len(visible) ? SUDOKU_LINE_RULE : SUDOKU_LINE_EMPTY;
	}
	if (words.classes & CLASS_SPECIAL)
		bare = without_remark(text);
	if (bare.end != text.end)
		found = read_cells(line, bare, &unused) || read_cells(line, text, &unused);
	return found ? line->kind : judge_other(line, text, &words);
}

/* @text has no newline. @settings is what the directives above this line have set. */
void sudoku_judge_line(struct sudoku_line *line, struct sudoku_span text,
		       const struct sudoku_settings *settings)
{
	struct sudoku_span rest;
	const char *error;

	if (span_starts_with(text, "\xef\xbb\xbf"))	/* UTF-8's byte order mark */
		text.start += 3;
	rest = text;
	line->unsettled = false;
	line->givens = 0;
	line->width = 0;
	line->settings = *settings;
	line->has_directives = span_starts_with(span_skip(text, CLASS_SPACE), "@");
	error = line->has_directives ? sudoku_obey(&line->settings, &rest) : NULL;
	line->kind = error ? SUDOKU_LINE_DAMAGED : judge(line, rest);
	if (error) {
		line->settings = *settings;
		line->fault = (struct sudoku_fault){ error };
	} else if (line->kind == SUDOKU_LINE_BAD_ROW || line->kind == SUDOKU_LINE_DAMAGED) {
		line->fault = sudoku_find_fault(rest, text.start, line->fields,
						line->kind == SUDOKU_LINE_BAD_ROW);
	}
}
