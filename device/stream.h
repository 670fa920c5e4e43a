/* SPDX-License-Identifier: GPL-2.0 */
/* One open file: text in, answers out. */
#ifndef SUDOKU_STREAM_H
#define SUDOKU_STREAM_H

#include "answer.h"
#include "user.h"

enum sudoku_role {
	SUDOKU_READER,		/* <   reads the user's current sheet */
	SUDOKU_WRITER,		/* >   starts a new one */
	SUDOKU_APPENDER,	/* >>  adds to it */
	SUDOKU_CHANNEL,		/* <>  has a private sheet, which reading consumes */
};

/**
 * struct sudoku_stream - the state of one open file
 * @role: how it was opened
 * @user: who opened it
 * @sheet: a reference; NULL if it is read-only and its user had none
 * @wait: its pollers
 * @room: passes the wakeups of sudoku_room_wait on to @wait
 * @paused_job: a search that a signal stopped in an ioctl; taken and put with xchg()
 * @read_lock: guards @cursor
 * @cursor: how far it has read
 * @write_lock: guards the fields below
 * @reader: how far its text has been read; NULL if it is read-only
 * @scratch: allocated during a call, and kept only for a paused search
 * @ready: on a channel, a read would find an item in @reader; read without the lock
 * @write_error: why the last write did not take all its bytes, or 0
 * @owed: a byte that @reader has had, but that no write has yet reported as taken
 *
 * The file owns it. Threads and forked children share a file, hence the locks.
 * Neither is ever taken with the other held; the sheet's lock nests in both.
 */
struct sudoku_stream {
	enum sudoku_role role;
	struct sudoku_user *user;
	struct sudoku_sheet *sheet;
	wait_queue_head_t wait;
	wait_queue_entry_t room;
	struct sudoku_solve *paused_job;

	struct mutex read_lock;		/* one read at a time */
	struct sudoku_cursor cursor;

	struct mutex write_lock;	/* one write at a time */
	struct sudoku_reader *reader;
	struct sudoku_scratch *scratch;
	bool ready;
	int write_error;
	struct {
		bool is_owed;
		u8 byte;
	} owed;
};

/* stream.c */
struct sudoku_stream *sudoku_stream_open(kuid_t uid, enum sudoku_role role);
void sudoku_stream_close(struct sudoku_stream *stream);
ssize_t sudoku_stream_read(struct sudoku_stream *stream, struct iov_iter *to, bool nowait);
bool sudoku_stream_readable(struct sudoku_stream *stream);
bool sudoku_stream_writable(struct sudoku_stream *stream);
struct sudoku_scratch *sudoku_stream_scratch(struct sudoku_stream *stream);
void sudoku_stream_unlock(struct sudoku_stream *stream);

/* write.c */
ssize_t sudoku_stream_write(struct sudoku_stream *stream, struct iov_iter *from);

#endif /* SUDOKU_STREAM_H */
