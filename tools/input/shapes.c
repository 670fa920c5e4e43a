// SPDX-License-Identifier: GPL-2.0
/*
 * Shapes that the device does not read. One line cannot prove such a shape, so these
 * functions look ahead. They never look at clashes: a wrong reading may have none.
 */
#include <ctype.h>

#include "adapters.h"

struct row_style {
	const char *name;
	bool (*read)(struct sudoku_line *row, span_t text, unsigned int index, int margin);
	int margin;
};

static bool is_row(struct sudoku_line *row, span_t text)
{
	sudoku_judge_line(row, text, &input_settings);
	return row->kind == SUDOKU_LINE_ROW ||
	       (row->kind == SUDOKU_LINE_STROKES && span_count_byte(text, ','));
}

static const u8 *find_any(span_t text, const char *set)
{
	while (span_len(text) && !is_one_of(*text.start, set))
		text.start++;
	return text.start;
}

/* row(5, 3, 0, ...)  or  grid = [[5, 3, 0, ...],  or  "530070000" + */
static bool read_enclosed(struct sudoku_line *row, span_t text, unsigned int index, int margin)
{
	static const char * const marks[] = { "[](){}", "\"':" };
	struct sudoku_line part;

	for (size_t i = 0; i < ARRAY_SIZE(marks); i++) {
		unsigned int rows = 0;

		for (const u8 *start = text.start, *end; start < text.end; start = end + 1) {
			end = find_any((span_t){ start, text.end }, marks[i]);
			if (end - start >= 8 && is_row(&part, (span_t){ start, end }) && !rows++)
				*row = part;
		}
		if (rows)
			return rows == 1;
	}
	return false;
}

/* A 530 070 000  or  Row 1: 530070000  or  1,5,3,,,7,,,,  where a number is that of the row */
static bool read_labelled(struct sudoku_line *row, span_t text, unsigned int index, int margin)
{
	for (int words = 0; words < 2; words++) {
		span_t label = span_take_word(&text, CLASS_GAP);
		bool is_number = span_len(label) && isdigit(*label.start);

		if (!span_len(text) || span_count(label, CLASS_DIGIT) > 1 ||
		    (is_number ? *label.start - '0' - index > 1 :
				 !isalpha(*label.start) && *label.start != '-'))
			return false;
		if (is_row(row, (span_t){ text.start + 1, text.end }))
			return isalnum(*label.start) || row->packed;
	}
	return false;
}

/* ,5,3,,,7,,,,,  has a spreadsheet's empty columns: @margin on the left, and any on the right. */
static bool read_in_margins(struct sudoku_line *row, span_t text, unsigned int index, int margin)
{
	int extra = span_count_byte(text, ',') + span_count_byte(text, ';') +
		    span_count_byte(text, '\t') - (SUDOKU_DIGITS - 1);

	if (extra < max(margin, 1))
		return false;
	for (int i = 0; i < extra; i++) {
		while (text.end[-1] == ' ')
			text.end--;
		if (!is_one_of(i < margin ? *text.start++ : *--text.end, ",;\t"))
			return false;
	}
	return is_row(row, text);
}

/* Spreads the digits of @text over @count cells, by their places in a part that is @width wide. */
static bool place_digits(u8 *cells, int count, span_t text, int first_place, int width)
{
	for (int place = first_place; text.start < text.end; text.start++, place++) {
		int cell = place * count / width;

		if (*text.start == ' ')
			continue;
		if (!(sudoku_class[*text.start] & CLASS_GIVEN) || place < 0 || cell >= count ||
		    cells[cell])
			return false;
		cells[cell] = *text.start - '0';
	}
	return true;
}

