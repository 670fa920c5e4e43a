// SPDX-License-Identifier: GPL-2.0
/* Solve, format, and add to the sheet. */

#include <linux/mm.h>
#include <linux/slab.h>

#include "answer.h"
#include "stats.h"

/* Returns NULL if memory is short. */
struct sudoku_scratch *sudoku_scratch_create(struct sudoku_quota *quota, gfp_t effort)
{
	/* At this size it is aligned to 4 KiB at least, which is more than vectors need. */
	struct sudoku_scratch *scratch = kvmalloc(sizeof(*scratch),
						  GFP_KERNEL_ACCOUNT | __GFP_NOWARN | effort);

	if (scratch)
		sudoku_solve_init(&scratch->solve, quota);
	return scratch;
}

/* Like kfree(), it accepts NULL. */
void sudoku_scratch_free(struct sudoku_scratch *scratch)
{
	if (scratch)
		sudoku_solve_forget(&scratch->solve);
	kvfree(scratch);
}

static int append_result(struct sudoku_scratch *scratch, struct sudoku_sheet *sheet, bool force)
{
	struct sudoku_solve *solve = &scratch->solve;
	size_t len = sudoku_format_result(solve->text, &scratch->item, &solve->search.result);
	int err = sudoku_sheet_append(solve->list ?: sheet, solve->text, len, force);

	if (!err) {
		if (solve->list)
			sudoku_sheet_move(sheet, solve->list);
		sudoku_stats_add(&solve->search.result);
	}
	sudoku_solve_forget(solve);
	return err;
}

static int append_invalid(struct sudoku_scratch *scratch, struct sudoku_sheet *sheet, bool force)
{
	const struct sudoku_item *item = &scratch->item;
	char *text = scratch->solve.text;
	size_t len = sudoku_format_problem(text, "invalid", item->line, item->reason);
	int err = sudoku_sheet_append(sheet, text, len, force);

	if (!err)
		sudoku_stats_add_invalid();
	return err;
}

/* The second half of sudoku_answer(), once any search has ended. With @force it cannot fail. */
int sudoku_answer_append(struct sudoku_scratch *scratch, struct sudoku_sheet *sheet, bool force)
{
	if (scratch->item.kind == SUDOKU_ITEM_PUZZLE)
		return append_result(scratch, sheet, force);
	if (scratch->item.kind == SUDOKU_ITEM_INVALID)
		return append_invalid(scratch, sheet, force);
	return 0;
}

/**
 * sudoku_answer() - add the answer to @scratch->item to a sheet
 * @scratch: holds the item; one that needs no answer gets none
 * @sheet: where to
 *
 * Return: 0, or else the sheet is as it was: -ERESTARTSYS, -ENOSPC or -ENOMEM.
 */
int sudoku_answer(struct sudoku_scratch *scratch, struct sudoku_sheet *sheet)
{
	const struct sudoku_item *item = &scratch->item;
	int err = 0;

	if (item->kind == SUDOKU_ITEM_PUZZLE)
		err = sudoku_solve(&scratch->solve, &item->query, item->layout);
	return err ?: sudoku_answer_append(scratch, sheet, false);
}
