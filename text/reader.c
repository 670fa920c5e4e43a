// SPDX-License-Identifier: GPL-2.0
/*
 * Judged lines to puzzles.
 *
 * Theory of operation
 *
 * Rows that follow one another are a run. If a run has lost a row, then each
 * nine rows after the loss are a grid that nobody wrote. Only the number of rows
 * can show that, and only at the end. So the caller solves each grid at its ninth
 * row, but stages the answer: it keeps the answer where no reader can see it.
 *
 *	rows 1 to 9	solve, and stage
 *	rows 10 to 18	solve, and stage
 *	a title		18 is a multiple of nine: publish both answers
 *			(with 17 or 19 rows: drop them, and give one "invalid:")
 *
 * Storing an answer can fail, so each step has two halves. sudoku_reader_peek()
 * says what the step finds, and changes nothing. The caller stores the answer, and
 * then calls sudoku_reader_advance(). After a failure there is nothing to undo.
 *
 * A line can take several steps, as when a puzzle ends the run above it. Only
 * its last step can need a search.
 */
#include <linux/kernel.h>

#include "reader.h"

#define OTHER_SIDES	(BIT(4) | BIT(6) | BIT(12) | BIT(16) | BIT(25))
#define ALL_PATTERNS	0xf	/* of separator_places() */

/* Some kinds of line depend on their place: "---------" is a row only among such blanks. */
static enum sudoku_line_kind kind_in(const struct sudoku_run *run, const struct sudoku_line *line)
{
	if (line->kind == SUDOKU_LINE_STROKES)
		return run->rows % 9 && !(line->strokes & ~run->strokes) ? SUDOKU_LINE_ROW :
									   SUDOKU_LINE_RULE;
	/* A bad row keeps its place in a run. Above one it is a title, such as a date. */
	if (line->kind == SUDOKU_LINE_BAD_ROW)
		return run->rows ? SUDOKU_LINE_ROW : SUDOKU_LINE_TITLE;
	return line->kind == SUDOKU_LINE_EMPTY ? SUDOKU_LINE_RULE : line->kind;
}

static bool continues(const struct sudoku_run *run, enum sudoku_line_kind kind)
{
	unsigned int row = run->rows % 9;

	if (kind == SUDOKU_LINE_RULE)
		return row == 3 || row == 6 || run->rows == 1 || run->double_spaced ||
		       (run->ruled && !row);
	return kind == SUDOKU_LINE_ROW || (kind == SUDOKU_LINE_COMMENT && row);
}

/*
 * Nine grids with ",,,,,,,," or "123456789" between them can add up to a multiple
 * of nine rows. There are four such patterns: before or after each grid, and with
 * one line between grids or two. A true row in a separator's place disproves one.
 */
static u8 separator_places(unsigned long row)
{
	return (row % 10 == 0) | (row % 10 == 9) << 1 | (row % 11 == 0) << 2 | (row % 11 == 9) << 3;
}

static bool could_be_separator(const u8 *row)
{
	return span_count_byte((struct sudoku_span){ row, row + 9 }, 0) >= 8 ||
	       !memcmp(row, "\1\2\3\4\5\6\7\10\11", SUDOKU_DIGITS);
}

static __printf(4, 5) void refuse(struct sudoku_item *item, u64 line, bool readable,
				  const char *fmt, ...)
{
	va_list args;

	item->kind = SUDOKU_ITEM_INVALID;
	item->line = line;
	item->readable = readable;
	va_start(args, fmt);
	vscnprintf(item->reason, sizeof(item->reason), fmt, args);
	va_end(args);
}

static void peek_run_end(const struct sudoku_run *run, struct sudoku_item *item)
{
	u64 first = run->first_line, last = run->last_line;

	if (run->rows % 9)
		refuse(item, first, true, "%lu row%s up to line %llu, a puzzle has 9", run->rows,
		       run->rows == 1 ? "" : "s", last);
	else if (run->rows >= 9 * 9 && run->disproved != ALL_PATTERNS)
		refuse(item, first, true, "the grids up to line %llu have extra rows between them",
		       last);
	else if (run->dropped)
		refuse(item, first, true, "the grids up to line %llu reach %s", last,
		       SUDOKU_THE_LIMIT);
}

