// SPDX-License-Identifier: GPL-2.0
/*
 * A line may hold several puzzles, and their solutions before or after them.
 * So each find waits for the next one, or for the end of the line:
 *
 *	the last find	the next			what counts
 *	full		another full grid		both
 *	any		full, or a scrap		the last
 *	full		damaged, or solved by it	the next
 *	a scrap		a puzzle			the next
 *	otherwise					both
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "compat/kernel.h"
#include "line.h"

static bool is_passed_over(const struct sudoku_find *last, const struct sudoku_find *next)
{
	if (last->kind == FIND_FULL && next->kind == FIND_FULL)
		return !memcmp(&last->found.grid, &next->found.grid, SUDOKU_CELLS);
	return last->kind && (next->kind == FIND_FULL || next->kind == FIND_SCRAP);
}

static bool is_replaced(const struct sudoku_find *last, const struct sudoku_find *next)
{
	if (last->kind == FIND_FULL && next->kind == FIND_PUZZLE)
		return sudoku_grid_solves(&last->found.grid, &next->found.grid);
	return (last->kind == FIND_FULL && next->kind == FIND_DAMAGED) ||
	       (last->kind == FIND_SCRAP && next->kind == FIND_PUZZLE);
}

static void add_find(struct sudoku_line *line, struct sudoku_find *next, unsigned int start)
{
	struct sudoku_find *last = &line->last;
	bool replaced = is_replaced(last, next);

	if (is_passed_over(last, next))
		return;
	if (last->kind && !last->told && !replaced)
		line->sure = *last;
	/* If a pause has had the solution answered, that was this puzzle's answer. */
	next->told = last->told && replaced && next->kind == FIND_PUZZLE && start;
	next->quote = line->quote;
	next->found.line = line->number;
	*last = *next;
}

static noinline_for_stack void find_puzzle(struct sudoku_line *line)
{
	const struct sudoku_group *group = &line->group;
	struct sudoku_find find = { .end = group->last.end, .unsettled = group->unsettled };

	find.kind = memchr(group->cell, 0, SUDOKU_CELLS) ? FIND_PUZZLE : FIND_FULL;
	memcpy(find.found.grid.cell, group->cell, SUDOKU_CELLS);
	add_find(line, &find, group->first.start);
}

static noinline_for_stack void find_damage(struct sudoku_line *line)
{
	const struct sudoku_stretch *stretch = &line->stretch;
	struct sudoku_find find = { .end = stretch->end, .found.bad = true };

	find.kind = sudoku_stretch_has_blanks(stretch) ? FIND_DAMAGED : FIND_SCRAP;
	find.found.fault = sudoku_stretch_fault(stretch, SUDOKU_CELLS, false);
	if (find.found.fault.column)
		find.found.fault.column += line->offset;
	add_find(line, &find, stretch->first.start);
}

/* How strongly a group claims to be what its line is about. Strokes may be a rule. */
static unsigned int claim(const struct sudoku_group *group)
{
	if (!sudoku_is_ruled(group->classes))
		return group->count;
	return group->count == SUDOKU_DIGITS ? SUDOKU_DIGITS / 2 + 1 : group->first.size == 1;
}

static void count_group(struct sudoku_line *line, const struct sudoku_group *group)
{
	if (group->first.size == 1 || group->classes == CLASS_GIVEN)
		line->loose += group->givens * (group->first.size == 1 || !line->letters);
	if (claim(group) > claim(&line->best))
		line->best = *group;
	if (group->first.size > 1 && sudoku_is_ruled(group->classes))
		return;
	if (line->cells && !line->split)
		line->split = group->first.start + 1;
	line->words += group->words;
	line->cells += group->count;
}

/* Is it a number before a colon, with no cells before it? @gap is the one after it. */
static bool is_key(const struct sudoku_line *line, const struct sudoku_group *group,
		   const struct sudoku_gap *gap)
{
	return group->words == 1 && (gap->classes & CLASS_COLON) && !line->keyed && !line->cells &&
	       group->count != SUDOKU_DIGITS && group->count < 2 * SUDOKU_DIGITS;
}

static void end_group(struct sudoku_line *line, const struct sudoku_gap *gap,
		      const struct sudoku_chars *text)
{
	struct sudoku_group *group = &line->group;

	if (!group->words)
		return;
	sudoku_group_finish(group, text);
	if (sudoku_group_is_puzzle(group)) {
		find_puzzle(line);
		line->stretch = (struct sudoku_stretch){};
	} else if (is_key(line, group, gap)) {
		line->keyed = true;
		line->stretch = (struct sudoku_stretch){};
	} else {
		sudoku_stretch_add_group(&line->stretch, group);
		if (!line->in_comment)
			count_group(line, group);
	}
	memset(group, 0, offsetof(struct sudoku_group, cell));
}

static void end_stretch(struct sudoku_line *line)
{
	struct sudoku_stretch *stretch = &line->stretch;

	if (sudoku_stretch_is_puzzle(stretch))
		find_damage(line);
	if (stretch->size > line->widest.size && !line->in_comment)
		line->widest = *stretch;
	*stretch = (struct sudoku_stretch){};
}

/* The few cells before an opening bracket are a key or a size: "int grid[9][9] = {". */
static bool ends_declaration(const struct sudoku_line *line, const struct sudoku_gap *gap)
{
	if (!sudoku_is_opening(gap->bracket) || line->cells >= SUDOKU_ROW_MIN)
		return false;
	/* But not those before "], [", nor the first cells of "[5][3][o]". */
	return line->names ||
	       (!gap->closed && (line->ended || line->best.first.form != FORM_BRACKETED));
}

