/* SPDX-License-Identifier: GPL-2.0 */
/* One open file: text in, answers out. */
#ifndef SUDOKU_STREAM_H
#define SUDOKU_STREAM_H

#include <linux/wait.h>

#include "text/reader.h"
#include "device/sheet.h"

enum sudoku_role {
	SUDOKU_READER,		/* <   reads the user's current sheet */
	SUDOKU_WRITER,		/* >   starts a new one */
	SUDOKU_APPENDER,	/* >>  adds to it */
	SUDOKU_CHANNEL,		/* <>  has a private sheet, which reading consumes */
};

/**
 * struct sudoku_stream - the state of one open file
 * @role: how it was opened
 * @sheet: a reference; NULL for a reader whose user had none
 * @wait: pollers that wait for an answer
 * @paused_job: a search that a signal stopped in an ioctl; taken and put with xchg()
 * @read_lock: guards @cursor
 * @cursor: how far it has read
 * @write_lock: guards the fields below
 * @ready: on a channel, a read would end a puzzle; read without the lock
 * @work: allocated during a write, and kept only for a paused search
 * @line: the parser's buffer; NULL for a reader
 * @parser: how far it has parsed
 *
 * The file owns it. Threads and forked children share a file, hence the locks.
 * Neither is ever taken with the other held; the sheet's lock nests in both.
 */
struct sudoku_stream {
	enum sudoku_role role;
	struct sudoku_sheet *sheet;
	wait_queue_head_t wait;
	struct sudoku_search *paused_job;

	struct mutex read_lock;		/* one read at a time */
	struct sudoku_cursor cursor;

	struct mutex write_lock;	/* one write at a time */
	bool ready;
	struct sudoku_work *work;
	u8 *line;
	struct sudoku_parser parser;
};

struct sudoku_stream *sudoku_stream_open(kuid_t uid, enum sudoku_role role);
void sudoku_stream_close(struct sudoku_stream *stream);
ssize_t sudoku_stream_write(struct sudoku_stream *stream, struct iov_iter *from);
ssize_t sudoku_stream_read(struct sudoku_stream *stream, struct iov_iter *to);
bool sudoku_stream_readable(struct sudoku_stream *stream);
bool sudoku_stream_writable(struct sudoku_stream *stream);

#endif /* SUDOKU_STREAM_H */
