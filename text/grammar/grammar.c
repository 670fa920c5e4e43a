// SPDX-License-Identifier: GPL-2.0
/*
 * Each stage has its own state, and hands what it has finished to the next:
 *
 *	decode -> word -> group   -> line -+- a puzzle --------------+-> chain -> queue
 *			  stretch	   +- judge -+-> rows -------+
 *						     +-> list -> rows
 *
 * The state has a fixed size and each character is scanned once, so no input can
 * cost more than linear time. Nothing is handed on before its line has ended, so
 * it does not matter where the text is cut.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "grammar.h"
#include "quick.h"

static u64 line_number(const struct sudoku_grammar *g)
{
	return g->lines + 1;
}

/* What comes now is no part of the list or the grids before it. */
static void end_grids(struct sudoku_grammar *g)
{
	sudoku_list_end(&g->list, &g->rows, &g->chain);
	sudoku_rows_end(&g->rows, &g->chain);
	sudoku_chain_end(&g->chain);
}

static void refuse(struct sudoku_grammar *g, u64 line, const char *reason)
{
	end_grids(g);
	sudoku_chain_refuse(&g->chain, line, (struct sudoku_fault){ CAUSE_TEXT, .text = reason });
}

static void end_text(struct sudoku_grammar *g)
{
	struct sudoku_queue *queue = &g->chain.queue;

	end_grids(g);
	if (g->saw_text && !queue->answered)
		refuse(g, g->lines_ended + 1, "no puzzle found, expected 81 cells or nine rows of nine");
	g->saw_text = false;
	queue->answered = false;
	queue->stored = (struct sudoku_stored){};
}

/* The directives of a line hold only if all are good. If not, the line has no other effect. */
static void obey(struct sudoku_grammar *g)
{
	struct sudoku_settings settings = g->chain.queue.settings;
	const char *error;

	error = sudoku_read_directives(&settings, g->decoder.chars.at, g->line.directives_end);
	g->obeyed = true;
	if (error) {
		refuse(g, line_number(g), error);
		g->refused = true;
		g->decoder.discard = true;
		return;
	}
	end_grids(g);
	if (settings.end) {
		end_text(g);
		g->lines_ended = line_number(g);
	}
	settings.end = false;
	g->chain.queue.settings = settings;
}

/* Words above a grid, or before its first row, may announce a stored solution. */
static void note_label(struct sudoku_grammar *g)
{
	if (!g->line.label || g->list.count || sudoku_rows_begun(&g->rows))
		return;
	if (!g->line.names || g->rows.count < SUDOKU_DIGITS)
		sudoku_chain_end(&g->chain);
	sudoku_stored_note(&g->chain.queue.stored, g->line.label);
}

static noinline_for_stack void pass_find(struct sudoku_grammar *g, const struct sudoku_find *find)
{
	struct sudoku_found found = find->found;

	end_grids(g);
	if (g->line.told == 1)
		note_label(g);
	found.line = line_number(g);
	sudoku_chain_pass(&g->chain, &found);
	g->list.in_brackets = false;
}

static void pass_row(struct sudoku_grammar *g, struct sudoku_row *row)
{
	sudoku_list_end(&g->list, &g->rows, &g->chain);
	if (row->named && row->weight == ROW_SURE && g->rows.count && !g->rows.row[g->rows.count - 1].named)
		sudoku_rows_end(&g->rows, &g->chain);
	note_label(g);
	row->line = line_number(g);
	g->rows.refused |= g->refused;
	sudoku_rows_add(&g->rows, row, &g->chain);
}

static bool is_row(const struct sudoku_grammar *g, const struct sudoku_verdict *verdict)
{
	if (g->rows.skip && verdict->kind == LINE_DAMAGED)
		return !g->line.last.kind || g->line.words >= SUDOKU_DIGITS;
	return verdict->kind == LINE_ROW ||
	       (verdict->kind == LINE_TITLE && sudoku_rows_resemble(&g->rows, &verdict->row)) ||
	       (verdict->row_in_grid && !g->list.count && g->rows.count < SUDOKU_DIGITS &&
		(g->rows.skip || sudoku_rows_begun(&g->rows)) && g->line.label < LABEL_SOLUTION);
}