static void peek_skipped(const struct sudoku_reader *reader, struct sudoku_item *item)
{
	const struct sudoku_titles *titles = &reader->titles;

	if (titles->side)
		refuse(item, titles->first_line, false, "a %ux%u grid, only 9x9 is supported",
		       titles->side, titles->side);
	else if (titles->givens >= SUDOKU_FEWEST_GIVENS)
		refuse(item, titles->first_line, true,
		       "%u digits, but not as 81 cells or nine rows of nine", titles->givens);
	else
		refuse(item, reader->first_line, false,
		       "no puzzle found, expected 81 cells or nine rows of nine");
}

/* A full grid that solves the last puzzle is its stored solution. A @bare one needs a title. */
static bool is_stored(const struct sudoku_grid *grid, const struct sudoku_last *last, bool bare)
{
	return last->exists && (!bare || last->titled) && sudoku_grid_is_full(grid) &&
	       sudoku_grid_solves(grid, &last->puzzle) && !sudoku_grid_is_full(&last->puzzle);
}

/* A grid gets its one answer at its first bad row, or else at its ninth row. */
static void peek_row(const struct sudoku_run *run, const struct sudoku_line *line,
		     struct sudoku_item *item)
{
	struct sudoku_grid *grid = &item->query.puzzle;
	unsigned int row = run->rows % 9;
	char cause[SUDOKU_REASON_MAX];

	if (run->dropped || (row && run->bad))
		return;
	if (line->kind == SUDOKU_LINE_BAD_ROW) {
		scnprintf(cause, sizeof(cause), line->fault.reason, line->fault.number);
		refuse(item, row ? run->grid_line : line->number, line->fault.readable,
		       "row %u (line %llu): %s", row + 1, line->number, cause);
	}
	if (line->kind == SUDOKU_LINE_BAD_ROW || row < 8)
		return;
	*grid = run->grid;
	memcpy(&grid->cell[8 * 9], line->cells.cell, SUDOKU_DIGITS);
	item->kind = is_stored(grid, &run->last, run->last.asked) ? SUDOKU_ITEM_STORED :
								    SUDOKU_ITEM_PUZZLE;
	item->line = run->grid_line;
	item->layout = run->spaced || !line->packed ? SUDOKU_LAYOUT_SPACED : SUDOKU_LAYOUT_ROWS;
}

static void peek_whole_grid(const struct sudoku_last *last, const struct sudoku_line *line,
			    struct sudoku_item *item)
{
	bool bare = line->kind == SUDOKU_LINE_PUZZLE;

	item->query.puzzle = line->cells;
	item->line = line->number;
	item->layout = SUDOKU_LAYOUT_LINE;
	if (is_stored(&line->cells, last, bare))
		item->kind = SUDOKU_ITEM_STORED;
	else if (bare)
		item->kind = SUDOKU_ITEM_PUZZLE;
	else
		refuse(item, line->number, true, "%s", SUDOKU_ORPHAN.reason);
}

static enum sudoku_step next_step(const struct sudoku_reader *reader,
				  const struct sudoku_line *line)
{
	enum sudoku_line_kind kind = kind_in(&reader->run, line);
	bool skipped = kind == SUDOKU_LINE_RULE || kind == SUDOKU_LINE_COMMENT ||
		       kind == SUDOKU_LINE_TITLE;

	if (reader->run.rows && (line->has_directives || !continues(&reader->run, kind)))
		return SUDOKU_STEP_END_RUN;
	/* Titles with a puzzle's worth of digits may be a puzzle, so they get an answer. */
	if (reader->titles.givens >= SUDOKU_FEWEST_GIVENS && (!skipped || line->settings.end))
		return SUDOKU_STEP_END_TITLES;
	if (line->settings.end && reader->first_line)
		return SUDOKU_STEP_END_TEXT;
	return kind == SUDOKU_LINE_ROW ? SUDOKU_STEP_ROW : SUDOKU_STEP_LINE;
}

