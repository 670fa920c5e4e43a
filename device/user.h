/* SPDX-License-Identifier: GPL-2.0 */
/* What the driver keeps for one user. */
#ifndef SUDOKU_USER_H
#define SUDOKU_USER_H

#include <linux/uidgid.h>

#include "sheet.h"

/**
 * struct sudoku_user - one effective uid
 * @uid: which
 * @files: its open files; guarded by the lock of the table of users
 * @quota: counts the blocks on all its sheets
 * @lock: guards the fields below
 * @sheet: a reference to what "echo >" last wrote and "cat" reads, or NULL
 * @writers: its write-only files
 *
 * It lives while it has an open file, or answers on @sheet. Every other sheet of
 * the user belongs to an open file, so no sheet outlives @quota.
 */
struct sudoku_user {
	kuid_t uid;
	unsigned int files;
	struct sudoku_quota quota;

	struct mutex lock;	/* only open and close take it */
	struct sudoku_sheet *sheet;
	unsigned int writers;
};

struct sudoku_user *sudoku_user_get(kuid_t uid);
void sudoku_user_put(struct sudoku_user *user);
struct sudoku_sheet *sudoku_user_current_sheet(struct sudoku_user *user);
struct sudoku_sheet *sudoku_user_begin_writing(struct sudoku_user *user, bool append);
unsigned int sudoku_user_end_writing(struct sudoku_user *user);
void sudoku_users_exit(void);

#endif /* SUDOKU_USER_H */
