// SPDX-License-Identifier: GPL-2.0
/* What becomes of a line: a puzzle of its own, part of a list, a row of a grid, or nothing. */
#include <linux/kernel.h>

#include "grids.h"

static void end_grids(struct sudoku_grids *grids)
{
	sudoku_list_end(&grids->list, &grids->rows, &grids->chain);
	sudoku_rows_end(&grids->rows, &grids->chain);
	sudoku_chain_end(&grids->chain);
}

/* Titles and numbers in a row may be a puzzle in a notation that we do not know. */
void sudoku_grids_check_unread(struct sudoku_grids *grids)
{
	struct sudoku_fault fault = { CAUSE_NOTATION, .count = grids->unread };

	grids->unread = 0;
	if (fault.count >= SUDOKU_FEWEST_GIVENS) {
		end_grids(grids);
		sudoku_chain_refuse(&grids->chain, grids->unread_from, fault);
	}
}

/* If so, its lines will have their answer. */
static bool is_under_way(const struct sudoku_grids *grids)
{
	return grids->list.count > 3 || sudoku_rows_begun(&grids->rows) || grids->rows.skip;
}

/* What comes now is no part of the lines before it. */
void sudoku_grids_end(struct sudoku_grids *grids)
{
	sudoku_grids_check_unread(grids);
	end_grids(grids);
}

void sudoku_grids_refuse(struct sudoku_grids *grids, u64 line, struct sudoku_fault fault)
{
	sudoku_grids_end(grids);
	sudoku_chain_refuse(&grids->chain, line, fault);
}

/* The writer may now be waiting for answers. If it has @asked for one, it is. */
void sudoku_grids_pause(struct sudoku_grids *grids, bool asked)
{
	u64 line = grids->list.count ? grids->list.line : grids->rows.row[0].line;

	sudoku_chain_release(&grids->chain, line, grids->list.count ?: grids->rows.count, asked);
}

/* Only words above a grid can be its label. */
static void note_label(struct sudoku_grids *grids, const struct sudoku_line *line)
{
	if (line->label && !grids->list.count && !sudoku_rows_begun(&grids->rows))
		sudoku_chain_label(&grids->chain, line->label);
}

void sudoku_grids_add_find(struct sudoku_grids *grids, const struct sudoku_line *line,
			   const struct sudoku_find *find)
{
	sudoku_grids_end(grids);
	if (line->told == 1)
		note_label(grids, line);
	sudoku_queue_add(&grids->chain.queue, &find->found);
	grids->list.in_brackets = false;
}

static bool is_row(const struct sudoku_grids *grids, const struct sudoku_line *line,
		   const struct sudoku_verdict *verdict)
{
	const struct sudoku_rows *rows = &grids->rows;

	if (verdict->kind == LINE_ROW)
		return true;
	if (rows->skip)
		return verdict->row_in_grid ||
		       (verdict->kind == LINE_DAMAGED && line->words >= SUDOKU_DIGITS);
	if (grids->list.count || rows->count == SUDOKU_DIGITS || !sudoku_rows_begun(rows))
		return false;
	return verdict->row_in_grid ||
	       (verdict->kind == LINE_TITLE && sudoku_rows_resemble(rows, &verdict->row));
}

/* A title ends the grid before it, and so does a damaged puzzle. */
static void add_other(struct sudoku_grids *grids, const struct sudoku_line *line,
		      const struct sudoku_verdict *verdict)
{
	end_grids(grids);
	note_label(grids, line);
	if (verdict->kind == LINE_DAMAGED && !line->refused)
		sudoku_chain_refuse(&grids->chain, line->number, verdict->fault);
	else if (line->label == LABEL_NOTES && grids->chain.queue.answered)
		grids->rows.skip = SUDOKU_DIGITS;
}

/* Takes a line with no puzzle on it. */
void sudoku_grids_add_line(struct sudoku_grids *grids, const struct sudoku_line *line,
			   struct sudoku_verdict *verdict)
{
	bool is_first_text = !grids->saw_text && !grids->chain.queue.answered;
	bool is_read = verdict->kind == LINE_DAMAGED ||
		       (verdict->kind == LINE_ROW && !verdict->row.cause);
	struct sudoku_list *list = &grids->list;
	struct sudoku_rows *rows = &grids->rows;

	if (is_read || verdict->kind == LINE_BLANK)
		sudoku_grids_check_unread(grids);
	is_read |= is_under_way(grids) && (list->count || verdict->kind != LINE_TITLE);
	if (verdict->is_count && is_first_text) {
		grids->counted = true;
		verdict->row.weight = ROW_UNLIKELY;
	}
	if (verdict->kind == LINE_BLANK) {
		sudoku_list_gap(list, true, rows, &grids->chain);
		sudoku_rows_blank_line(rows, &grids->chain);
	} else if (sudoku_list_takes(list, line, verdict, rows)) {
		note_label(grids, line);
		list->is_first_text |= is_first_text;
		sudoku_list_add(list, line, rows, &grids->chain);
	} else if (is_row(grids, line, verdict)) {
		sudoku_list_end(list, rows, &grids->chain);
		sudoku_rows_add(rows, &verdict->row, &grids->chain);
	} else if (verdict->kind == LINE_RULE) {
		sudoku_list_gap(list, false, rows, &grids->chain);
		note_label(grids, line);
	} else {
		add_other(grids, line, verdict);
	}
	if (!grids->unread)
		grids->unread_from = line->number;
	grids->unread = is_read || is_under_way(grids) ? 0 :
			min(grids->unread + line->loose, SUDOKU_LINE_MAX);
	grids->saw_text |= verdict->kind != LINE_BLANK && !line->is_comment;
	if (line->bracket)
		list->in_brackets = sudoku_is_opening(line->bracket);
}

/* Is an unfinished line a row, or part of a list, that more text would not change? */
bool sudoku_grids_can_take_early(const struct sudoku_grids *grids, const struct sudoku_line *line,
				 const struct sudoku_verdict *verdict)
{
	const struct sudoku_row *row = &verdict->row;
	const struct sudoku_rows *rows = &grids->rows;

	if (grids->list.count)
		return sudoku_list_takes(&grids->list, line, verdict, rows) &&
		       !(line->best.unsettled && line->best.count == 1);
	if (verdict->kind != LINE_ROW || line->best.unsettled || !rows->count ||
	    (row->cause && row->count <= SUDOKU_DIGITS))
		return false;
	/* Where blanks or margins are not written, only the row before shows how long it is. */
	return line->bracket || (!row->cause && !(row->classes & CLASS_EMPTY)) ||
	       row->fields >= rows->row[rows->count - 1].fields;
}
