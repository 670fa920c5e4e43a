// SPDX-License-Identifier: GPL-2.0
/* The life of an open file, and reading from it. Writing is in write.c. */

#include <linux/poll.h>
#include <linux/slab.h>

#include "compat/kernel.h"
#include "job.h"
#include "stream.h"

static bool is_write_only(const struct sudoku_stream *stream)
{
	return stream->role == SUDOKU_WRITER || stream->role == SUDOKU_APPENDER;
}

/*
 * After "sudo tee", a plain "cat" must not print an older answer. So whoever ran
 * sudo gets an empty sheet, as if they had opened the device themselves.
 */
static int give_patron_an_empty_sheet(struct sudoku_stream *stream)
{
	struct task_struct *task = sudoku_job_get_patron();
	struct sudoku_sheet *sheet = NULL;
	kuid_t uid;

	if (!task)
		return 0;
	uid = task_cred_xxx(task, euid);
	if (!uid_eq(uid, stream->user->uid)) {
		stream->patron = sudoku_user_get(uid);
		sheet = stream->patron ? sudoku_job_begin_writing(stream->patron, task, false) :
					 ERR_PTR(-ENOMEM);
	}
	put_task_struct(task);
	if (IS_ERR_OR_NULL(sheet))
		return PTR_ERR_OR_ZERO(sheet);
	sudoku_job_end_writing(stream->patron, sheet, false);
	sudoku_sheet_put(sheet);
	return 0;
}

static struct sudoku_sheet *sheet_to_write(struct sudoku_stream *stream)
{
	int err;

	if (stream->role == SUDOKU_CHANNEL)
		return sudoku_sheet_create(&stream->user->quota) ?: ERR_PTR(-ENOMEM);
	stream->slot = sudoku_slot_create();
	err = stream->slot ? give_patron_an_empty_sheet(stream) : -ENOMEM;
	if (err)
		return ERR_PTR(err);
	/* This comes last: an open that fails must not replace the user's sheet. */
	return sudoku_job_begin_writing(stream->user, current, stream->role == SUDOKU_APPENDER);
}

/* Returns the new stream, or -ENOMEM, or -ENOSPC if the user has too many sheets. */
struct sudoku_stream *sudoku_stream_open(kuid_t uid, enum sudoku_role role)
{
	struct sudoku_stream *stream = kzalloc(sizeof(*stream), GFP_KERNEL_ACCOUNT);
	int err = -ENOMEM;

	if (!stream)
		return ERR_PTR(err);
	stream->role = role;
	init_waitqueue_head(&stream->wait);
	sudoku_room_waiter_init(&stream->room, &stream->wait);
	mutex_init(&stream->read_lock);
	mutex_init(&stream->write_lock);

	stream->user = sudoku_user_get(uid);
	if (!stream->user)
		goto free_stream;
	if (role == SUDOKU_READER) {
		stream->sheet = sudoku_job_begin_reading(stream->user);
		return stream;
	}

	stream->splitter.held = kmalloc(SUDOKU_LINE_MAX, GFP_KERNEL_ACCOUNT);
	if (!stream->splitter.held)
		goto put_users;
	stream->sheet = sheet_to_write(stream);
	err = PTR_ERR_OR_ZERO(stream->sheet);
	if (err)
		goto free_line;
	return stream;

free_line:
	kfree(stream->splitter.held);
put_users:
	kfree(stream->slot);
	sudoku_user_put(stream->patron);
	sudoku_user_put(stream->user);
free_stream:
	kfree(stream);
	return ERR_PTR(err);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_open);

/* No other call on the stream is running or can start, so this takes neither of its locks. */
void sudoku_stream_close(struct sudoku_stream *stream)
{
	sudoku_room_forget(&stream->room);
	if (is_write_only(stream)) {
		sudoku_stream_end_text(stream);
		sudoku_job_end_writing(stream->user, stream->sheet,
				       stream->role == SUDOKU_WRITER && !stream->written);
	}
	sudoku_job_free_replaced(stream->user);
	if (stream->patron)
		sudoku_job_free_replaced(stream->patron);

	sudoku_scratch_free(stream);
	sudoku_drop_draft(stream);
	sudoku_solve_free(stream->paused_job);
	kfree(stream->splitter.held);
	kfree(stream->slot);
	sudoku_sheet_put(stream->sheet);
	sudoku_user_put(stream->patron);
	sudoku_user_put(stream->user);
	mutex_destroy(&stream->read_lock);
	mutex_destroy(&stream->write_lock);
	kfree(stream);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_close);

/* Ends a call that holds the write lock. */
void sudoku_stream_unlock(struct sudoku_stream *stream)
{
	__poll_t events = EPOLLIN | EPOLLRDNORM;

	if (stream->role == SUDOKU_CHANNEL)
		WRITE_ONCE(stream->ready, sudoku_splitter_has_question(&stream->splitter));
	if (!stream->staged)
		sudoku_drop_draft(stream);
	/* A paused search is kept, but not at a limit: its own list may be what fills it. */
	if (stream->scratch &&
	    (!stream->scratch->solve.paused || !sudoku_quota_has_room(&stream->user->quota)))
		sudoku_scratch_free(stream);
	/* A writer that has met a limit may now sleep in epoll, which does not ask us again. */
	if (stream->write_error == -ENOSPC && sudoku_stream_writable(stream))
		events |= EPOLLOUT | EPOLLWRNORM;
	mutex_unlock(&stream->write_lock);
	/* Pollers come last: a read can answer a line only if it finds the lock free. */
	wake_up_interruptible_poll(&stream->wait, events);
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
		/* If a write holds the lock, that write will answer the line. */
		struct sudoku_input question = { .then = SUDOKU_INPUT_ASKS };

		WRITE_ONCE(stream->ready, false);
		err = sudoku_answer_input(stream, &question);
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

/* If it is not writable now, its pollers are woken when it may be. */
bool sudoku_stream_writable(struct sudoku_stream *stream)
{
	if (stream->role == SUDOKU_READER)
		return false;
	/* Staged answers may be what fills the limit, and only more text can end their run. */
	if (sudoku_quota_has_room(&stream->user->quota) || READ_ONCE(stream->staged))
		return true;
	sudoku_job_free_replaced(stream->user);
	sudoku_room_await(&stream->room);
	return sudoku_quota_has_room(&stream->user->quota);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_stream_writable);
