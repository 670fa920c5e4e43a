// SPDX-License-Identifier: GPL-2.0
/*
 * People write the cells of a puzzle evenly: packed, in threes, in nines or one
 * by one. So the words that belong together are those of equal size, and an id
 * before them or a rating after them is a group of its own:
 *
 *	17   530070000 600195000 098000060 ... 000080079   7.2
 *	--   -------------------------------------------   ---
 *
 * Blanks that are written as nothing become cells here too: empty fields, and
 * spaces between bars.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "group.h"

/* Is it a row, a puzzle, or a puzzle and its solution? */
static bool is_whole(unsigned int cells)
{
	return cells == SUDOKU_DIGITS || cells == SUDOKU_CELLS || cells == 2 * SUDOKU_CELLS;
}

static bool forms_agree(const struct sudoku_group *group, const struct sudoku_word *word)
{
	if (word->form == FORM_ANY || group->first.form == FORM_ANY)
		return true;
	/* The "9." in "7 8 9." is a digit and a full stop. */
	if (word->form == FORM_DECIMAL && word->end - word->start == 2 &&
	    is_whole(group->count + 1))
		return true;
	return (word->form == FORM_DECIMAL) == (group->first.form == FORM_DECIMAL);
}

bool sudoku_group_takes(const struct sudoku_group *group, const struct sudoku_word *word)
{
	const struct sudoku_gap *gap = &word->gap;

	if (word->size != group->first.size || word->size > SUDOKU_CELLS / 2 ||
	    (gap->classes & CLASS_BREAK) || !forms_agree(group, word))
		return false;
	/* Brackets stand between rows, and colons between boxes. */
	if (gap->classes & CLASS_BRACKET)
		return group->count % SUDOKU_DIGITS == 0 && group->count != SUDOKU_CELLS &&
		       gap->closed <= (group->closed ?: 1 + (group->count == SUDOKU_DIGITS));
	if (gap->classes & CLASS_COLON)
		return group->count % 3 == 0;
	/* Another separator sets off a rating, even if the puzzle lacks a cell. */
	return (group->count != SUDOKU_CELLS && group->count != SUDOKU_CELLS - 1) ||
	       gap->separator == group->last.gap.separator;
}

/* In "7 | 5 3 0" and "7,5 3 0", the third word shows that the first is a label. */
bool sudoku_group_has_label(const struct sudoku_group *group, const struct sudoku_word *word)
{
	return group->words == 2 && group->count == 2 &&
	       word->gap.separator != group->last.gap.separator;
}

static void add_cell(struct sudoku_group *group, u8 value)
{
	if (group->count < sizeof(group->cell))
		group->cell[group->count] = value;
	group->count++;
	if (!value)
		group->last_blank = group->count;
}

void sudoku_group_add(struct sudoku_group *group, const struct sudoku_word *word,
		      const struct sudoku_chars *text)
{
	u8 separator = word->gap.separator;

	if (!group->words) {
		group->first = *word;
	} else {
		group->shared |= !separator ||
				 (group->words > 1 && separator != group->last.gap.separator);
		group->closed = group->closed ?: word->gap.closed;
		group->sparse |= word->gap.separators > 1;
	}
	group->last = *word;
	group->words++;
	group->givens += word->givens;
	group->classes |= word->classes;

	if (word->size == 1) {
		if (word->classes == CLASS_LONE && !group->lone)
			group->lone = word->start + 1;
		add_cell(group, word->value);
		return;
	}
	for (unsigned int pos = word->start; pos < word->end; pos++) {
		unsigned int class = sudoku_class[text->at[pos]];

		if (class == CLASS_LONE && !group->lone)
			group->lone = pos + 1;
		if (class & CLASS_CELL)
			add_cell(group, class == CLASS_GIVEN ? text->at[pos] - '0' : 0);
	}
}

/* A group and the padding around it, seen as fields. */
struct fields {
	unsigned int from, to;
	u8 separator;
	bool cut_left, cut_right;	/* the outermost field is a border's or another word's */
	bool thick;			/* "||" is one border, with no field in it */
	unsigned int left, right;	/* the empty fields on each side of the words */
	unsigned int total;
};