/* A row that starts with an unknown blank, on a line of its own, will be found short. */
static bool is_name_in_list(const struct sudoku_grammar *g)
{
	return g->list.in_brackets && g->line.words == 1 && g->line.names && !g->line.bracket &&
	       sudoku_rows_begun(&g->rows);
}

/* Sends a line with no puzzle on it to the stage that it belongs to. */
static void route(struct sudoku_grammar *g, struct sudoku_verdict *verdict)
{
	struct sudoku_line *line = &g->line;
	bool is_first_text = !g->saw_text && !g->chain.queue.answered;

	if (verdict->is_count && is_first_text && !g->refused) {
		g->counted = true;
		verdict->row.weight = ROW_UNLIKELY;
	}
	if (verdict->kind == LINE_BLANK) {
		sudoku_list_gap(&g->list, true, &g->rows, &g->chain);
		sudoku_rows_blank_line(&g->rows, &g->chain);
	} else if (!g->refused && !g->rows.skip && sudoku_list_takes(&g->list, line, line_number(g), verdict, &g->rows)) {
		note_label(g);
		g->list.is_first_text |= is_first_text;
		sudoku_list_add(&g->list, line, line_number(g), &g->rows, &g->chain);
	} else if (is_row(g, verdict) && !is_name_in_list(g)) {
		pass_row(g, &verdict->row);
	} else if (verdict->kind == LINE_RULE || is_name_in_list(g)) {
		sudoku_list_gap(&g->list, false, &g->rows, &g->chain);
		note_label(g);
	} else {
		end_grids(g);
		note_label(g);
		if (verdict->kind == LINE_DAMAGED && !g->refused)
			sudoku_chain_refuse(&g->chain, line_number(g), verdict->fault);
		else if (line->label == LABEL_NOTES && g->chain.queue.answered)
			g->rows.skip = SUDOKU_DIGITS;
	}
	g->saw_text |= verdict->kind != LINE_BLANK && !line->is_comment;
	sudoku_list_note(&g->list, line, line_number(g));
}

/* Returns the line's next puzzle, if it is to be answered. */
static const struct sudoku_find *take_find(struct sudoku_grammar *g)
{
	const struct sudoku_find *find = sudoku_line_take(&g->line, &g->decoder.chars);

	if (g->line.directives_end && !g->obeyed && !g->refused && !g->decoder.discard)
		obey(g);
	return g->refused || g->decoder.discard ? NULL : find;
}

/* Takes one step with a line that has ended: hands on one of its puzzles, or finishes it. */
noinline_for_stack void sudoku_grammar_read_line(struct sudoku_grammar *g)
{
	const struct sudoku_find *find = take_find(g);
	struct sudoku_verdict verdict;

	if (find) {
		pass_find(g, find);
		return;
	}
	if (!g->line.told && !g->decoder.discard) {
		sudoku_judge_line(&g->line, &g->decoder.chars, &verdict);
		route(g, &verdict);
	}
	g->lines++;
	g->line_ended = false;
	g->obeyed = false;
	g->refused = false;
	memset(&g->line, 0, sizeof(g->line));
	sudoku_decoder_keep(&g->decoder, g->decoder.chars.len);
}

/* Binary data and an endless line are refused at once, unless they are in a comment. */
static void refuse_line(struct sudoku_grammar *g, enum sudoku_decoded why)
{
	struct sudoku_fault fault = { CAUSE_CONTROL, .column = g->decoder.chars.len + g->line.offset };
	struct sudoku_rows *rows = &g->rows;

	if (!g->line.told && sudoku_is_comment(&g->decoder.chars)) {
		g->decoder.discard = true;
		return;
	}
	if (why == SUDOKU_DECODED_TOO_LONG) {
		if (!g->refused)
			refuse(g, line_number(g), "the line is too long, over 4096 bytes");
	} else if (!g->list.count && rows->count < SUDOKU_DIGITS && sudoku_rows_begun(rows)) {
		fault.row = rows->count + 1;
		fault.line = line_number(g);
		if (!rows->refused)
			sudoku_chain_refuse(&g->chain, rows->row[0].line, fault);
		rows->refused = true;
	} else if (!g->refused) {
		end_grids(g);
		sudoku_chain_refuse(&g->chain, line_number(g), fault);
	}
	g->refused = true;
}

