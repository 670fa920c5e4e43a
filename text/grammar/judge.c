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

#define LABEL_MAX	4	/* the cells in a row's label, such as "grid[9][9]" */
#define ROW_MIN		7	/* the cells of a damaged row */
#define BOXES_MAX	200	/* the characters of a row with spaces for blanks */

static bool is_sound_row(const struct sudoku_line *line)
{
	const struct sudoku_group *best = &line->best;
	unsigned int others = line->cells - min(line->cells, best->count);

	if (best->count != SUDOKU_DIGITS || others > LABEL_MAX || sudoku_blanks_disagree(best->classes))
		return false;
	/* Beside empty fields, a number or a stray may be a damaged cell. */
	if ((best->classes & CLASS_EMPTY) &&
	    (line->names ? line->widest.names > 1 :
			   others || line->strays > line->letters || line->stray_between))
		return false;
	/* Not "--------- Monday ---------". */
	return !sudoku_is_ruled(best->classes) || !line->names || line->bracket;
}

static noinline_for_stack void read_unwritten_blanks(struct sudoku_line *line,
						     const struct sudoku_chars *text)
{
	struct sudoku_group group;

	if (line->letters || !line->fields || text->len > BOXES_MAX ||
	    !sudoku_group_of_blanks(&group, text, line->directives_end) ||
	    group.count < SUDOKU_DIGITS || group.count > SUDOKU_ROW_MAX)
		return;
	line->best = group;
	line->cells = group.count;
	line->widest = (struct sudoku_stretch){ .size = group.count };
}

static unsigned int weigh_sound_row(const struct sudoku_line *line, const struct sudoku_row *row)
{
	if (line->depth > 0 && !sudoku_is_ruled(row->classes))
		return ROW_SURE;
	if (sudoku_is_ruled(row->classes) || (row->counts_up && (row->named || row->width < SUDOKU_DIGITS)))
		return ROW_DECOR;
	return row->named ? ROW_LIKELY : ROW_SURE;
}

/* As "1000", "12/50" and "9x9" do, which may head a grid. */
static bool is_numbering(const struct sudoku_line *line)
{
	const struct sudoku_stretch *widest = &line->widest;

	if (line->cells + line->strays <= 3)
		return line->fields < SUDOKU_DIGITS - 1;
	return line->words <= 4 && line->fields <= 1 && !line->strays && !(widest->classes & CLASS_BLANK & ~CLASS_ZERO) &&
	       line->cells <= (widest->first.value ? ROW_MIN : 4);
}

/* Returns 0 if it is no row, but a title or a rule. */
static unsigned int weigh_bad_row(const struct sudoku_line *line, struct sudoku_row *row)
{
	const struct sudoku_stretch *widest = &line->widest;

	/* "Row 3:" and some givens. */
	if (line->keyed && line->names <= 1 && widest->classes == CLASS_GIVEN && !widest->strays &&
	    widest->size < SUDOKU_DIGITS)
		return ROW_LIKELY;
	if (!line->letters && !line->names) {
		if (!line->cells)
			return line->strays >= ROW_MIN && line->words >= ROW_MIN ? ROW_SURE : 0;
		if (!is_numbering(line))
			return ROW_SURE;
		return row->cause == CAUSE_LOST_SPACES ? ROW_LIKELY : ROW_UNLIKELY;
	}
	/* A name in the place of a cell is no label. */
	if ((row->cause == CAUSE_STRAY && widest->words > 1 && line->names <= widest->names + 1 &&
	     (widest->size == SUDOKU_DIGITS || (widest->words >= ROW_MIN &&
						 (widest->strays > 1 || line->names == widest->names)))) ||
	    (line->fields == SUDOKU_DIGITS - 1 && line->words <= SUDOKU_DIGITS && line->cells > 1)) {
		row->named = false;
		return line->names ? ROW_LIKELY : ROW_SURE;
	}
	if (!line->names && line->fields > 1 && line->cells && line->words <= SUDOKU_ROW_MAX)
		return line->letters > 1 ? ROW_LIKELY : ROW_SURE;
	if (widest->size < ROW_MIN - (widest->words >= ROW_MIN - 1) || widest->size > SUDOKU_ROW_MAX ||
	    (widest->strays == widest->size && widest->words < ROW_MIN))
		return 0;
	if (!line->names && widest->size <= SUDOKU_DIGITS + 1)
		return 3 * widest->strays <= widest->size || widest->words > 1 ? ROW_SURE : ROW_LIKELY;
	return line->depth > 0 && widest->words >= ROW_MIN ? ROW_SURE : ROW_UNLIKELY;
}

