// SPDX-License-Identifier: GPL-2.0
/*
 * One open file: text in, answers out.
 *
 * The byte count of a write is a promise: all the text before it is answered,
 * and none after it has been seen. But an item is parsed before it is known
 * whether it can be answered. So the parser is saved before each chunk of text.
 * If an answer fails, the parser is restored and run again up to that item.
 */

#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "compat/kernel.h"
#include "device/answer.h"
#include "device/quota.h"
#include "device/solve.h"
#include "device/stream.h"
#include "device/user.h"

/**
 * struct sudoku_work - what a write needs, and an idle file does not
 * @desk: for solving
 * @solved: this write has had a valid puzzle
 * @refused: this write has had invalid text
 * @saved: the parser as it was before @text
 * @saved_line: its buffer
 * @text: a chunk of the user's text, copied so that it cannot change under us
 */
struct sudoku_work {
	struct sudoku_desk desk;
	bool solved;
	bool refused;
	struct sudoku_parser saved;
	u8 saved_line[SUDOKU_LINE_MAX];
	u8 text[SZ_8K];
};

static struct sudoku_work *work_begin(struct sudoku_stream *stream, gfp_t extra)
{
	struct sudoku_work *work = stream->work;

	if (!work) {
		/* It is larger than a page, so it is page-aligned, as vectors need. */
		work = kvmalloc(sizeof(*work), GFP_KERNEL_ACCOUNT | __GFP_NOWARN | extra);
		if (!work)
			return NULL;
		sudoku_desk_init(&work->desk);
		sudoku_parser_init(&work->saved, work->saved_line);
		stream->work = work;
	}
	work->solved = false;
	work->refused = false;
	return work;
}

static void work_free(struct sudoku_stream *stream)
{
	if (stream->work)
		sudoku_desk_clear(&stream->work->desk);
	kvfree(stream->work);
	stream->work = NULL;
}

/* A paused search is kept, but not at a limit: its own list may be what fills it. */
static void work_end(struct sudoku_stream *stream)
{
	lockdep_assert_held(&stream->write_lock);
	if (!stream->work->desk.paused || !sudoku_stream_writable(stream))
		work_free(stream);
}

/* Wake pollers last: a read can end a line only if it finds the lock free. */
static void unlock_and_wake(struct sudoku_stream *stream)
{
	if (stream->role == SUDOKU_CHANNEL)
		WRITE_ONCE(stream->ready, sudoku_parse_ready(&stream->parser));
	mutex_unlock(&stream->write_lock);
	wake_up_interruptible_poll(&stream->wait, EPOLLIN | EPOLLRDNORM);
}

/* Returns the new stream, or NULL if memory is short. */
struct sudoku_stream *sudoku_stream_open(kuid_t uid, enum sudoku_role role)
{
	struct sudoku_stream *stream = kzalloc(sizeof(*stream), GFP_KERNEL_ACCOUNT);

	if (!stream)
		return NULL;
	stream->role = role;
	init_waitqueue_head(&stream->wait);
	mutex_init(&stream->read_lock);
	mutex_init(&stream->write_lock);
	if (role == SUDOKU_READER) {
		stream->sheet = sudoku_users_find(uid);
		return stream;
	}

	stream->line = kmalloc(SUDOKU_LINE_MAX, GFP_KERNEL_ACCOUNT);
	if (!stream->line)
		goto free_stream;
	sudoku_parser_init(&stream->parser, stream->line);

	/* This comes last: an open that fails must not replace the user's sheet. */
	if (role == SUDOKU_CHANNEL)
		stream->sheet = sudoku_sheet_create(uid);
	else
		stream->sheet = sudoku_users_begin_writing(uid, role == SUDOKU_APPENDER);
	if (!stream->sheet)
		goto free_line;
	if (role != SUDOKU_CHANNEL)
		sudoku_quota_add_writer(stream->sheet->quota);
	return stream;

free_line:
	kfree(stream->line);
free_stream:
	kfree(stream);
	return NULL;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_open);

/*
 * The text was accepted long ago, so its answer must not be lost now. That can
 * pass the limits, but only by the answers to one line.
 */
static void answer_last_line(struct sudoku_stream *stream, unsigned int writers)
{
	struct sudoku_desk *desk;

	/* Older kernels fail even this, if memory is short and the task is killed. */
	if (!work_begin(stream, __GFP_NOFAIL))
		return;
	desk = &stream->work->desk;
	desk->closing = true;
	desk->writers = writers;
	desk->spent = 0;
	do {
		sudoku_parse_end(&stream->parser, &desk->item);
		sudoku_desk_answer(desk, stream->sheet);
		cond_resched();
	} while (desk->item.kind != SUDOKU_ITEM_NONE);
}

/* No other call on the stream is running or can start, so this takes no lock. */
void sudoku_stream_close(struct sudoku_stream *stream)
{
	if (stream->role == SUDOKU_WRITER || stream->role == SUDOKU_APPENDER) {
		unsigned int writers = sudoku_quota_drop_writer(stream->sheet->quota);

		if (sudoku_parse_pending(&stream->parser))
			answer_last_line(stream, writers);
		sudoku_users_end_writing(stream->sheet);
	}
	work_free(stream);
	kvfree(stream->paused_job);
	sudoku_sheet_put(stream->sheet);
	mutex_destroy(&stream->read_lock);
	mutex_destroy(&stream->write_lock);
	kfree(stream->line);
	kfree(stream);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_close);

/* Puts the parser just after the first @items items of the chunk. */
static void rewind_parser(struct sudoku_stream *stream, size_t len, unsigned int items)
{
	struct sudoku_work *work = stream->work;
	size_t used = 0;

	sudoku_parser_copy(&stream->parser, &work->saved);
	while (items--)
		used += sudoku_parse(&stream->parser, work->text + used, len - used,
				     &work->desk.item);
}

