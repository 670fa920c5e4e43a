/* SPDX-License-Identifier: GPL-2.0 */
/* A sheet: answers that are held for a user to read. */
#ifndef SUDOKU_SHEET_H
#define SUDOKU_SHEET_H

#include <linux/kref.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/uio.h>

#include "quota.h"

/* A slot is a small block for one line of at most this many bytes. */
#define SUDOKU_SLOT_MAX	160

/**
 * struct sudoku_sheet - a list of blocks of text, which only grows at its end
 * @ref: one for each open file, and one while it is on its user's list
 * @quota: what its blocks are counted against
 * @lock: guards @blocks and each block's length. It is never held over a user
 *	copy or a search, so a reader and a writer do not wait for each other.
 * @blocks: the text
 * @slots: how many of them are slots
 */
struct sudoku_sheet {
	struct kref ref;
	struct sudoku_quota *quota;

	struct mutex lock;	/* held only for a moment */
	struct list_head blocks;
	int slots;
};

/* A reader's place on a sheet. All zeros is the start. */
struct sudoku_cursor {
	struct sudoku_block *block;
	size_t offset;
	bool started;
};

struct sudoku_sheet *sudoku_sheet_create(struct sudoku_quota *quota);
void sudoku_sheet_put(struct sudoku_sheet *sheet);

int sudoku_sheet_append(struct sudoku_sheet *sheet, const char *text, size_t len);
struct sudoku_block *sudoku_slot_create(void);
void sudoku_sheet_end_with(struct sudoku_sheet *sheet, struct sudoku_block **slot,
			   const char *text, size_t len);
void sudoku_sheet_move(struct sudoku_sheet *sheet, struct sudoku_sheet *draft);
ssize_t sudoku_sheet_read(struct sudoku_sheet *sheet, struct sudoku_cursor *cursor,
			  struct iov_iter *to);
void sudoku_sheet_consume(struct sudoku_sheet *sheet, struct sudoku_cursor *cursor);
bool sudoku_sheet_is_empty(struct sudoku_sheet *sheet);

#endif /* SUDOKU_SHEET_H */
