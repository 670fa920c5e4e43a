/* SPDX-License-Identifier: GPL-2.0 */
/* The limits on held answers, for each user and for all together. */
#ifndef SUDOKU_QUOTA_H
#define SUDOKU_QUOTA_H

#include <linux/atomic.h>
#include <linux/wait.h>

/* Answers are stored, and counted, in blocks of this many bytes. */
#define SUDOKU_BLOCK_SIZE	4096

/* What one user holds. All zeros is nothing. */
struct sudoku_quota {
	atomic_long_t blocks;
	atomic_t slots;		/* last lines, which no limit counts */
};

/* In MiB. They are module parameters and can change at any time. */
extern unsigned int sudoku_user_limit_mb;
extern unsigned int sudoku_total_limit_mb;

/* A file that has found no room. AIO lets it name only one wait queue, so that is its own. */
struct sudoku_room_waiter {
	struct list_head node;
	wait_queue_head_t *wait;
	bool has_waited;
};

static inline void sudoku_room_waiter_init(struct sudoku_room_waiter *waiter,
					   wait_queue_head_t *wait)
{
	INIT_LIST_HEAD(&waiter->node);
	waiter->wait = wait;
}

void sudoku_room_await(struct sudoku_room_waiter *waiter);
void sudoku_room_forget(struct sudoku_room_waiter *waiter);
void sudoku_room_wake(void);

int sudoku_quota_charge(struct sudoku_quota *quota);
void sudoku_quota_uncharge(struct sudoku_quota *quota, unsigned long blocks);
bool sudoku_quota_has_room(struct sudoku_quota *quota);
u64 sudoku_quota_bytes_held(void);

#endif /* SUDOKU_QUOTA_H */
