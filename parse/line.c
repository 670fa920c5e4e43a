// SPDX-License-Identifier: GPL-2.0
/*
 * Runs to a verdict on the line. A run of 81 cells is a puzzle and a run of
 * nine is a row. The rest of this file tells a damaged one from a title: a
 * title may be skipped, but a puzzle must never be.
 */
#include "parse.h"

/* The cells that a row's label may have: "12:" or "grid[9][9]". */
#define LABEL_MAX	4
/* With this many cells among few letters, a line is meant as a row. */
#define ROW_MIN		7

static bool is_word(const struct sudoku_scan *scan, const struct sudoku_word *word,
		    const char *name)
{
	size_t len = strlen(name);

	return word->start + len == word->end &&
	       !strncasecmp((const char *)scan->text + word->start, name, len);
}

static enum sudoku_topic topic_of(const struct sudoku_scan *scan, const struct sudoku_word *word)
{
	static const char *const sections[] = { "State", "PencilMarks", "Colours" };
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(sections); i++)
		if (scan->bracket == '[' && is_word(scan, word, sections[i]))
			return TOPIC_NOTES;
	return is_word(scan, word, "solution") ? TOPIC_SOLUTION : TOPIC_NONE;
}

/* A word of letters, a date or a hash. */
static bool is_name(const struct sudoku_run *run)
{
	if (run->first.letters < 2)
		return false;
	if (!(run->classes & CLASS_DIGIT))
		return true;
	return run->count + run->first.letters > 10 && !(run->classes & CLASS_DOT) &&
	       !sudoku_run_is_near(run);
}

/* Is it the "4.3E" of a number such as 4.3E+78, as a spreadsheet shows a puzzle? */
static bool is_rounded(const struct sudoku_scan *scan, const struct sudoku_run *run)
{
	const u8 *c = scan->text + run->end;

	return run->count && run->first.stray == run->end && run->end + 3U <= scan->len &&
	       (c[-1] == 'E' || c[-1] == 'e') && c[0] == '+' && c[1] >= '5' && c[1] <= '8' &&
	       (sudoku_class[c[2]] & CLASS_DIGIT);
}

/* How strongly a run claims to be what its line is about. */
static unsigned int weight(const struct sudoku_run *run)
{
	if (!sudoku_is_ruled(run->classes) || sudoku_run_is_near(run))
		return run->count;
	if (run->first.strays)
		return 0;
	if (run->count == SUDOKU_DIGITS)
		return LABEL_MAX + 1;
	return run->classes == CLASS_EMPTY && run->count > SUDOKU_DIGITS &&
	       run->count <= SUDOKU_ROW_MAX ? LABEL_MAX + 1 : 0;
}

static void tally_name(struct sudoku_line *line, const struct sudoku_scan *scan,
		       const struct sudoku_word *word)
{
	line->name = line->name ?: word->start + 1;
	line->letters += word->end - word->start;
	line->strays += word->end - word->start;
	line->topic = topic_of(scan, word);
}

static void tally(struct sudoku_line *line, const struct sudoku_scan *scan,
		  const struct sudoku_run *run)
{
	const struct sudoku_word *first = &run->first;

	line->words += run->words;
	if (is_name(run)) {
		tally_name(line, scan, first);
		return;
	}
	if (weight(run) > weight(&line->run) ||
	    (!line->run.words && (first->cells == 1 || !sudoku_is_ruled(run->classes))))
		line->run = *run;
	if (is_rounded(scan, run))
		line->rounded = line->rounded ?: first->start + 1;
	if (first->strays)
		line->stray = line->stray ?: first->stray;
	line->letters += first->letters;
	line->strays += first->strays;

	if (sudoku_is_ruled(run->classes) && first->cells > 1) {
		line->words -= run->words;
		return;
	}
	if (first->cells > 1)
		line->wide = line->wide ?: first->start + 1;
	if (line->cells && run->count)
		line->split = line->split ?: first->start + 1;
	line->cells += run->count;
}

