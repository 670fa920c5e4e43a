/* SPDX-License-Identifier: GPL-2.0 */
/* What the driver keeps for one user. */
#ifndef SUDOKU_USER_H
#define SUDOKU_USER_H

#include <linux/llist.h>
#include <linux/uidgid.h>

#include "sheet.h"

/**
 * struct sudoku_user - one effective uid
 * @uid: which
 * @files: its open files; guarded by the lock of the table of users
 * @quota: counts the blocks on all its sheets
 * @replaced: sheets that have left @sheets, and wait to be freed
 * @lock: guards @sheets
 * @sheets: what "echo >" wrote and "cat" can read, newest first; see job.c
 *
 * It lives while it has an open file or an answer. A sheet that is on neither
 * list belongs to an open file, so no sheet outlives @quota.
 */
struct sudoku_user {
	kuid_t uid;
	unsigned int files;
	struct sudoku_quota quota;
	struct llist_head replaced;

	struct mutex lock;	/* only open and close take it */
	struct list_head sheets;
};

struct sudoku_user *sudoku_user_get(kuid_t uid);
void sudoku_user_put(struct sudoku_user *user);
void sudoku_users_exit(void);

#endif /* SUDOKU_USER_H */
