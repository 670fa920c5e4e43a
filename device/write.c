// SPDX-License-Identifier: GPL-2.0
/*
 * A write, and the end of all writes.
 *
 * A write's byte count is a promise: a caller that goes on from there gets each
 * answer exactly once. So a line counts only after its answer is stored.
 */

#include "compat/kernel.h"
#include "job.h"
#include "stream.h"

static int write_chunk(struct sudoku_stream *stream, struct iov_iter *from)
{
	u8 *text = stream->scratch->text;
	size_t len = copy_from_iter(text, sizeof(stream->scratch->text), from);
	struct sudoku_input input = { text, text + len };
	int err;

	if (!len)
		return -EFAULT;
	err = sudoku_answer_input(stream, &input);
	iov_iter_revert(from, input.end - input.next);
	return err;
}

static int write_text(struct sudoku_stream *stream, struct iov_iter *from)
{
	int err;

	sudoku_job_free_replaced(stream->user);
	if (!sudoku_stream_writable(stream))
		return -ENOSPC;
	if (!sudoku_scratch_get(stream))
		return -ENOMEM;
	do {
		err = write_chunk(stream, from);
	} while (!err && iov_iter_count(from) && !(err = sudoku_yield()));
	return err;
}

/**
 * sudoku_stream_write() - read some text, and answer the puzzles that it ends
 * @stream: not read-only
 * @from: the user's text
 *
 * Return: the bytes that are done with or, if none is, an error. Under
 * "@errors=fail", -EINVAL if they all are, but held invalid text and no puzzle.
 */
ssize_t sudoku_stream_write(struct sudoku_stream *stream, struct iov_iter *from)
{
	struct sudoku_outcome *outcome = &stream->outcome;
	ssize_t ret = iov_iter_count(from);

	if (!ret)
		return 0;
	if (mutex_lock_interruptible(&stream->write_lock))
		return -ERESTARTSYS;
	WRITE_ONCE(stream->ready, false);
	*outcome = (struct sudoku_outcome){};
	stream->written = true;
	stream->write_error = write_text(stream, from);
	if (stream->write_error)
		ret = ret - iov_iter_count(from) ?: stream->write_error;
	else if (outcome->invalid && !outcome->valid && !outcome->staged_valid)
		ret = -EINVAL;
	sudoku_stream_unlock(stream);
	return ret;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_write);

static const char *why_cut_off(int err)
{
	if (err == -ENOSPC)
		return "at " SUDOKU_THE_LIMIT;
	return err == -ENOMEM ? "because memory is short" : "by a write that failed";
}

/*
 * The end of a write-only file's text. close() cannot fail, so if an answer is
 * missing then the sheet's last line has to say why.
 */
void sudoku_stream_end_text(struct sudoku_stream *stream)
{
	struct sudoku_splitter *splitter = &stream->splitter;
	struct sudoku_run *run = &splitter->reader.run;
	struct sudoku_input end = { .then = SUDOKU_INPUT_ENDS };
	char text[SUDOKU_SLOT_MAX];
	int err = stream->write_error;
	size_t len;

	sudoku_scratch_free(stream);	/* a paused search has a larger budget */
	err = err ?: sudoku_answer_input(stream, &end);
	if (!err)
		return;

	len = scnprintf(text, sizeof(text), "invalid: line %llu: the input was cut off %s\n",
			run->rows ? run->first_line : splitter->lines + 1, why_cut_off(err));
	sudoku_sheet_end_with(stream->sheet, &stream->slot, text, len);
}
