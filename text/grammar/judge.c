// SPDX-License-Identifier: GPL-2.0
/*
 * A group of nine cells is a row. Any other line is a title, a damaged row or a
 * damaged puzzle. A title may be skipped but a puzzle never, so a line that
 * could be either becomes a row of little weight, and its neighbours decide.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "compat/kernel.h"
#include "judge.h"

#define ROW		SUDOKU_DIGITS
#define LABEL_MAX	4	/* the cells in a row's label, such as "grid[9][9]" */
#define BOXES_MAX	200	/* the characters of a row with spaces for blanks */

static bool has_letters(const struct sudoku_line *line)
{
	return line->letters || line->names;
}

static bool is_sound_row(const struct sudoku_line *line)
{
	const struct sudoku_group *best = &line->best;
	unsigned int others = line->cells - min(line->cells, best->count);

	if (best->count != ROW || others > LABEL_MAX || sudoku_blanks_disagree(best->classes))
		return false;
	/* Not "--------- Monday ---------". */
	if (sudoku_is_ruled(best->classes) && line->names && !line->bracket)
		return false;
	if (!(best->classes & CLASS_EMPTY))
		return true;
	/* Beside empty fields, what looks like a label may be a damaged cell, or "Puzzle 2". */
	if (line->names)
		return line->widest.names < 2 &&
		       (best->words > 1 || line->keyed || best->first.gap.classes != CLASS_SPACE);
	return !others && line->strays == line->letters && !line->stray_between;
}

static noinline_for_stack void read_unwritten_blanks(struct sudoku_line *line,
						     const struct sudoku_chars *text)
{
	struct sudoku_group group;

	if (line->letters || !line->fields || text->len > BOXES_MAX ||
	    !sudoku_group_of_blanks(&group, text, line->directives_end) ||
	    group.count < ROW || group.count > SUDOKU_ROW_MAX)
		return;
	line->best = group;
	line->cells = group.count;
	line->widest = (struct sudoku_stretch){ .size = group.count };
}

static unsigned int weigh_sound_row(const struct sudoku_line *line, const struct sudoku_row *row)
{
	if (sudoku_is_ruled(row->classes))
		return ROW_DECOR;
	if (line->depth > 0)
		return ROW_SURE;
	if (row->counts_up && (row->named || row->width < ROW))
		return ROW_DECOR;
	return row->named ? ROW_LIKELY : ROW_SURE;
}

/* As "1000", "12/50" and "- 12 -" do, which may head a grid. */
static bool is_numbering(const struct sudoku_line *line)
{
	const struct sudoku_stretch *widest = &line->widest;

	if (line->cells + line->strays <= 3 + (line->words <= 3 && !line->fields))
		return line->fields < ROW - 1;
	return line->words <= (widest->classes & CLASS_ZERO ? 4 : 2) && line->fields <= 1 &&
	       !(widest->classes & ~CLASS_DIGIT) &&
	       line->cells + line->strays <= (widest->first.value ? SUDOKU_ROW_MIN : 4);
}

/* Do its letters stand in the places of cells, so that they are no label or title? */
static bool has_letters_for_cells(const struct sudoku_line *line, const struct sudoku_row *row)
{
	const struct sudoku_stretch *widest = &line->widest;

	if (line->words > SUDOKU_ROW_MAX)
		return false;
	/* Letters between bars or commas, or a name in one of nine fields. */
	if (!line->names && line->fields > 1 && line->cells)
		return true;
	if (line->fields == ROW - 1 && line->words <= ROW && line->words > line->names + 1)
		return true;
	/* The same stray among cells. If it comes more than once, there may be a label too. */
	if (row->cause != CAUSE_STRAY || line->names - widest->names > min(widest->strays - 1, 1))
		return false;
	return widest->words >= SUDOKU_ROW_MIN ||
	       (widest->size == ROW && widest->strays < ROW && (widest->words > 1 || !line->names));
}

/* Returns 0 if it is no row, but a title or a rule. */
static unsigned int weigh_bad_row(const struct sudoku_line *line, struct sudoku_row *row)
{
	const struct sudoku_stretch *widest = &line->widest;
	bool only_givens = widest->classes == CLASS_GIVEN && !widest->strays && widest->size < ROW;

	if (!line->cells && !line->strays && !line->names)
		return 0;
	/* Spaces may be its blanks, also after "Row 3:". */
	if (only_givens && line->keyed && line->names <= 1)
		return ROW_LIKELY;
	if (only_givens && row->cause == CAUSE_LOST_SPACES && !has_letters(line))
		return ROW_LIKELY;
	if (!has_letters(line) && line->cells && !is_numbering(line))
		return ROW_SURE;
	if (!has_letters(line) && line->cells) {
		row->count = line->cells;
		return ROW_UNLIKELY;
	}
	if (has_letters_for_cells(line, row)) {
		row->named = false;
		return line->letters > 1 ? ROW_LIKELY : ROW_SURE;
	}
	if (widest->size < SUDOKU_ROW_MIN || widest->size > SUDOKU_ROW_MAX ||
	    widest->strays == widest->size)
		return 0;
	/* Most of a row, after "grid = [[" or with a letter too many. */
	if (line->names ? line->depth > 0 && widest->words >= SUDOKU_ROW_MIN :
			  line->letters == 1 && widest->size <= ROW + 1)
		return ROW_SURE;
	return ROW_UNLIKELY;
}

