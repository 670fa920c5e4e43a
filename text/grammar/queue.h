/* SPDX-License-Identifier: GPL-2.0 */
/* The last stage: what has been found, in order, until the reader hands it out. */
#ifndef SUDOKU_QUEUE_H
#define SUDOKU_QUEUE_H

#include "directive.h"
#include "fault.h"
#include "stored.h"

/* The most abutting grids that stage 7 holds back. More would not fit a reader in 16 KiB. */
#define SUDOKU_CHAIN_GRIDS	46

/*
 * The queue is emptied before each step of the reader. One step adds at most the
 * grids of a chain and a fault about them, three answers for what a list and the
 * rows leave over, and one for the line itself.
 */
#define SUDOKU_QUEUE_MAX	(SUDOKU_CHAIN_GRIDS + 5)

struct sudoku_queue {
	struct sudoku_settings settings;	/* the directives in force */
	struct sudoku_stored stored;
	bool answered;				/* something has been added */
	u8 count, taken;
	struct sudoku_entry {
		struct sudoku_found found;
		struct sudoku_settings settings;
	} entry[SUDOKU_QUEUE_MAX];
};

static inline void sudoku_queue_add(struct sudoku_queue *queue, const struct sudoku_found *found)
{
	if (sudoku_stored_skips(&queue->stored, found->bad ? NULL : &found->grid))
		return;
	queue->entry[queue->count].found = *found;
	queue->entry[queue->count++].settings = queue->settings;
	queue->answered = true;
}

/* Returns NULL if it is empty. The entry lasts until the next is added. */
static inline const struct sudoku_entry *sudoku_queue_take(struct sudoku_queue *queue)
{
	const struct sudoku_entry *entry = &queue->entry[queue->taken];

	if (!queue->count)
		return NULL;
	if (++queue->taken == queue->count) {
		queue->count = 0;
		queue->taken = 0;
	}
	return entry;
}

#endif /* SUDOKU_QUEUE_H */
