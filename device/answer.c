// SPDX-License-Identifier: GPL-2.0
/* One item in, one answer out: solve, format, and add to the sheet. */

#include "device/answer.h"
#include "device/solve.h"
#include "device/stats.h"

/* Even a dying task's last line gets this many guesses: some 30 ms. */
#define GRACE_GUESSES	100000
/* A user can have this many write-only files before they have to share. */
#define FEW_WRITERS	16

void sudoku_desk_init(struct sudoku_desk *desk)
{
	desk->paused = false;
	desk->draft = NULL;
	desk->closing = false;
}

/* Forgets any search in progress. */
void sudoku_desk_clear(struct sudoku_desk *desk)
{
	sudoku_sheet_put(desk->draft);
	desk->draft = NULL;
	desk->paused = false;
}

static bool being_killed(void)
{
	/* As in wait(2), the low bits of an exit code name the fatal signal. */
	if (current->flags & PF_EXITING)
		return current->exit_code & 0x7f;
	return fatal_signal_pending(current);
}

/*
 * close() cannot return EINTR, so there an ordinary signal has to wait. But
 * nobody should wait long for a task that is being killed, or for a kernel
 * thread that dropped the last reference to the file. And nothing can stop a
 * task that exits, so if it may have many files to close, each gets a share.
 */
static int yield_closing(const struct sudoku_desk *desk)
{
	unsigned int budget = READ_ONCE(sudoku_max_guesses);

	cond_resched();
	if (being_killed() || current->flags & PF_KTHREAD)
		budget = GRACE_GUESSES;
	else if (!(current->flags & PF_EXITING))
		return 0;
	if (desk->writers > FEW_WRITERS)
		budget /= desk->writers;
	return desk->spent + desk->search.result.guesses > budget ? -ERESTARTSYS : 0;
}

/* A list is gathered on a private sheet, so that it can be added in one piece. */
static int add_to_draft(struct sudoku_desk *desk, kuid_t uid)
{
	size_t len = sudoku_format_solution(desk->answer, &desk->search.result.solution,
					    desk->item.layout);

	if (!desk->draft)
		desk->draft = sudoku_sheet_create(uid);
	if (!desk->draft)
		return -ENOMEM;
	return sudoku_sheet_append(desk->draft, desk->answer, len, false);
}

static bool can_resume(const struct sudoku_desk *desk)
{
	return desk->paused && desk->layout == desk->item.layout &&
	       sudoku_run_is_for(&desk->search, &desk->item.query);
}

static int solve(struct sudoku_desk *desk, kuid_t uid)
{
	struct sudoku_search *search = &desk->search;
	enum sudoku_progress progress;
	int err = 0;

	if (!can_resume(desk)) {
		sudoku_desk_clear(desk);
		sudoku_run_start(search, &desk->item.query);
		desk->layout = desk->item.layout;
	}
	while (!err && (progress = sudoku_search_slice(search)) != SUDOKU_FINISHED) {
		if (progress == SUDOKU_LISTED)
			err = add_to_draft(desk, uid);
		if (!err)
			err = desk->closing ? yield_closing(desk) : sudoku_run_yield();
	}
	if (desk->closing) {
		desk->spent += search->result.guesses;
		if (err == -ERESTARTSYS) {
			sudoku_search_abandon(search);
			err = 0;
		}
	}
	desk->paused = err == -ERESTARTSYS;
	return err;
}

static int deliver(struct sudoku_desk *desk, struct sudoku_sheet *sheet)
{
	size_t len = sudoku_format_result(desk->answer, &desk->item, &desk->search.result);
	int err = sudoku_sheet_append(desk->draft ?: sheet, desk->answer, len, desk->closing);

	if (err)
		return err;
	if (desk->draft)
		sudoku_sheet_move(sheet, desk->draft);
	sudoku_stats_add(&desk->search.result);
	return 0;
}

static int report(struct sudoku_desk *desk, struct sudoku_sheet *sheet,
		  const char *keyword, const char *reason)
{
	size_t len = sudoku_format_problem(desk->answer, keyword, desk->item.line, reason);

	return sudoku_sheet_append(sheet, desk->answer, len, desk->closing);
}

/**
 * sudoku_desk_answer() - add the answer to @desk->item to a sheet
 * @desk: holds the item; one that needs no answer gets none
 * @sheet: where to
 *
 * Return: 0, or else the sheet is as it was: -ERESTARTSYS, -ENOSPC or -ENOMEM.
 * With @desk->closing it is always 0.
 */
int sudoku_desk_answer(struct sudoku_desk *desk, struct sudoku_sheet *sheet)
{
	int err;

	switch (desk->item.kind) {
	case SUDOKU_ITEM_PUZZLE:
		err = solve(desk, sheet->uid) ?: deliver(desk, sheet);
		if (!desk->paused)
			sudoku_desk_clear(desk);
		if (err && desk->closing)
			err = report(desk, sheet, "gave-up", "no room for the list of solutions");
		return err;
	case SUDOKU_ITEM_INVALID:
		err = report(desk, sheet, "invalid", desk->item.reason);
		if (!err)
			sudoku_stats_add_invalid();
		return err;
	default:
		return 0;
	}
}