/* Sums the line up. Returns true as soon as it meets a puzzle. */
static noinline_for_stack bool survey(struct sudoku_line *line, const struct sudoku_scan *from)
{
	struct sudoku_scan scan = *from;
	bool commented = false;
	struct sudoku_run run;

	while (sudoku_next_run(&scan, &run)) {
		if (sudoku_run_is_puzzle(&run))
			return true;
		/* Before any row, a marker is only text: "Puzzle #1". */
		if (run.first.comment && max(line->cells, line->run.count) >= ROW_MIN)
			commented = true;
		if (!commented) {
			tally(line, &scan, &run);
			line->bracket = scan.bracket;
		}
	}
	if (!commented)
		line->bracket = scan.bracket;
	return false;
}

/* A row whose blanks are spaces between bars, or one of empty fields alone. */
static noinline_for_stack void read_unwritten(struct sudoku_line *line,
					      const struct sudoku_scan *scan)
{
	struct sudoku_run run = { .first.start = scan->pos, .end = scan->pos };

	if (!sudoku_read_boxes(scan, &run)) {
		if (line->words || line->run.words)
			return;
		run.classes = 0;
		run.first.cells = 1;
		sudoku_read_fields(scan, &run);
		if (!weight(&run))
			return;
	}
	line->run = run;
	line->cells = 0;
}

static unsigned int other_cells(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	if (sudoku_is_ruled(run->classes) && run->first.cells > 1)
		return line->cells;
	return line->cells - min(line->cells, run->count);
}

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
	struct sudoku_fault fault = sudoku_run_fault(&line->run, !other_cells(line));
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

static bool is_sound_row(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	if (run->count != SUDOKU_DIGITS || run->first.strays || other_cells(line) > LABEL_MAX)
		return false;
	/* Beside empty fields, a number or a stray may be a damaged cell. */
	if ((run->classes & CLASS_EMPTY) && !line->name &&
	    (other_cells(line) || line->strays > line->letters))
		return false;
	/* Not "--------- Monday ---------". */
	return !sudoku_is_ruled(run->classes) || !line->name || line->bracket;
}

static bool is_damaged_puzzle(const struct sudoku_line *line)
{
	if (has_pencil_marks(line, SUDOKU_DIGITS))
		return false;
	return line->rounded || sudoku_run_is_near(&line->run) ||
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
	if (sudoku_is_ruled(line->run.classes))
		return line->run.count > SUDOKU_DIGITS && weight(&line->run) && !line->name;
	if (line->run.words >= ROW_MIN - 1)
		return true;
	if (line->cells >= ROW_MIN && (!line->wide || (line->bracket && line->words > ROW_MIN)))
		return true;
	if (line->fields == SUDOKU_DIGITS && line->cells > 1 && !line->wide)
		return true;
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

static void judge_damage(struct sudoku_line *line, const struct sudoku_scan *scan)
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

static bool is_white(const struct sudoku_scan *scan)
{
	unsigned int pos;

	for (pos = scan->pos; pos < scan->len; pos++)
		if (scan->text[pos] != ' ' && scan->text[pos] != '\t')
			return false;
	return true;
}

/**
 * sudoku_judge_line() - find out what a line is
 * @from: the line, from where its directives end
 * @line: the result
 */
void sudoku_judge_line(const struct sudoku_scan *from, struct sudoku_line *line)
{
	memset(line, 0, sizeof(*line));
	if (sudoku_is_comment(from)) {
		line->kind = LINE_COMMENT;
		return;
	}
	if (survey(line, from)) {
		line->kind = LINE_PUZZLE;
		return;
	}
	if (!is_sound_row(line))
		read_unwritten(line, from);

	/* A name may be a label, or the line a title: "Puzzle 123456789". */
	line->doubtful = line->name && !line->bracket;
	if (is_sound_row(line))
		line->kind = LINE_ROW;
	else if (!line->run.count && is_white(from))
		line->kind = LINE_BLANK;
	else
		judge_damage(line, from);
}