static struct sudoku_fault find_fault(const struct sudoku_line *line, unsigned int want)
{
	const struct sudoku_stretch *widest = &line->widest;
	struct sudoku_fault fault = sudoku_stretch_fault(widest, want, line->cells <= widest->size);

	/* The empty fields between two groups belong to neither, so count them here. */
	if ((fault.cause == CAUSE_CELLS || fault.cause == CAUSE_UNEVEN) && widest->wide &&
	    line->fields + 1U == want)
		return (struct sudoku_fault){ CAUSE_PENCIL, .count = want, .column = widest->wide };
	if (fault.cause == CAUSE_CELLS && !line->names && !line->last.kind &&
	    line->cells > widest->size + SUDOKU_DIGITS)
		return (struct sudoku_fault){ CAUSE_UNEVEN, .count = line->cells, .column = line->split };
	return fault;
}

static bool is_damaged_puzzle(const struct sudoku_line *line, const struct sudoku_row *row)
{
	bool is_larger_row = row->count == line->words && (row->count == 16 || row->count == 25);

	if (!line->names && (row->cause == CAUSE_PENCIL ||
			     (is_larger_row && line->cells <= 2 * line->words)))
		return false;
	if (!line->last.kind && line->words == SUDOKU_DIGITS && line->fields >= SUDOKU_DIGITS - 1 &&
	    line->cells < SUDOKU_CELLS - SUDOKU_DIGITS)
		return false;
	return line->last.kind || (line->cells > 2 * SUDOKU_DIGITS && !line->letters && !line->names) ||
	       (line->cells > SUDOKU_CELLS / 2 && 3 * line->letters <= line->cells);
}

static void judge_damage(const struct sudoku_line *line, struct sudoku_verdict *verdict)
{
	const struct sudoku_stretch *widest = &line->widest;
	struct sudoku_fault fault = find_fault(line, SUDOKU_DIGITS);
	struct sudoku_row *row = &verdict->row;

	row->cause = fault.cause;
	row->count = fault.count;
	row->column = fault.column;
	row->classes |= widest->classes & CLASS_CELL;

	if (is_damaged_puzzle(line, row)) {
		verdict->kind = LINE_DAMAGED;
		verdict->row_in_grid = !line->last.kind && line->cells <= SUDOKU_CELLS / 2;
		verdict->fault = find_fault(line, SUDOKU_CELLS);
		return;
	}
	row->weight = weigh_bad_row(line, row);
	if (row->weight)
		verdict->kind = LINE_ROW;
	else
		verdict->kind = line->letters || line->names ? LINE_TITLE : LINE_RULE;
	verdict->row_in_grid = line->words == 1 && widest->first.size == SUDOKU_DIGITS;
	row->named &= !verdict->row_in_grid;
	verdict->is_count = line->words == 1 && !line->strays && !line->names && widest->first.value &&
			    !(widest->classes & ~CLASS_DIGIT) && widest->size == widest->first.size &&
			    widest->size > 1 && widest->size < SUDOKU_DIGITS;
}

/* sudoku_line_take() has found nothing on @line. */
void sudoku_judge_line(struct sudoku_line *line, const struct sudoku_chars *text,
		       struct sudoku_verdict *verdict)
{
	const struct sudoku_group *best = &line->best;
	struct sudoku_row *row = &verdict->row;

	*verdict = (struct sudoku_verdict){ .kind = line->is_comment ? LINE_RULE : LINE_BLANK };
	if (line->is_comment)
		return;
	if (!is_sound_row(line))
		read_unwritten_blanks(line, text);
	if (!line->has_text && !best->count)
		return;

	row->count = best->count;
	row->lone = best->lone;
	row->classes = best->classes;
	row->width = min_t(unsigned int, best->first.size, SUDOKU_CELLS);
	row->words = line->words;
	row->fields = line->fields;
	row->named = line->names;
	row->labelled = line->words > best->words || line->keyed;
	memcpy(row->cell, best->cell, min_t(size_t, best->count, SUDOKU_ROW_MAX));
	if (!is_sound_row(line) || line->last.kind) {
		judge_damage(line, verdict);
		return;
	}
	verdict->kind = LINE_ROW;
	row->counts_up = sudoku_counts_up(best->cell);
	row->weight = weigh_sound_row(line, row);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_judge_line);
