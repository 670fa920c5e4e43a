/* SPDX-License-Identifier: GPL-2.0 */
/* One open file: text in, answers out. */
#ifndef SUDOKU_STREAM_H
#define SUDOKU_STREAM_H

#include <linux/sizes.h>

#include "solve.h"
#include "splitter.h"
#include "user.h"

enum sudoku_role {
	SUDOKU_READER,		/* <   reads one of the user's sheets */
	SUDOKU_WRITER,		/* >   starts a new one */
	SUDOKU_APPENDER,	/* >>  adds to one */
	SUDOKU_CHANNEL,		/* <>  has a private sheet, which reading consumes */
};

/* What is too large for the kernel stack, and no idle file needs. */
struct sudoku_scratch {
	struct sudoku_solve solve;
	u8 text[SZ_8K];		/* the user's, copied so that it cannot change under us */
};

/* The answers of one write, which under "@errors=fail" decide whether it fails. */
struct sudoku_outcome {
	bool valid, staged_valid, invalid;
};

/**
 * struct sudoku_stream - the state of one open file
 * @role: how it was opened
 * @user: who opened it
 * @patron: the user who ran sudo to write, or NULL
 * @sheet: a reference; NULL if it is read-only and its user had none
 * @slot: if it is write-only, the memory for a last line that says what went wrong
 * @wait: its pollers
 * @room: wakes @wait when a limit has room again
 * @paused_job: a search that a signal stopped in an ioctl; taken and put with xchg()
 * @read_lock: guards @cursor
 * @cursor: how far it has read
 * @write_lock: guards the fields below
 * @splitter: how far its text has been read
 * @draft: where a run's answers are staged, or NULL
 * @staged: @draft has answers; read without the lock
 * @scratch: allocated during a call, and kept only for a paused search
 * @ready: on a channel, a read would have something to answer; read without the lock
 * @written: it has had a write
 * @write_error: why the last write did not take all its bytes, or 0
 * @outcome: of that write
 *
 * The file owns it. Threads and forked children share a file, hence the locks.
 * Neither is ever taken with the other held; the sheet's lock nests in both.
 */
struct sudoku_stream {
	enum sudoku_role role;
	struct sudoku_user *user, *patron;
	struct sudoku_sheet *sheet;
	struct sudoku_block *slot;
	wait_queue_head_t wait;
	struct sudoku_room_waiter room;
	struct sudoku_solve *paused_job;

	struct mutex read_lock;		/* one read at a time */
	struct sudoku_cursor cursor;

	struct mutex write_lock;	/* one write at a time */
	struct sudoku_splitter splitter;
	struct sudoku_sheet *draft;
	struct sudoku_scratch *scratch;
	bool staged;
	bool ready;
	bool written;
	int write_error;
	struct sudoku_outcome outcome;
};

/* stream.c */
struct sudoku_stream *sudoku_stream_open(kuid_t uid, enum sudoku_role role);
void sudoku_stream_close(struct sudoku_stream *stream);
ssize_t sudoku_stream_read(struct sudoku_stream *stream, struct iov_iter *to, bool nowait);
bool sudoku_stream_readable(struct sudoku_stream *stream);
bool sudoku_stream_writable(struct sudoku_stream *stream);
void sudoku_stream_unlock(struct sudoku_stream *stream);

/* write.c */
ssize_t sudoku_stream_write(struct sudoku_stream *stream, struct iov_iter *from);
void sudoku_stream_end_text(struct sudoku_stream *stream);

/* answer.c */
int sudoku_answer_input(struct sudoku_stream *stream, struct sudoku_input *input);
void sudoku_drop_draft(struct sudoku_stream *stream);
struct sudoku_scratch *sudoku_scratch_get(struct sudoku_stream *stream);
void sudoku_scratch_free(struct sudoku_stream *stream);

#endif /* SUDOKU_STREAM_H */