static bool separates(const struct fields *f, const struct sudoku_chars *text, unsigned int pos)
{
	return text->at[pos] == f->separator &&
	       !(f->thick && pos > f->from && text->at[pos - 1] == f->separator);
}

static void count_fields(struct fields *f, const struct sudoku_group *group,
			 const struct sudoku_chars *text)
{
	unsigned int left = 0, inner = 0, right = 0;

	for (unsigned int pos = f->from; pos < f->to; pos++) {
		if (!separates(f, text, pos))
			continue;
		left += pos < group->first.start;
		inner += pos >= group->first.start && pos < group->last.end;
		right += pos >= group->last.end;
	}
	if (!group->words && right) {
		left++;
		right--;
	}
	f->left = left - (left && f->cut_left);
	f->right = right - (right && f->cut_right);
	f->total = f->left + inner + 1 + f->right;
}

static bool find_fields(struct fields *f, const struct sudoku_group *group,
			const struct sudoku_chars *text)
{
	*f = (struct fields){ .from = group->first.start, .to = group->last.end };
	while (f->from && (sudoku_class[text->at[f->from - 1]] & CLASS_PADDING))
		f->from--;
	while (f->to < text->len && (sudoku_class[text->at[f->to]] & CLASS_PADDING))
		f->to++;
	f->cut_left = f->from && !(sudoku_class[text->at[f->from - 1]] & CLASS_GAP);
	f->cut_right = f->to < text->len && !(sudoku_class[text->at[f->to]] & CLASS_GAP);

	/* Tabs may be mere indentation. */
	for (unsigned int pos = f->from; pos < f->to; pos++)
		if (sudoku_class[text->at[pos]] == CLASS_FIELD &&
		    (!f->separator || f->separator == '\t'))
			f->separator = text->at[pos];
	if (!f->separator)
		return false;
	count_fields(f, group, text);

	/* The outer bars are borders, unless the count says that they are not. */
	if (f->separator != '|' || (is_whole(f->total) && !f->cut_left && !f->cut_right))
		return true;
	f->cut_left = true;
	f->cut_right = true;
	count_fields(f, group, text);
	f->thick = f->total > SUDOKU_DIGITS && !is_whole(f->total) && !is_whole(group->count);
	if (f->thick)
		count_fields(f, group, text);
	return true;
}

/* Are the empty fields blanks, or only a trailing comma, indentation or a border? */
static bool are_blanks(const struct fields *f, const struct sudoku_group *group)
{
	if (f->total <= max_t(unsigned int, group->count, 3))
		return false;
	if (f->total - f->left - f->right == group->count)
		return !is_whole(group->count) && !(group->classes & CLASS_BLANK);
	return is_whole(f->total) || !is_whole(group->count) ||
	       (f->separator != '\t' && f->separator != '|');
}

/* A field's cell is its first digit, whatever the spelling. */
static void read_fields(struct sudoku_group *group, const struct fields *f,
			const struct sudoku_chars *text)
{
	u8 digit = 0;

	group->count = 0;
	group->last_blank = 0;
	while (group->count < f->left)
		add_cell(group, 0);
	for (unsigned int pos = group->first.start; pos < group->last.end; pos++) {
		if (separates(f, text, pos)) {
			add_cell(group, digit & 0xf);
			digit = 0;
		} else if (!digit && (sudoku_class[text->at[pos]] & CLASS_DIGIT)) {
			digit = text->at[pos];
		}
	}
	add_cell(group, digit & 0xf);
	while (group->count < f->total)
		add_cell(group, 0);
	group->classes |= CLASS_EMPTY;
	/* A digit may still come in the last field, or the first turn out to be a border. */
	group->unsettled |= (f->right && f->to == text->len && !f->cut_right) ||
			    (f->left && group->count > SUDOKU_DIGITS && f->separator == '|' &&
			     !f->cut_left);
}

