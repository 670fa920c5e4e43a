// SPDX-License-Identifier: GPL-2.0
/*
 * The policy for a last line with no newline, which is answered in close().
 *
 * Its text was accepted long ago, and close() can neither fail nor be tried
 * again. So its answers are added even beyond the limits, and a signal does not
 * end its search. Nor can SIGSTOP or the cgroup freezer stop it, which is why
 * all the puzzles on the line share one budget of guesses.
 */

#include "last_line.h"

/* Even a dying task's last line gets this many guesses: some 30 ms. */
#define GRACE_GUESSES	100000
/* A user can have this many write-only files before they have to share. */
#define FEW_WRITERS	16

static bool being_killed(void)
{
	/* As in wait(2), the low bits of an exit code name the fatal signal. */
	if (current->flags & PF_EXITING)
		return current->exit_code & 0x7f;
	return fatal_signal_pending(current);
}

/* It depends on the signals that are pending, so it can fall during a search. */
static unsigned int line_budget(unsigned int writers)
{
	unsigned int budget = READ_ONCE(sudoku_max_guesses);

	/* Nobody should wait long for these. A kernel thread is not even charged. */
	if (being_killed() || current->flags & PF_KTHREAD)
		budget = GRACE_GUESSES;
	else if (!(current->flags & PF_EXITING) && !signal_pending(current))
		return budget;
	/* One exit or system call can close many files before any signal takes effect. */
	return writers > FEW_WRITERS ? budget / writers : budget;
}

/* Each puzzle gets one slice, whatever was @spent on those before it. */
static int solve_within_budget(struct sudoku_scratch *scratch, unsigned int writers, u64 *spent)
{
	struct sudoku_solve *solve = &scratch->solve;
	const u64 *guesses = &solve->search.result.guesses;
	int err;

	do {
		u64 budget = line_budget(writers);

		solve->pause_after = budget - min(budget, *spent);
		err = sudoku_solve(solve, &scratch->item.query, scratch->item.layout);
	} while (solve->paused && *guesses <= solve->pause_after);

	*spent += *guesses;
	if (!solve->paused)
		return err;
	sudoku_search_abandon(&solve->search);
	return 0;
}

static void answer(struct sudoku_stream *stream, unsigned int writers, u64 *spent)
{
	struct sudoku_scratch *scratch = stream->scratch;
	char *text = scratch->solve.text;
	size_t len;

	cond_resched();
	if (scratch->item.kind != SUDOKU_ITEM_PUZZLE ||
	    !solve_within_budget(scratch, writers, spent)) {
		sudoku_answer_append(scratch, stream->sheet, true);
		return;
	}
	/* A list could pass the limits by any amount, so it is not forced. */
	sudoku_solve_forget(&scratch->solve);
	len = sudoku_format_problem(text, "gave-up", scratch->item.line,
				    "no room for the list of solutions");
	sudoku_sheet_append(stream->sheet, text, len, true);
}

static const char *why_cut_off(int write_error)
{
	if (write_error == -ENOSPC)
		return "the input was cut off at the limit on held answers";
	return write_error ? "the input was cut off by a write that failed" : NULL;
}

/* @writers is the number of the user's write-only files, this one included. */
void sudoku_answer_last_line(struct sudoku_stream *stream, unsigned int writers)
{
	struct sudoku_input end = {
		.then = SUDOKU_INPUT_ENDS,
		.cut_off = why_cut_off(stream->write_error),
	};
	struct sudoku_scratch *scratch;
	u64 spent = 0;

	if (sudoku_reader_is_idle(stream->reader))
		return;
	/* Older kernels fail even this, if memory is short and the task is killed. */
	scratch = stream->scratch ?: sudoku_scratch_create(&stream->user->quota, __GFP_NOFAIL);
	stream->scratch = scratch;
	if (!scratch)
		return;

	/* Of a text that was cut off, only the puzzles that are surely whole count. */
	while (end.cut_off && sudoku_reader_peek(stream->reader, &scratch->spare, &scratch->item)) {
		sudoku_reader_copy(stream->reader, &scratch->spare);
		answer(stream, writers, &spent);
	}
	while (sudoku_reader_next(stream->reader, &end, &scratch->item))
		answer(stream, writers, &spent);
}
