/* SPDX-License-Identifier: GPL-2.0 */
/* Which of a user's sheets a process means. */
#ifndef SUDOKU_JOB_H
#define SUDOKU_JOB_H

#include <linux/sched.h>

#include "user.h"

#define SUDOKU_MAX_SHEETS	1024	/* that are listed for one user */

struct sudoku_sheet *sudoku_job_begin_reading(struct sudoku_user *user);
struct sudoku_sheet *sudoku_job_begin_writing(struct sudoku_user *user, struct task_struct *writer,
					      bool append);
void sudoku_job_end_writing(struct sudoku_user *user, struct sudoku_sheet *sheet, bool free_older);
struct task_struct *sudoku_job_get_patron(void);
void sudoku_job_free_replaced(struct sudoku_user *user);
void sudoku_job_free_all(struct sudoku_user *user);

#endif /* SUDOKU_JOB_H */
