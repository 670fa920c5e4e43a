// SPDX-License-Identifier: GPL-2.0
/*
 * Telling a damaged puzzle or row from a title, and finding the cause. A title
 * may be skipped but a puzzle never, so a line that is mostly cells is damaged.
 */
#include "parse.h"

/* Nine fields, or 81, of which some hold several digits. */
static bool has_pencil_marks(const struct sudoku_line *line, unsigned int fields)
{
	if (!line->wide || line->words == 1 || line->strays ||
	    (line->words != fields && line->fields != fields))
		return false;
	/* Nine wide words with blanks in them are rows. */
	return fields == SUDOKU_CELLS || line->cells < MANY_CELLS || !line->run.last_blank;
}

/* Finds the likeliest reason why the line does not hold @want cells. */
static struct sudoku_fault find_fault(const struct sudoku_line *line, unsigned int want)
{
	struct sudoku_fault fault = sudoku_run_fault(&line->run, !sudoku_other_cells(line));
	unsigned int size = line->cells + line->strays;

	/* The cells of a larger grid are numbers up to 16 or 25, or letters. */
	if (!line->name && (line->words == 16 || line->words == 25 || line->words == 16 * 16))
		return (struct sudoku_fault){ SUDOKU_CAUSE_COUNT, line->words, 0 };
	if (line->rounded)
		return (struct sudoku_fault){ SUDOKU_CAUSE_ROUNDED, size, line->rounded };
	if (has_pencil_marks(line, want))
		return (struct sudoku_fault){ SUDOKU_CAUSE_PENCIL, want, line->wide };
	if (fault.cause == SUDOKU_CAUSE_STRAY)
		return fault;
	if (!line->run.count || (line->name && !line->bracket && line->fields == want))
		return (struct sudoku_fault){ SUDOKU_CAUSE_STRAY, size, line->stray ?: line->name };
	if (line->stray && (size == want || (line->split && line->run.words > 1)))
		return (struct sudoku_fault){ SUDOKU_CAUSE_STRAY, size, line->stray };
	if (line->split && line->run.count < want - 1 &&
	    (line->cells == want || (line->run.words > 1 && !line->name)))
		return (struct sudoku_fault){ SUDOKU_CAUSE_UNEVEN, line->cells, line->split };
	return fault;
}

/* Beside a name: three rows' worth of cells in one word, which no date or id has. */
static bool is_cut_short(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	return line->name && run->first.cells >= 3 * SUDOKU_DIGITS && !run->first.strays &&
	       run->last_blank && (run->classes & CLASS_GIVEN);
}

static bool is_damaged_puzzle(const struct sudoku_line *line)
{
	if (has_pencil_marks(line, SUDOKU_DIGITS))
		return false;
	return line->rounded || sudoku_run_is_near(&line->run) || is_cut_short(line) ||
	       (line->cells >= MANY_CELLS && 3 * line->letters <= line->cells);
}

/* Nine characters, in one word or in nine. */
static bool has_shape_of_row(const struct sudoku_line *line)
{
	return line->cells + line->strays == SUDOKU_DIGITS &&
	       (line->words == 1 || line->words == 3 || line->words == SUDOKU_DIGITS);
}

static bool is_damaged_row(const struct sudoku_line *line)
{
	/* A stray among the fields of a row, or between its bars. */
	if (!line->letters && line->strays && line->fields >= 3 && line->strays <= line->words)
		return true;
	/* Empty fields alone may be a blank row with margins. */
	if (sudoku_is_ruled(line->run.classes))
		return line->run.count > SUDOKU_DIGITS && line->run.count <= SUDOKU_ROW_MAX &&
		       line->run.classes == CLASS_EMPTY && !line->name;

	/* Whatever else it has: most of a row's single cells, or just its fields. */
	if (line->run.words >= ROW_MIN - 1)
		return true;
	if (line->cells >= ROW_MIN && (!line->wide || (line->bracket && line->words > ROW_MIN)))
		return true;
	if (line->fields == SUDOKU_DIGITS && line->cells > 1 && !line->wide)
		return true;

	/* Otherwise a name makes it a title, and so do many letters. */
	if (line->name || !line->cells)
		return false;
	if (!line->letters)
		return line->cells > 3 || line->fields >= SUDOKU_DIGITS || has_shape_of_row(line);
	if (line->words == SUDOKU_DIGITS && has_shape_of_row(line))
		return line->cells > 1;
	return line->cells >= ROW_MIN && 3 * line->letters <= line->cells;
}

/* Could a damaged row as well be a number that heads a grid: "1000", "12/50"? */
static bool is_numbering(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	if (line->words > 4 || line->fields > 2 || (run->classes & CLASS_BLANK & ~CLASS_ZERO))
		return false;
	if (line->letters)
		return line->cells + line->strays > 10;
	return line->cells + line->strays <= (run->cell[0] ? ROW_MIN : 4);
}

static unsigned int count_fields(const struct sudoku_scan *scan)
{
	unsigned int pos, fields = 1;

	for (pos = scan->pos; pos < scan->len; pos++)
		fields += sudoku_class[scan->text[pos]] == CLASS_FIELD;
	return fields;
}

/* Sets the kind and the fault of a line that has neither a puzzle nor a sound row. */
void sudoku_judge_damage(struct sudoku_line *line, const struct sudoku_scan *scan)
{
	unsigned int count;

	line->fields = count_fields(scan);
	line->fault = find_fault(line, SUDOKU_DIGITS);
	count = line->fault.count;
	if (is_damaged_puzzle(line)) {
		line->kind = LINE_DAMAGED;
	} else if (is_damaged_row(line)) {
		/* Outside a grid, more than two rows' worth is a puzzle cut short. */
		line->kind = count > 2 * SUDOKU_DIGITS && count != 25 ? LINE_DAMAGED : LINE_ROW;
		line->row_in_grid = true;
		line->doubtful |= is_numbering(line);
	} else if (line->letters || (line->cells && !sudoku_is_ruled(line->run.classes) &&
				     line->run.words)) {
		line->kind = LINE_TITLE;
		line->row_in_grid = !line->letters || has_shape_of_row(line);
	} else {
		line->kind = LINE_RULE;
	}
	if (line->kind == LINE_DAMAGED)
		line->fault = find_fault(line, SUDOKU_CELLS);
}