/* Sets @item to the next step that @line leads to. */
void sudoku_reader_peek(const struct sudoku_reader *reader, const struct sudoku_line *line,
			struct sudoku_item *item)
{
	item->step = next_step(reader, line);
	item->kind = SUDOKU_ITEM_NONE;
	switch (item->step) {
	case SUDOKU_STEP_END_RUN:
		peek_run_end(&reader->run, item);
		break;
	case SUDOKU_STEP_END_TITLES:
	case SUDOKU_STEP_END_TEXT:
		if (item->step == SUDOKU_STEP_END_TITLES || !reader->answered)
			peek_skipped(reader, item);
		break;
	case SUDOKU_STEP_ROW:
		peek_row(&reader->run, line, item);
		break;
	case SUDOKU_STEP_LINE:
		if (line->kind == SUDOKU_LINE_PUZZLE || line->kind == SUDOKU_LINE_SOLUTION)
			peek_whole_grid(&reader->last, line, item);
		else if (line->kind == SUDOKU_LINE_DAMAGED)
			refuse(item, line->number, line->fault.readable, line->fault.reason,
			       line->fault.number);
		break;
	}
	sudoku_apply_settings(item, &line->settings);
}

static void add_row(struct sudoku_reader *reader, const struct sudoku_line *line,
		    const struct sudoku_item *item)
{
	struct sudoku_run *run = &reader->run;
	unsigned int row = run->rows % 9;
	u8 open_patterns = separator_places(run->rows) & ~run->disproved;

	if (!run->rows) {
		run->first_line = line->number;
		run->last = reader->last;
	}
	if (!row) {
		run->grid_line = line->number;
		run->spaced = false;
		run->bad = false;
	}
	if (line->kind != SUDOKU_LINE_BAD_ROW) {
		memcpy(&run->grid.cell[row * 9], line->cells.cell, SUDOKU_DIGITS);
		run->spaced |= !line->packed;
		if (open_patterns && !could_be_separator(line->cells.cell))
			run->disproved |= open_patterns;
	}
	run->bad |= line->kind == SUDOKU_LINE_BAD_ROW;
	run->strokes |= line->strokes;
	run->last_line = line->number;
	run->rows++;
	if (item->kind == SUDOKU_ITEM_PUZZLE || item->kind == SUDOKU_ITEM_STORED)
		run->last = (struct sudoku_last){ run->grid, .exists = true };
}

static void add_title(struct sudoku_titles *titles, const struct sudoku_line *line)
{
	if (!titles->givens)
		titles->first_line = line->number;
	titles->givens = min(titles->givens + line->givens, (unsigned int)INT_MAX);
	titles->height = line->width == titles->width ? titles->height + 1 : 1;
	titles->width = line->width;
	if (titles->height == line->width && line->width < 32 && BIT(line->width) & OTHER_SIDES)
		titles->side = line->width;
}

static void take_line(struct sudoku_reader *reader, const struct sudoku_line *line,
		      const struct sudoku_item *item)
{
	enum sudoku_line_kind kind = kind_in(&reader->run, line);
	struct sudoku_run *run = &reader->run;

	reader->settings = line->settings;
	reader->settings.end = false;
	if (!reader->first_line && line->kind != SUDOKU_LINE_EMPTY && kind != SUDOKU_LINE_COMMENT)
		reader->first_line = line->number;

	if (kind == SUDOKU_LINE_RULE) {
		run->ruled = run->rows;
		run->double_spaced |= run->rows == 1;
	} else if (kind == SUDOKU_LINE_COMMENT || kind == SUDOKU_LINE_TITLE) {
		reader->last.titled |= !run->rows;
		add_title(&reader->titles, line);
	} else {
		reader->titles = (struct sudoku_titles){};
		if (kind == SUDOKU_LINE_ROW)
			add_row(reader, line, item);
		else if (kind != SUDOKU_LINE_DAMAGED)
			reader->last = (struct sudoku_last){ line->cells, .exists = true };
	}
}

/* Takes the step that sudoku_reader_peek() found. Returns true if that finishes @line. */
bool sudoku_reader_advance(struct sudoku_reader *reader, const struct sudoku_line *line,
			   const struct sudoku_item *item)
{
	reader->answered |= item->kind != SUDOKU_ITEM_NONE;
	switch (item->step) {
	case SUDOKU_STEP_END_RUN:
		if (item->kind != SUDOKU_ITEM_INVALID)
			reader->last = reader->run.last;
		memset(&reader->run, 0, sizeof(reader->run));
		return false;
	case SUDOKU_STEP_END_TITLES:
		reader->titles = (struct sudoku_titles){};
		return false;
	case SUDOKU_STEP_END_TEXT:
		*reader = (struct sudoku_reader){ .settings = reader->settings };
		return false;
	default:
		take_line(reader, line, item);
		return true;
	}
}
