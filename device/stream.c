// SPDX-License-Identifier: GPL-2.0
/* The life of an open file, and reading from it. Writing is in write.c. */

#include <linux/poll.h>
#include <linux/slab.h>

#include "compat/kernel.h"
#include "last_line.h"
#include "stream.h"

/* One byte more, and kmalloc() would take 32 KiB for each open file. */
static_assert(sizeof(struct sudoku_reader) <= SZ_16K);

/* AIO lets a file name only one wait queue, so a poller hears of room through its own. */
static int pass_on_room(wait_queue_entry_t *room, unsigned int mode, int flags, void *key)
{
	struct sudoku_stream *stream = container_of(room, struct sudoku_stream, room);

	wake_up_interruptible_poll(&stream->wait, EPOLLOUT | EPOLLWRNORM);
	return 0;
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

	stream->user = sudoku_user_get(uid);
	if (!stream->user)
		goto free_stream;
	if (role == SUDOKU_READER) {
		stream->sheet = sudoku_user_current_sheet(stream->user);
		return stream;
	}

	stream->reader = kmalloc(sizeof(*stream->reader), GFP_KERNEL_ACCOUNT);
	if (!stream->reader)
		goto put_user;
	sudoku_reader_init(stream->reader);

	/* This comes last: an open that fails must not replace the user's sheet. */
	if (role == SUDOKU_CHANNEL)
		stream->sheet = sudoku_sheet_create(&stream->user->quota);
	else
		stream->sheet = sudoku_user_begin_writing(stream->user, role == SUDOKU_APPENDER);
	if (!stream->sheet)
		goto free_reader;

	init_waitqueue_func_entry(&stream->room, pass_on_room);
	add_wait_queue(&sudoku_room_wait, &stream->room);
	return stream;

free_reader:
	kfree(stream->reader);
put_user:
	sudoku_user_put(stream->user);
free_stream:
	kfree(stream);
	return NULL;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_open);

/* No other call on the stream is running or can start, so this takes neither of its locks. */
void sudoku_stream_close(struct sudoku_stream *stream)
{
	if (stream->role != SUDOKU_READER)
		remove_wait_queue(&sudoku_room_wait, &stream->room);
	if (stream->role == SUDOKU_WRITER || stream->role == SUDOKU_APPENDER)
		sudoku_answer_last_line(stream, sudoku_user_end_writing(stream->user));

	sudoku_scratch_free(stream->scratch);
	kvfree(stream->paused_job);
	kfree(stream->reader);
	sudoku_sheet_put(stream->sheet);
	sudoku_user_put(stream->user);
	mutex_destroy(&stream->read_lock);
	mutex_destroy(&stream->write_lock);
	kfree(stream);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_close);

/* Returns @stream->scratch, after allocating it if need be; or NULL if memory is short. */
struct sudoku_scratch *sudoku_stream_scratch(struct sudoku_stream *stream)
{
	if (!stream->scratch)
		stream->scratch = sudoku_scratch_create(&stream->user->quota, 0);
	if (stream->scratch)
		WRITE_ONCE(stream->ready, false);
	return stream->scratch;
}

/* Ends a call that holds the write lock. */
void sudoku_stream_unlock(struct sudoku_stream *stream)
{
	struct sudoku_scratch *scratch = stream->scratch;

	if (scratch && stream->role == SUDOKU_CHANNEL)
		WRITE_ONCE(stream->ready,
			   sudoku_reader_peek(stream->reader, &scratch->spare, &scratch->item));
	/* A paused search is kept, but not at a limit: its own list may be what fills it. */
	if (scratch && (!scratch->solve.paused || !sudoku_stream_writable(stream))) {
		sudoku_scratch_free(scratch);
		stream->scratch = NULL;
	}
	mutex_unlock(&stream->write_lock);
	/* Pollers come last: a read can answer a line only if it finds the lock free. */
	wake_up_interruptible_poll(&stream->wait, EPOLLIN | EPOLLRDNORM);
}

/* On a channel, a read answers the puzzles that lack nothing but their newline. */
static int answer_early(struct sudoku_stream *stream)
{
	struct sudoku_scratch *scratch = sudoku_stream_scratch(stream);
	int err = scratch ? 0 : -ENOMEM;

	while (!err && sudoku_reader_peek(stream->reader, &scratch->spare, &scratch->item)) {
		err = sudoku_answer(scratch, stream->sheet);
		if (!err)
			sudoku_reader_copy(stream->reader, &scratch->spare);
		cond_resched();
	}
	return err;
}

/**
 * sudoku_stream_read() - copy out answers, without waiting for a write
 * @stream: read-only, or a channel
 * @to: the user's buffer
 * @nowait: neither search nor wait for another read, but fail with -EAGAIN
 *
 * Return: the bytes copied, 0 if there are no more, or an error.
 */
ssize_t sudoku_stream_read(struct sudoku_stream *stream, struct iov_iter *to, bool nowait)
{
	bool channel = stream->role == SUDOKU_CHANNEL;
	ssize_t ret;
	int err = 0;

	if (!channel && (!stream->sheet || sudoku_sheet_is_empty(stream->sheet)))
		return -ENODATA;
	if (!iov_iter_count(to))
		return 0;
	if (READ_ONCE(stream->ready) && nowait) {
		err = -EAGAIN;
	} else if (READ_ONCE(stream->ready) && mutex_trylock(&stream->write_lock)) {
		/* Had the lock been held, the write that held it would see to the line. */
		err = answer_early(stream);
		sudoku_stream_unlock(stream);
	}

	if (nowait && !mutex_trylock(&stream->read_lock))
		return -EAGAIN;
	if (!nowait && mutex_lock_interruptible(&stream->read_lock))
		return -ERESTARTSYS;
	ret = sudoku_sheet_read(stream->sheet, &stream->cursor, to);
	if (channel)
		sudoku_sheet_consume(stream->sheet, &stream->cursor);
	mutex_unlock(&stream->read_lock);
	return ret ?: err;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_read);

/* A read-only file always is, like any file: its end is something to read as well. */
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
	return stream->role != SUDOKU_READER && sudoku_quota_has_room(&stream->user->quota);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_writable);