/* "53  7    "  or  "| 5 3   |   7   |       |" */
static bool read_spaces(struct sudoku_line *row, span_t text, unsigned int index, int margin)
{
	unsigned int bars = span_count_byte(text, '|');
	int width = span_len(text);
	u8 *cells = memset(row->cells.cell, 0, SUDOKU_DIGITS);
	span_t left = text, middle, right;

	row->kind = SUDOKU_LINE_ROW;
	row->packed = width == 9;
	if (!bars)
		return (width == 9 || width == 17 || width == 18) &&
		       place_digits(cells, 9, text, 0, width);
	if (bars == 4 && *span_skip(text, CLASS_SPACE).start == '|')
		left.start = find_any(text, "|") + 1;
	else if (bars != 2)
		return false;
	left.end = find_any(left, "|");
	middle = (span_t){ left.end + 1, find_any((span_t){ left.end + 1, text.end }, "|") };
	right = (span_t){ middle.end + 1, find_any((span_t){ middle.end + 1, text.end }, "|") };
	width = span_len(middle);
	return width >= 3 && width != 4 &&
	       !span_count((span_t){ right.end, text.end }, CLASS_GIVEN) &&
	       place_digits(cells, 3, left, width - span_len(left), width) &&
	       place_digits(cells + 3, 3, middle, 0, width) &&
	       place_digits(cells + 6, 3, right, 0, width);
}

static const struct row_style styles[] = {
	{ "rows in brackets", read_enclosed },
	{ "rows with labels", read_labelled },
	{ "rows with spaces for blanks", read_spaces },
	{ "columns 1 to 9", read_in_margins, 0 },
	{ "columns 2 to 10", read_in_margins, 1 },
	{ "columns 3 to 11", read_in_margins, 2 },
};

/* Makes a row of @reading, if it is one in @style. With no style, brackets may enclose it. */
bool read_styled_row(const struct row_style *style, struct reading *reading, unsigned int index)
{
	struct sudoku_line row = reading->judged;

	style = style ?: &styles[0];
	if (row.kind == SUDOKU_LINE_COMMENT || row.has_directives || span_len(reading->text) > 1000)
		return false;
	if (!style->read(&row, reading->text, index, style->margin))
		return style == &styles[0] && reading->judged.kind == SUDOKU_LINE_ROW;
	reading->judged.kind = SUDOKU_LINE_ROW;
	reading->judged.cells = row.cells;
	reading->judged.packed = row.packed;
	return true;
}

/* Reads nine rows from @line on. Above nine plain rows, a line that looks like one is a title. */
static bool read_grid(const struct row_style *style, struct source *source, struct line line,
		      u8 *cells)
{
	static struct reading reading;
	bool opens_list = span_count_byte(line.text, '[') > span_count_byte(line.text, ']');
	unsigned int rows = 0, skipped = 0, plain = 0;

	do {
		bool is_plain, fits;

		read_line(&reading, &line);
		is_plain = reading.judged.kind == SUDOKU_LINE_ROW;
		fits = read_styled_row(style, &reading, rows % 9);
		if (rows == 9 && (fits || reading.judged.kind != SUDOKU_LINE_RULE))
			return !is_plain || opens_list;
		if (fits) {
			memcpy(&cells[9 * rows++], &reading.judged.cells, SUDOKU_DIGITS);
			plain += is_plain;
		} else if (!rows || reading.judged.kind < SUDOKU_LINE_STROKES ||
			   reading.judged.kind > SUDOKU_LINE_COMMENT || ++skipped > 20) {
			return false;
		}
	} while ((rows < 9 || (plain && style == &styles[0])) && source_following(source, &line));
	return rows == 9;
}

/* The style in which a grid starts at @line, or NULL. If there are two, @ambiguity names them. */
const struct row_style *find_style(struct source *source, struct line line, char *ambiguity)
{
	static struct reading reading;
	struct sudoku_grid first, other;
	const struct row_style *found = NULL;

	read_line(&reading, &line);
	for (const struct row_style *style = styles; style < styles + ARRAY_SIZE(styles); style++) {
		struct reading tried = reading;

		if (!read_styled_row(style, &tried, 0) ||
		    !read_grid(style, source, line, other.cell) || !sudoku_grid_givens(&other))
			continue;
		if (found && memcmp(&first, &other, sizeof(first)))
			sprintf(ambiguity, "ambiguous: the grid may be in %s or in %s", found->name,
				style->name);
		if (!found)
			first = other;
		found = found ?: style;
	}
	return found;
}

