/* SPDX-License-Identifier: GPL-2.0 */
/* The limits on held answers, for each user and for all together. */
#ifndef SUDOKU_QUOTA_H
#define SUDOKU_QUOTA_H

#include <linux/poll.h>
#include <linux/uidgid.h>

/* Answers are stored, and counted, in blocks of this many bytes. */
#define SUDOKU_BLOCK_SIZE	4096

struct sudoku_quota;

/* In MiB. They are module parameters and can change at any time. */
extern unsigned int sudoku_user_limit_mb;
extern unsigned int sudoku_total_limit_mb;

struct sudoku_quota *sudoku_quota_get(kuid_t uid);
void sudoku_quota_put(struct sudoku_quota *quota);
void sudoku_quota_add_writer(struct sudoku_quota *quota);
unsigned int sudoku_quota_drop_writer(struct sudoku_quota *quota);

int sudoku_quota_charge(struct sudoku_quota *quota, bool force);
void sudoku_quota_uncharge(struct sudoku_quota *quota, unsigned long blocks);
bool sudoku_quota_has_room(struct sudoku_quota *quota);
void sudoku_quota_poll_wait(struct file *file, poll_table *wait);
void sudoku_quota_wake(void);
u64 sudoku_quota_bytes_held(void);
void sudoku_quota_exit(void);

#endif /* SUDOKU_QUOTA_H */
