// SPDX-License-Identifier: GPL-2.0
/*
 * Runs to a verdict on the line. A run of 81 cells is a puzzle and a run of
 * nine is a row. For any other line, damage.c decides from the sums made here.
 */
#include "parse.h"

/* The cells that a row's label may have: "12:" or "grid[9][9]". */
#define LABEL_MAX	4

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

static bool is_sound_row(const struct sudoku_line *line)
{
	const struct sudoku_run *run = &line->run;

	if (run->count != SUDOKU_DIGITS || run->first.strays ||
	    sudoku_other_cells(line) > LABEL_MAX)
		return false;
	/* Beside empty fields, a number or a stray may be a damaged cell. */
	if ((run->classes & CLASS_EMPTY) && !line->name &&
	    (sudoku_other_cells(line) || line->strays > line->letters))
		return false;
	/* Not "--------- Monday ---------". */
	return !sudoku_is_ruled(run->classes) || !line->name || line->bracket;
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
		sudoku_judge_damage(line, from);
}