static struct sudoku_fault find_fault(const struct sudoku_line *line, unsigned int want)
{
	const struct sudoku_stretch *widest = &line->widest;
	struct sudoku_fault fault = sudoku_stretch_fault(widest, want, line->cells <= widest->size);

	if (fault.cause != CAUSE_CELLS && fault.cause != CAUSE_UNEVEN)
		return fault;
	/* The empty fields between two groups belong to neither, so count them here. */
	if (widest->wide && line->fields + 1U == want)
		return (struct sudoku_fault){ CAUSE_PENCIL, .column = widest->wide };
	if (!line->names && !line->last.kind && line->cells > widest->size + ROW)
		return (struct sudoku_fault){ CAUSE_UNEVEN, .column = line->split };
	return fault;
}

static bool is_damaged_puzzle(const struct sudoku_line *line, const struct sudoku_row *row)
{
	bool is_larger_row = (line->words == 16 || line->words == 25) &&
			     row->count == line->words && line->cells <= 2 * line->words;

	if (!line->names && (row->cause == CAUSE_PENCIL || is_larger_row))
		return false;
	if (line->last.kind)
		return true;
	if (line->words == ROW && line->fields >= ROW - 1 && line->cells < SUDOKU_CELLS - ROW)
		return false;
	if (has_letters(line))
		return line->cells > SUDOKU_CELLS / 2 && line->cells >= 3 * line->letters;
	return line->cells > 2 * ROW;
}

/* As in "c1,c2,c3" and "[,1] [,2] [,3]", all its digits are 1 to 9 in order. */
static bool numbers_columns(const struct sudoku_chars *text)
{
	u8 next = '1';

	for (unsigned int pos = 0; pos < text->len && pos < BOXES_MAX; pos++)
		if ((sudoku_class[text->at[pos]] & CLASS_DIGIT) && text->at[pos] != next++)
			return false;
	return next == '9' + 1 && text->len <= BOXES_MAX;
}

/* A number of two to eight digits, alone. */
static bool is_count(const struct sudoku_line *line)
{
	const struct sudoku_group *best = &line->best;

	return line->words == 1 && best->first.value && !(best->classes & ~CLASS_DIGIT) &&
	       best->first.size > 1 && best->first.size < ROW;
}

static void judge_damage(const struct sudoku_line *line, const struct sudoku_chars *text,
			 struct sudoku_verdict *verdict)
{
	struct sudoku_fault fault = find_fault(line, ROW);
	struct sudoku_row *row = &verdict->row;

	row->cause = fault.cause;
	row->count = fault.count;
	row->column = fault.column;
	row->classes |= line->widest.classes & CLASS_CELL;

	if (line->words >= ROW && numbers_columns(text) && !(row->classes & CLASS_DOT)) {
		verdict->kind = LINE_TITLE;
		return;
	}
	if (is_damaged_puzzle(line, row)) {
		verdict->kind = LINE_DAMAGED;
		verdict->row_in_grid = !line->last.kind && line->cells <= SUDOKU_CELLS / 2;
		verdict->fault = find_fault(line, SUDOKU_CELLS);
		return;
	}
	row->weight = weigh_bad_row(line, row);
	verdict->kind = row->weight ? LINE_ROW : has_letters(line) ? LINE_TITLE : LINE_RULE;
	verdict->is_count = is_count(line);
	verdict->row_in_grid = line->words == 1 && line->widest.first.size == ROW &&
			       line->label < LABEL_SOLUTION;
	row->named &= !verdict->row_in_grid;
}

/* sudoku_line_take() has found nothing on @line. */
void sudoku_judge_line(struct sudoku_line *line, const struct sudoku_chars *text,
		       struct sudoku_verdict *verdict)
{
	const struct sudoku_group *best = &line->best;
	struct sudoku_row *row = &verdict->row;

	*verdict = (struct sudoku_verdict){ .kind = line->is_comment ? LINE_RULE : LINE_BLANK };
	if (line->is_comment || (!line->has_text && !line->fields))
		return;
	if (!is_sound_row(line))
		read_unwritten_blanks(line, text);
	if (!line->has_text && !best->count)
		return;

	*row = (struct sudoku_row){
		.line = line->number, .refused = line->refused,
		.count = best->count, .lone = best->lone, .classes = best->classes,
		.width = min_t(unsigned int, best->first.size, SUDOKU_CELLS),
		.words = line->words, .fields = line->fields,
		.named = line->names, .labelled = line->words > best->words || line->keyed,
	};
	/* "A" and "Row 1:" say nothing of the grid. */
	if (line->label > LABEL_WORDS || (line->letters > 1 && !line->keyed))
		row->label = line->label;
	memcpy(row->cell, best->cell, min_t(size_t, best->count, SUDOKU_ROW_MAX));
	if (!is_sound_row(line) || line->last.kind) {
		judge_damage(line, text, verdict);
		return;
	}
	verdict->kind = LINE_ROW;
	row->counts_up = sudoku_counts_up(best->cell);
	row->weight = weigh_sound_row(line, row);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_judge_line);
