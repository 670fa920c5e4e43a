// SPDX-License-Identifier: GPL-2.0
/* Text in, answers onto a sheet: the one loop of write(), a channel's read() and close(). */

#include <linux/mm.h>
#include <linux/poll.h>
#include <linux/slab.h>

#include "stats.h"
#include "stream.h"

/* No signal can stop close(), so its search is short. No known puzzle needs as many. */
#define LAST_LINE_GUESSES	10000
#define LAST_LINE_ADVICE	"; end the line with a newline to search longer\n"

/* Returns @stream->scratch, after allocating it if need be; or NULL if memory is short. */
struct sudoku_scratch *sudoku_scratch_get(struct sudoku_stream *stream)
{
	if (stream->scratch)
		return stream->scratch;
	/* At this size it is aligned to 4 KiB at least, which is more than vectors need. */
	stream->scratch = kvmalloc(sizeof(*stream->scratch), GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	if (stream->scratch)
		sudoku_solve_init(&stream->scratch->solve, &stream->user->quota);
	return stream->scratch;
}

void sudoku_scratch_free(struct sudoku_stream *stream)
{
	if (stream->scratch)
		sudoku_solve_exit(&stream->scratch->solve);
	kvfree(stream->scratch);
	stream->scratch = NULL;
}

static int answer_puzzle(struct sudoku_solve *solve, const struct sudoku_item *item,
			 struct sudoku_sheet *sheet, bool closing)
{
	const struct sudoku_result *result = &solve->search.result;
	size_t len;
	int err;

	solve->most_guesses = closing ? LAST_LINE_GUESSES : UINT_MAX;
	do {
		err = sudoku_solve(solve, &item->query, item->layout);
	} while (closing && err == -ERESTARTSYS);
	if (err == -ERESTARTSYS)
		return err;

	if (!err) {
		len = sudoku_format_result(solve->text, item, result);
		if (closing && result->status == SUDOKU_GAVE_UP &&
		    result->guesses == LAST_LINE_GUESSES)
			len += sprintf(&solve->text[len - 1], LAST_LINE_ADVICE) - 1;
		err = sudoku_sheet_append(solve->list ?: sheet, solve->text, len);
	}
	if (!err && solve->list)
		sudoku_sheet_move(sheet, solve->list);
	if (!err)
		sudoku_stats_add(result);
	sudoku_solve_forget(solve);
	return err;
}

static noinline_for_stack int answer_invalid(const struct sudoku_item *item,
					     struct sudoku_sheet *sheet)
{
	char text[SUDOKU_ANSWER_MAX];
	int err = sudoku_sheet_append(sheet, text, sudoku_format_invalid(text, item));

	if (!err)
		sudoku_stats_add_invalid();
	return err;
}

/* Returns 0; or else -ERESTARTSYS, -ENOSPC or -ENOMEM, and @sheet is as it was. */
static int answer_onto(struct sudoku_stream *stream, const struct sudoku_item *item,
		       struct sudoku_sheet *sheet, bool closing)
{
	if (item->kind == SUDOKU_ITEM_INVALID)
		return answer_invalid(item, sheet);
	if (!sudoku_scratch_get(stream))
		return -ENOMEM;
	return answer_puzzle(&stream->scratch->solve, item, sheet, closing);
}

void sudoku_drop_draft(struct sudoku_stream *stream)
{
	sudoku_sheet_put(stream->draft);
	stream->draft = NULL;
	WRITE_ONCE(stream->staged, false);
}

static int stage(struct sudoku_stream *stream, const struct sudoku_item *item, bool closing)
{
	int err;

	stream->draft = stream->draft ?: sudoku_sheet_create(&stream->user->quota);
	err = stream->draft ? answer_onto(stream, item, stream->draft, closing) : -ENOMEM;
	if (!err)
		WRITE_ONCE(stream->staged, true);
	return err;
}

static int end_run(struct sudoku_stream *stream, const struct sudoku_item *item)
{
	int err = 0;

	if (item->kind == SUDOKU_ITEM_INVALID) {
		err = answer_invalid(item, stream->sheet);
		if (!err)
			sudoku_drop_draft(stream);
	} else if (stream->staged) {
		sudoku_sheet_move(stream->sheet, stream->draft);
		WRITE_ONCE(stream->staged, false);
	}
	return err;
}

static void note_outcome(struct sudoku_stream *stream, const struct sudoku_item *item)
{
	struct sudoku_outcome *outcome = &stream->outcome;
	bool valid = item->kind == SUDOKU_ITEM_PUZZLE &&
		     stream->scratch->solve.search.result.status != SUDOKU_INVALID;

	if (item->step == SUDOKU_STEP_END_RUN) {
		outcome->valid |= outcome->staged_valid && item->kind == SUDOKU_ITEM_NONE;
		outcome->staged_valid = false;
	}
	if (valid && item->step == SUDOKU_STEP_ROW)
		outcome->staged_valid = true;
	else if (valid)
		outcome->valid = true;
	else if (item->kind != SUDOKU_ITEM_NONE)
		outcome->invalid |= item->strict;
}

/**
 * sudoku_answer_input() - answer each item that some text completes
 * @stream: its write lock is held, or it is being closed
 * @input: its start moves past the bytes that are done with
 *
 * Return: 0 if all of them are; or -ERESTARTSYS, -ENOSPC or -ENOMEM.
 */
int sudoku_answer_input(struct sudoku_stream *stream, struct sudoku_input *input)
{
	bool closing = input->then == SUDOKU_INPUT_ENDS;
	struct sudoku_item item;
	int err;

	while (sudoku_splitter_next(&stream->splitter, input, &item)) {
		if (item.step == SUDOKU_STEP_END_RUN)
			err = end_run(stream, &item);
		else if (item.step == SUDOKU_STEP_ROW)
			err = stage(stream, &item, closing);
		else
			err = answer_onto(stream, &item, stream->sheet, closing);

		/* If no read can make room for the staged answers, their run is given up. */
		if (err == -ENOSPC && stream->staged &&
		    (stream->role != SUDOKU_CHANNEL || sudoku_sheet_is_empty(stream->sheet))) {
			sudoku_drop_draft(stream);
			stream->splitter.reader.run.dropped = true;
			continue;
		}
		if (err)
			return err;
		sudoku_splitter_done(&stream->splitter, input, &item);
		note_outcome(stream, &item);

		/* The next search may be long. The sheet's lock orders this test. */
		if (waitqueue_active(&stream->wait))
			wake_up_interruptible_poll(&stream->wait, EPOLLIN | EPOLLRDNORM);
		if (sudoku_yield() && input->next < input->end)
			return -ERESTARTSYS;
	}
	return 0;
}