/* Returns the length of the line, or 0 if it is no quick one. */
static noinline_for_stack size_t read_quickly(struct sudoku_grammar *g, const u8 *text, size_t len)
{
	struct sudoku_row row;
	size_t used;

	if (!sudoku_grammar_is_between_lines(g))
		return 0;
	used = sudoku_quick_row(text, len, &row);
	if (used) {
		row.line = line_number(g);
		sudoku_rows_add(&g->rows, &row, &g->chain);
	} else {
		used = sudoku_quick_rule(text, len);
	}
	if (used) {
		g->saw_text = true;
		sudoku_grammar_count_line(g);
	}
	return used;
}

/* Reads bytes from @next on, to the end of the line at most. */
void sudoku_grammar_feed(struct sudoku_grammar *g, const u8 **next, const u8 *end)
{
	size_t quick = read_quickly(g, *next, end - *next);
	enum sudoku_decoded decoded;

	*next += quick;
	if (quick)
		return;
	decoded = sudoku_decode(&g->decoder, next, end);
	if (decoded == SUDOKU_DECODED_LINE)
		g->line_ended = true;
	else if (decoded == SUDOKU_DECODED_ALL)
		sudoku_line_scan(&g->line, &g->decoder.chars, false);
	else
		refuse_line(g, decoded);
}

/* The writer may now be waiting for answers. */
void sudoku_grammar_pause(struct sudoku_grammar *g)
{
	if (g->list.count)
		sudoku_chain_release(&g->chain, g->list.line, g->list.count);
	else
		sudoku_chain_release(&g->chain, g->rows.row[0].line, g->rows.count);
}

/* Is the unfinished line a row, or part of a list, that more text would not change? */
static bool is_settled(const struct sudoku_grammar *g, const struct sudoku_verdict *verdict)
{
	const struct sudoku_row *row = &verdict->row;

	if (g->list.count)
		return sudoku_list_takes(&g->list, &g->line, line_number(g), verdict, &g->rows) &&
		       !(g->line.best.unsettled && g->line.best.count == 1);
	if (verdict->kind != LINE_ROW || g->line.best.unsettled || !g->rows.count ||
	    (row->cause && row->count <= SUDOKU_DIGITS))
		return false;
	/* Where blanks or margins are not written, only the row before shows how long it is. */
	return g->line.bracket || (!row->cause && !(row->classes & CLASS_EMPTY)) ||
	       row->fields >= g->rows.row[g->rows.count - 1].fields;
}

/**
 * sudoku_grammar_read_early() - read the unfinished line up to the end of its next puzzle
 * @g: a copy, with an empty queue, which the caller throws away if this fails
 *
 * The rest of the line is then read as what follows that puzzle.
 *
 * Return: whether there is such a puzzle, and no further byte could change it.
 */
noinline_for_stack bool sudoku_grammar_read_early(struct sudoku_grammar *g)
{
	const struct sudoku_queue *queue = &g->chain.queue;
	const struct sudoku_find *find = take_find(g);
	struct sudoku_line *line = &g->line;
	struct sudoku_verdict verdict;

	if (find) {
		if (find == &line->last && (find->found.bad || find->unsettled))
			return false;
		pass_find(g, find);
	} else {
		if (line->told || line->directives_end || g->refused || g->decoder.discard)
			return false;
		sudoku_judge_line(line, &g->decoder.chars, &verdict);
		if (!is_settled(g, &verdict))
			return false;
		route(g, &verdict);
		sudoku_grammar_pause(g);
		if (!queue->count || queue->entry[queue->count - 1].found.bad)
			return false;
		line->last = (struct sudoku_find){ FIND_PUZZLE, .told = true, .end = g->decoder.chars.len };
		find = &line->last;
	}
	sudoku_decoder_keep(&g->decoder, find->end);
	sudoku_line_resume(line, find);
	return queue->count;
}

/* Takes one step towards the end of the text. There is no more to do once the queue stays empty. */
void sudoku_grammar_end(struct sudoku_grammar *g, const char *cut_off)
{
	u64 start = g->rows.count ? g->rows.row[0].line : g->list.count ? g->list.line : line_number(g);

	if (cut_off && (g->decoder.chars.len || g->rows.count || g->list.count)) {
		/* What is there may be the start of anything, so it is not judged. */
		g->rows.count = 0;
		g->list.count = 0;
		refuse(g, start, cut_off);
		g->decoder.discard = true;
	}
	if (g->decoder.chars.len)
		g->line_ended = true;
	else
		end_text(g);
}