/* Notes what decides EINVAL. @rest is the text after the item just answered. */
static void judge_item(struct sudoku_work *work, const u8 *rest, size_t len)
{
	if (sudoku_desk_refused(&work->desk))
		work->refused = true;
	else if (work->desk.item.kind == SUDOKU_ITEM_PUZZLE)
		work->solved = true;
	else if (work->desk.item.kind == SUDOKU_ITEM_COUNT)
		work->refused |= !len || (len == 1 && *rest == '\n');
}

/* Answers the items in a chunk, and sets @used to the bytes that are done with. */
static int answer_chunk(struct sudoku_stream *stream, size_t len, size_t *used)
{
	struct sudoku_work *work = stream->work;
	int err = 0;

	*used = 0;
	sudoku_parser_copy(&work->saved, &stream->parser);
	for (unsigned int items = 0; *used < len && !err; items++) {
		size_t n = sudoku_parse(&stream->parser, work->text + *used, len - *used,
					&work->desk.item);

		err = sudoku_desk_answer(&work->desk, stream->sheet);
		if (err) {
			rewind_parser(stream, len, items);
			break;
		}
		*used += n;
		judge_item(work, work->text + *used, len - *used);
		/* The next search may be long. The sheet's lock orders this test. */
		if (waitqueue_active(&stream->wait))
			wake_up_interruptible_poll(&stream->wait, EPOLLIN | EPOLLRDNORM);
		err = sudoku_run_yield();
	}
	return err;
}

static ssize_t write_text(struct sudoku_stream *stream, struct iov_iter *from)
{
	struct sudoku_work *work = stream->work;
	size_t count = iov_iter_count(from), done = 0, len, used;
	int err = 0;

	while (done < count && !err) {
		len = copy_from_iter(work->text, sizeof(work->text), from);
		if (!len) {
			err = -EFAULT;
			break;
		}
		err = answer_chunk(stream, len, &used);
		iov_iter_revert(from, len - used);
		done += used;
	}
	if (done < count)
		return done ? (ssize_t)done : err;
	return work->refused && !work->solved ? -EINVAL : (ssize_t)done;
}

/**
 * sudoku_stream_write() - parse some text, and answer the puzzles that it ends
 * @stream: not a reader
 * @from: the user's text
 *
 * Return: the bytes that are done with; or -EINVAL if they all are, but held
 * invalid text and no puzzle; or, if none is, another error.
 */
ssize_t sudoku_stream_write(struct sudoku_stream *stream, struct iov_iter *from)
{
	ssize_t ret = -ENOMEM;

	if (!iov_iter_count(from))
		return 0;
	if (mutex_lock_interruptible(&stream->write_lock))
		return -ERESTARTSYS;
	WRITE_ONCE(stream->ready, false);
	if (!sudoku_stream_writable(stream)) {
		ret = -ENOSPC;
	} else if (work_begin(stream, 0)) {
		ret = write_text(stream, from);
		work_end(stream);
	}
	unlock_and_wake(stream);
	return ret;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_write);

/* On a channel, a read ends a line that lacks nothing but its newline. */
static int answer_early(struct sudoku_stream *stream)
{
	struct sudoku_work *work = work_begin(stream, 0);
	int err;

	if (!work)
		return -ENOMEM;
	do {
		sudoku_parser_copy(&work->saved, &stream->parser);
		sudoku_parse_early(&stream->parser, &work->desk.item);
		err = sudoku_desk_answer(&work->desk, stream->sheet);
		cond_resched();
	} while (!err && work->desk.item.kind != SUDOKU_ITEM_NONE);
	if (err)
		sudoku_parser_copy(&stream->parser, &work->saved);
	work_end(stream);
	return err;
}

/**
 * sudoku_stream_read() - copy out answers, without waiting for a write
 * @stream: a reader or a channel
 * @to: the user's buffer
 *
 * Return: the bytes copied, 0 if there are no more, or an error.
 */
ssize_t sudoku_stream_read(struct sudoku_stream *stream, struct iov_iter *to)
{
	bool channel = stream->role == SUDOKU_CHANNEL;
	ssize_t ret;
	int err = 0;

	if (!channel && (!stream->sheet || sudoku_sheet_is_empty(stream->sheet)))
		return -ENODATA;
	if (!iov_iter_count(to))
		return 0;
	/* If a write is running, the line is its business. */
	if (READ_ONCE(stream->ready) && mutex_trylock(&stream->write_lock)) {
		WRITE_ONCE(stream->ready, false);
		err = answer_early(stream);
		unlock_and_wake(stream);
	}

	if (mutex_lock_interruptible(&stream->read_lock))
		return -ERESTARTSYS;
	ret = sudoku_sheet_read(stream->sheet, &stream->cursor, to);
	if (channel)
		sudoku_sheet_consume(stream->sheet, &stream->cursor);
	mutex_unlock(&stream->read_lock);
	return ret ?: err;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_read);

/* A reader always is, like a file: its end is something to read as well. */
bool sudoku_stream_readable(struct sudoku_stream *stream)
{
	if (stream->role == SUDOKU_CHANNEL)
		return READ_ONCE(stream->ready) || !sudoku_sheet_is_empty(stream->sheet);
	return stream->role == SUDOKU_READER;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_readable);

/* At a limit even half a line is refused, or close() could pass it without end. */
bool sudoku_stream_writable(struct sudoku_stream *stream)
{
	return stream->role != SUDOKU_READER && sudoku_quota_has_room(stream->sheet->quota);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_writable);
