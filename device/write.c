// SPDX-License-Identifier: GPL-2.0
/*
 * A write: copy the text, read it, and answer each item.
 *
 * Its byte count is a promise: a caller that goes on from there gets each answer
 * exactly once. But an item is read before it is known whether it can be
 * answered. So the reader is saved before each chunk of text. If an answer
 * fails, the reader is restored and run again up to that item.
 */

#include <linux/poll.h>

#include "compat/kernel.h"
#include "stream.h"

/* What decides whether a write fails with EINVAL. */
struct outcome {
	bool valid;
	bool invalid;
};

static void note_item(struct outcome *outcome, const struct sudoku_scratch *scratch, bool last)
{
	const struct sudoku_item *item = &scratch->item;

	if (item->kind == SUDOKU_ITEM_PUZZLE &&
	    scratch->solve.search.result.status != SUDOKU_INVALID)
		outcome->valid = true;
	else if (item->kind != SUDOKU_ITEM_COUNT || last)
		outcome->invalid |= !item->only_answers;
}

/* Answers the items in @input, and leaves its start after the bytes that are done with. */
static int answer_chunk(struct sudoku_stream *stream, struct sudoku_input *input,
			struct outcome *outcome)
{
	struct sudoku_scratch *scratch = stream->scratch;
	const u8 *start = input->next;
	unsigned int answered = 0;

	sudoku_reader_copy(&scratch->spare, stream->reader);
	while (sudoku_reader_next(stream->reader, input, &scratch->item)) {
		int err = sudoku_answer(scratch, stream->sheet);

		if (err) {
			sudoku_reader_copy(stream->reader, &scratch->spare);
			input->next = start;
			while (answered--)
				sudoku_reader_next(stream->reader, input, &scratch->item);
			return err;
		}
		answered++;
		note_item(outcome, scratch, input->next == input->end);
		/* The next search may be long. The sheet's lock orders this test. */
		if (waitqueue_active(&stream->wait))
			wake_up_interruptible_poll(&stream->wait, EPOLLIN | EPOLLRDNORM);
		if (sudoku_yield() && input->next < input->end)
			return -ERESTARTSYS;
	}
	return 0;
}

/*
 * One newline can bring several items. If a later one fails, the write must be
 * short although the reader has had that byte. So it is held back from the
 * count, and skipped when the caller sends it again.
 */
static int write_chunk(struct sudoku_stream *stream, struct iov_iter *from, struct outcome *outcome)
{
	u8 *text = stream->scratch->text;
	size_t len = copy_from_iter(text, sizeof(stream->scratch->text), from);
	struct sudoku_input input = { text, text + len };
	int err;

	if (!len)
		return -EFAULT;
	if (!iov_iter_count(from))
		input.then = SUDOKU_INPUT_PAUSES;
	input.next += stream->owed.is_owed && stream->owed.byte == *text;

	err = answer_chunk(stream, &input, outcome);
	stream->owed.is_owed = err && input.next == input.end;
	stream->owed.byte = input.end[-1];
	iov_iter_revert(from, input.end - input.next + stream->owed.is_owed);
	return err;
}

static ssize_t write_text(struct sudoku_stream *stream, struct iov_iter *from)
{
	size_t count = iov_iter_count(from);
	struct outcome outcome = {};
	int err;

	do {
		err = write_chunk(stream, from, &outcome);
	} while (!err && iov_iter_count(from) && !(err = sudoku_yield()));

	stream->write_error = err;
	count -= iov_iter_count(from);
	if (err)
		return count ? (ssize_t)count : err;
	return outcome.invalid && !outcome.valid ? -EINVAL : (ssize_t)count;
}

/**
 * sudoku_stream_write() - read some text, and answer the puzzles that it ends
 * @stream: not read-only
 * @from: the user's text
 *
 * Return: the bytes that are done with; or -EINVAL if they all are, but held
 * invalid text and no puzzle; or, if none is, another error.
 */
ssize_t sudoku_stream_write(struct sudoku_stream *stream, struct iov_iter *from)
{
	ssize_t ret;

	if (!iov_iter_count(from))
		return 0;
	if (mutex_lock_interruptible(&stream->write_lock))
		return -ERESTARTSYS;
	stream->write_error = sudoku_stream_writable(stream) ? 0 : -ENOSPC;
	if (!stream->write_error && !sudoku_stream_scratch(stream))
		stream->write_error = -ENOMEM;
	ret = stream->write_error ?: write_text(stream, from);
	sudoku_stream_unlock(stream);
	return ret;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_write);