static void add_gap(struct sudoku_line *line, const struct sudoku_gap *gap)
{
	if (line->in_comment)
		return;
	if (ends_declaration(line, gap)) {
		line->names += line->strays > 0;
		line->words = line->names;
		line->cells = 0;
		line->strays = 0;
		line->best = (struct sudoku_group){};
		line->widest = (struct sudoku_stretch){};
	}
	line->fields += gap->separators;
	line->stray_between |= line->stray_in_field && gap->separators;
	line->depth += gap->opened - gap->closed;
	line->bracket = gap->bracket ?: line->bracket;
}

static void add_text(struct sudoku_line *line, const struct sudoku_word *word,
		     const struct sudoku_chars *text)
{
	/* Further into a sentence, a keyword announces nothing: "Puzzle 2 has one answer". */
	if (word->letters && !line->last.kind && (line->is_comment || !line->in_comment) &&
	    line->label_words++ < 2)
		line->label = max(line->label, sudoku_label_of(word, text));
	if (line->in_comment)
		return;
	line->words++;
	line->letters += word->letters;
	if (word->is_name) {
		line->names++;
	} else {
		line->strays += word->strays;
		line->stray_in_field |= line->fields;
		line->cells += word->size - word->strays;
	}
}

/* Moves the group's second word to a group of its own. */
static noinline_for_stack void split_label(struct sudoku_line *line,
					   const struct sudoku_chars *text)
{
	struct sudoku_word first = line->group.first, second = line->group.last;

	memset(&line->group, 0, sizeof(line->group));
	sudoku_group_add(&line->group, &first, text);
	line->group.shared = true;
	end_group(line, &second.gap, text);
	sudoku_group_add(&line->group, &second, text);
}

static void add_word(struct sudoku_line *line, const struct sudoku_word *word,
		     const struct sudoku_chars *text)
{
	bool is_cells = !word->strays && word->form < FORM_DATE;

	if (!is_cells || !sudoku_group_takes(&line->group, word) ||
	    sudoku_closes_puzzle(&word->gap, line->stretch.size + line->group.count))
		end_group(line, &word->gap, text);
	else if (sudoku_group_has_label(&line->group, word))
		split_label(line, text);
	if (!line->group.words && line->stretch.words &&
	    !sudoku_stretch_takes(&line->stretch, word, text))
		end_stretch(line);
	add_gap(line, &word->gap);

	if (word->form == FORM_COMMENT && !line->has_text)
		line->is_comment = line->directives_end || sudoku_is_comment(text);
	/* Before a row's worth of cells, a marker is text: "Puzzle #1". */
	if (word->form == FORM_COMMENT && (line->is_comment || line->last.kind ||
					   max(line->cells, line->best.count) >= SUDOKU_ROW_MIN)) {
		end_stretch(line);
		line->in_comment = true;
	} else if (line->is_comment || (line->in_comment && line->last.kind)) {
		add_text(line, word, text);
	} else {
		sudoku_stretch_add_word(&line->stretch, word, text);
		if (is_cells)
			sudoku_group_add(&line->group, word, text);
		else
			add_text(line, word, text);
	}
	line->has_text = true;
	line->quote = line->scan.quote;
}

void sudoku_line_start(struct sudoku_line *line, u64 number)
{
	memset(line, 0, sizeof(*line));
	line->number = number;
}

/* Reads on through the line so far, or to its end if it has @ended. A sure find stops that. */
void sudoku_line_scan(struct sudoku_line *line, const struct sudoku_chars *text, bool ended)
{
	const struct sudoku_word *word = &line->scan.word;

	while (!line->sure.kind && sudoku_next_word(&line->scan, text, ended)) {
		if (word->form == FORM_DIRECTIVE)
			line->directives_end = word->end;
		else
			add_word(line, word, text);
	}
	if (!ended || line->sure.kind || line->ended)
		return;
	end_group(line, &word->gap, text);
	end_stretch(line);
	line->ended = true;
	add_gap(line, &word->gap);
	line->has_text |= line->scan.past_directives;
}

/*
 * Returns the next puzzle on a line that has ended, or NULL. It lasts until the
 * next call. Damage with no puzzle beside it is left for sudoku_judge_line().
 */
const struct sudoku_find *sudoku_line_take(struct sudoku_line *line,
					   const struct sudoku_chars *text)
{
	struct sudoku_find *find = &line->sure;

	if (find->told)
		find->kind = FIND_NONE;
	sudoku_line_scan(line, text, true);
	if (!find->kind)
		find = &line->last;
	if (!find->kind || find->told || (find == &line->last && find->found.bad && !line->told))
		return NULL;
	find->told = true;
	line->told++;
	return find;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_line_take);

/* The characters up to the end of a find are gone. The rest is read as what follows it. */
void sudoku_line_resume(struct sudoku_line *line, const struct sudoku_find *after)
{
	struct sudoku_find last = *after;
	u32 offset = line->offset + after->end;

	sudoku_line_start(line, line->number);
	line->last = last;
	line->told = 1;
	line->offset = offset;
	line->has_text = true;
	line->scan.quote = last.quote;
	line->scan.past_directives = true;
}
