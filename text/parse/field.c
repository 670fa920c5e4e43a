// SPDX-License-Identifier: GPL-2.0
/* Blanks that are written as nothing: empty fields, and spaces between bars. */
#include "parse.h"

/**
 * struct fields - a stretch of a line, seen as fields
 * @scan: the stretch
 * @separator: what parts the fields
 * @cut_left: the first field belongs to a word before the stretch
 * @cut_right: the last field belongs to a word after it
 * @thick: "||" is a thick border, with no field in it
 */
struct fields {
	struct sudoku_scan scan;
	u8 separator;
	bool cut_left;
	bool cut_right;
	bool thick;
};

static bool is_padding(u8 c)
{
	return sudoku_class[c] & (CLASS_SPACE | CLASS_FIELD);
}

/* The stretch is the run and the padding around it. Tabs may be mere indentation. */
static void find_fields(struct fields *f, const struct sudoku_scan *scan,
			const struct sudoku_run *run)
{
	unsigned int from = run->first.start, to = run->end, pos;
	const u8 *text = scan->text;

	while (from && is_padding(text[from - 1]))
		from--;
	while (to < scan->len && is_padding(text[to]))
		to++;
	*f = (struct fields){
		.scan = { .text = text, .pos = from, .len = to },
		.cut_left = from && !(sudoku_class[text[from - 1]] & CLASS_GAP),
		.cut_right = to < scan->len && !(sudoku_class[text[to]] & CLASS_GAP),
	};
	for (pos = from; pos < to; pos++)
		if (sudoku_class[text[pos]] == CLASS_FIELD &&
		    (!f->separator || f->separator == '\t'))
			f->separator = text[pos];
}

/* Returns the separators from @from to @to. */
static unsigned int count_separators(const struct fields *f, unsigned int from,
				     unsigned int to)
{
	const u8 *text = f->scan.text;
	unsigned int pos, count = 0;

	for (pos = from; pos < to; pos++)
		if (text[pos] == f->separator)
			count += !(f->thick && pos > from && text[pos - 1] == f->separator);
	return count;
}

/**
 * struct census - how many fields there are
 * @inner: empty ones between words
 * @total: all of them; 0 if two words share a field
 */
struct census {
	unsigned int inner;
	unsigned int total;
};

/* Counts the fields and, if @run is not NULL, adds them to it as cells. */
static struct census walk(const struct fields *f, struct sudoku_run *run)
{
	unsigned int from = f->scan.pos, words = 0, count, empty;
	struct sudoku_scan scan = f->scan;
	struct census census = {};
	struct sudoku_word word;
	bool more;

	do {
		more = sudoku_next_word(&scan, &word);
		count = count_separators(f, from, more ? word.start : scan.len);
		if (more && words && !count)
			return (struct census){};

		/* n separators bound n + 1 fields, less those that words fill. */
		empty = count + 1;
		empty -= min_t(unsigned int, empty,
			       (words || f->cut_left) + (more || f->cut_right));
		if (words && more)
			census.inner += empty;
		census.total += empty + more;

		while (run && empty--)
			sudoku_run_add(run, 0);
		if (run && more)
			sudoku_run_add(run, word.value);
		words++;
		from = scan.pos;
	} while (more);
	return census;
}

/* Bars at both ends of the stretch are borders, unless the count says not. */
static struct census drop_borders(struct fields *f, const struct sudoku_run *run)
{
	struct census census = walk(f, NULL);

	if (f->separator != '|' || (sudoku_is_whole(census.total) && !f->cut_left && !f->cut_right))
		return census;
	f->cut_left = true;
	f->cut_right = true;
	census = walk(f, NULL);
	if (sudoku_is_whole(census.total) || sudoku_is_whole(run->count) ||
	    census.total < SUDOKU_DIGITS)
		return census;
	f->thick = true;
	return walk(f, NULL);
}

/* Are the empty fields blanks, or only a trailing comma, indentation or a border? */
static bool are_blanks(const struct fields *f, const struct sudoku_run *run,
		       const struct census *census)
{
	bool decorative = f->separator == '\t' || f->separator == '|';

	if (census->total <= max_t(unsigned int, run->count, 3))
		return false;
	if (!census->inner)
		return !sudoku_is_whole(run->count) && !(run->classes & CLASS_BLANK);
	return sudoku_is_whole(census->total) || !decorative || !sudoku_is_whole(run->count);
}

/**
 * sudoku_read_fields() - add the empty fields in and around a run as blanks
 * @scan: the line
 * @run: a run of single cells, or one of no words on a line that has none
 */
void sudoku_read_fields(const struct sudoku_scan *scan, struct sudoku_run *run)
{
	struct census census;
	struct fields f;

	find_fields(&f, scan, run);
	if (!f.separator)
		return;
	census = drop_borders(&f, run);
	if (!are_blanks(&f, run, &census))
		return;
	run->count = 0;
	run->classes |= CLASS_EMPTY;
	walk(&f, run);
}

/* Finds the two inner bars of a line that has only givens, spaces and 2 or 4 bars. */
static bool find_boxes(const struct sudoku_scan *scan, int *origin, int *stride)
{
	unsigned int pos, bars = 0;
	int bar[4];

	for (pos = scan->pos; pos < scan->len; pos++) {
		if (scan->text[pos] == '|' && bars < ARRAY_SIZE(bar))
			bar[bars++] = pos;
		else if (scan->text[pos] != ' ' && sudoku_class[scan->text[pos]] != CLASS_GIVEN)
			return false;
	}
	if (bars != 2 && bars != 4)
		return false;
	*stride = bar[1] - bar[0];
	*origin = bars == 2 ? bar[0] - *stride + 1 : bar[0] + 1;
	return bars == 2 || (bar[2] - bar[1] == *stride && bar[3] - bar[2] == *stride);
}

/**
 * sudoku_read_boxes() - read a row such as "| 5 3   |   7   |       |"
 * @scan: the line
 * @run: the result
 *
 * Return: whether it is one, with every digit just where a cell would be.
 */
bool sudoku_read_boxes(const struct sudoku_scan *scan, struct sudoku_run *run)
{
	u8 cell[SUDOKU_DIGITS] = {};
	int origin, stride, pitch, pos, x;

	if (!find_boxes(scan, &origin, &stride) || stride < 4 || stride > 10 ||
	    stride == 5 || stride == 9)
		return false;

	/* A box is "123", "1 2 3" with a space at neither, either or both ends, or " 1  2  3 ". */
	pitch = DIV_ROUND_UP(stride, 4);
	origin += stride >= 8;
	if (origin < (int)scan->pos)
		return false;

	for (pos = scan->pos; pos < (int)scan->len; pos++) {
		if (sudoku_class[scan->text[pos]] != CLASS_GIVEN)
			continue;
		x = pos - origin;
		if (x < 0 || x >= 3 * stride || x % stride / pitch > 2 ||
		    (x % stride % pitch && stride != 7))
			return false;
		cell[x / stride * 3 + x % stride / pitch] = scan->text[pos] - '0';
		run->classes |= CLASS_GIVEN;
	}
	memcpy(run->cell, cell, sizeof(cell));
	run->count = SUDOKU_DIGITS;
	if (memchr(cell, 0, sizeof(cell)))
		run->classes |= CLASS_EMPTY | CLASS_SPACE;
	run->first.cells = 1;
	return true;
}