bool is_column_header(const u8 *cells)
{
	return !memcmp(cells, "\0\1\2\3\4\5\6\7\10", 9) ||
	       !memcmp(cells, "\1\2\3\4\5\6\7\10\11", 9);
}

/* Returns how many single cells @text has; or -1 if it has anything else. */
static int read_single_cells(span_t text, u8 *cells)
{
	span_t word;
	int count = 0;

	for (; span_len(word = span_take_word(&text, CLASS_GAP)); count++) {
		if (span_len(word) > 1 || !(sudoku_class[*word.start] & CLASS_CELL) || count == 64)
			return -1;
		cells[count] = sudoku_class[*word.start] & CLASS_VALUE;
	}
	return count;
}

/*
 * Reads grids with one cell on each line, or a list in brackets that goes on over lines.
 * Returns how many grids there are, and moves @line on to the last that it looked at.
 * An empty line is a blank, if no blank is written in another way.
 */
unsigned int read_cell_list(struct source *source, struct line *line, u8 **cells)
{
	static u8 written[LONGEST], by_line[LONGEST];
	unsigned int count = 0, lines = 0, givens = 0, triples = 0;
	static struct reading reading;
	struct line at = *line;
	bool bracketed = false;

	do {
		const u8 *bracket;
		int more;

		read_line(&reading, &at);
		bracket = memrchr(reading.text.start, '[', span_len(reading.text));
		bracketed |= !count && bracket;
		if (!count && bracket)
			reading.text.start = bracket;	/* past any name of the list */
		more = read_single_cells(reading.text, &written[count]);
		if (more < 0 || reading.judged.kind <= SUDOKU_LINE_ROW || (more > 1 && !bracketed))
			break;
		*line = at;
		by_line[lines++] = more ? written[count] : 0;
		triples += more == 3;
		while (more--)
			givens += !!written[count++];
		/* A bracket or an empty line ends a grid, so a long file needs no long look. */
		if (count == SUDOKU_CELLS && givens < count &&
		    span_count(reading.text, CLASS_GAP) >= span_len(reading.text) - bracketed)
			break;
	} while (count < LONGEST - 64 && lines < LONGEST && source_following(source, &at));

	*cells = givens == count && !bracketed ? by_line : written;
	count = *cells == by_line ? lines : count;
	if (count % SUDOKU_CELLS == 1 && **cells == count / SUDOKU_CELLS && !bracketed) {
		++*cells;	/* it was the number of grids */
		count--;
	}
	if (count % SUDOKU_CELLS || givens < SUDOKU_FEWEST_GIVENS || 3 * triples == count)
		return 0;
	return count / SUDOKU_CELLS;
}

/* For a line that is no row: the name of a notation that is not supported, or NULL. */
const char *name_notation(span_t text)
{
	static const char coordinates[] = "coordinates are not supported: write all 81 cells";
	unsigned int words = 0, marks = 0, digits = span_count(text, CLASS_DIGIT);
	span_t rest = text, word;

	while (span_len(word = span_take_word(&rest, CLASS_GAP))) {
		bool rising = span_len(word) > 1 && span_count(word, CLASS_GIVEN) == span_len(word);

		if (span_len(word) == 4 && is_one_of(word.start[0], "rR") &&
		    is_one_of(word.start[2], "cC"))
			return coordinates;
		for (const u8 *c = word.start + 1; c < word.end; c++)
			rising &= c[-1] < c[0];
		words++;
		marks += rising;
	}
	if (((words == 9 || words == SUDOKU_CELLS) && marks) ||
	    span_count(text, CLASS_CELL) == 9 * SUDOKU_CELLS)
		return "pencil marks are not supported: write 0 for a cell that has them";
	return words == 3 && digits == 3 ? coordinates : NULL;
}
