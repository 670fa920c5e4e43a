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
};

/* In MiB. They are module parameters and can change at any time. */
extern unsigned int sudoku_user_limit_mb;
extern unsigned int sudoku_total_limit_mb;

/* Woken when there may be room again. */
extern wait_queue_head_t sudoku_room_wait;

int sudoku_quota_charge(struct sudoku_quota *quota, bool force);
void sudoku_quota_uncharge(struct sudoku_quota *quota, unsigned long blocks);
bool sudoku_quota_has_room(struct sudoku_quota *quota);
void sudoku_quota_wake(void);
u64 sudoku_quota_bytes_held(void);

#endif /* SUDOKU_QUOTA_H */