/* The group has all its words. */
void sudoku_group_finish(struct sudoku_group *group, const struct sudoku_chars *text)
{
	struct fields f;

	if (group->first.size != 1 || group->count > 2 * SUDOKU_CELLS)
		return;
	/* "[7]" before a whole row or puzzle is its number. */
	if (group->first.form == FORM_BRACKETED && group->last.form != FORM_BRACKETED &&
	    (group->count == SUDOKU_DIGITS + 1 || group->count == SUDOKU_CELLS + 1)) {
		memmove(group->cell, group->cell + 1, --group->count);
		return;
	}
	/* A star may be the start of **5**. */
	group->unsettled = group->last.classes == CLASS_STAR && group->last.end == text->len;
	if (!group->shared && (group->sparse || !is_whole(group->count)) &&
	    find_fields(&f, group, text) && are_blanks(&f, group))
		read_fields(group, &f, text);
}

/* Is it 81 cells, or 81 separated cells with their solution after them? */
bool sudoku_group_is_puzzle(const struct sudoku_group *group)
{
	unsigned int classes = group->classes;

	if (sudoku_blanks_disagree(classes))
		return false;
	if (group->count == 2 * SUDOKU_CELLS)
		return group->words > 1 && group->last_blank <= SUDOKU_CELLS;
	if (group->count != SUDOKU_CELLS)
		return false;
	if (!sudoku_is_ruled(classes) || group->first.size == 1)
		return true;
	return group->words == 1 && (classes == CLASS_UNDER || classes == CLASS_STAR);
}

/* Reads a row such as "| 5 3   |   7   |       |", with each digit where a cell would be. */
static bool read_boxes(struct sudoku_group *group, const struct sudoku_chars *text, int from)
{
	int bar[4], bars = 0, origin, stride, pitch;

	for (int pos = from; pos < (int)text->len; pos++) {
		if ((text->at[pos] == '|' || text->at[pos] == '!') && bars < (int)ARRAY_SIZE(bar))
			bar[bars++] = pos;
		else if (text->at[pos] != ' ' && sudoku_class[text->at[pos]] != CLASS_GIVEN)
			return false;
	}
	stride = bars == 2 || bars == 4 ? bar[1] - bar[0] : 0;
	if (stride < 4 || stride > 10 || stride == 5 || stride == 9 ||
	    (bars == 4 && (bar[2] - bar[1] != stride || bar[3] - bar[2] != stride)))
		return false;

	/* A box is "123", "1 2 3" with a space at neither, either or both ends, or " 1  2  3 ". */
	pitch = DIV_ROUND_UP(stride, 4);
	origin = bar[0] + 1 + (stride >= 8) - (bars == 2 ? stride : 0);
	for (int pos = from; pos < (int)text->len; pos++) {
		int x = pos - origin;

		if (sudoku_class[text->at[pos]] != CLASS_GIVEN)
			continue;
		if (x < 0 || x >= 3 * stride || x % stride / pitch > 2 ||
		    (x % stride % pitch && stride != 7))
			return false;
		group->cell[x / stride * 3 + x % stride / pitch] = text->at[pos] - '0';
		group->classes |= CLASS_GIVEN;
	}
	group->count = SUDOKU_DIGITS;
	group->classes |= CLASS_EMPTY | CLASS_SPACE;
	group->unsettled = bars == 2 && !group->cell[SUDOKU_DIGITS - 1];
	return origin >= from;
}

/**
 * sudoku_group_of_blanks() - read a whole line as a row whose blanks are not written
 * @group: the result
 * @text: the line
 * @from: where its directives end
 *
 * Return: whether it has spaces between bars, or nothing but empty fields.
 */
bool sudoku_group_of_blanks(struct sudoku_group *group, const struct sudoku_chars *text,
			    unsigned int from)
{
	const struct sudoku_group none = {
		.first = { .start = from, .size = 1 }, .last.end = from,
	};
	struct fields f;

	*group = none;
	if (read_boxes(group, text, from))
		return true;
	*group = none;
	if (!find_fields(&f, group, text) || f.to < text->len)
		return false;
	group->count = f.total;
	group->classes = CLASS_EMPTY;
	group->unsettled = f.separator != '|' || !f.cut_right;
	return true;
}
