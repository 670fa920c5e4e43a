/* SPDX-License-Identifier: GPL-2.0 */
/* Each user's current sheet: what "echo >" writes and "cat" reads. */
#ifndef SUDOKU_USERS_H
#define SUDOKU_USERS_H

#include "device/sheet.h"

struct sudoku_sheet *sudoku_users_find(kuid_t uid);
struct sudoku_sheet *sudoku_users_begin_writing(kuid_t uid, bool append);
void sudoku_users_end_writing(struct sudoku_sheet *sheet);
void sudoku_users_exit(void);

#endif /* SUDOKU_USERS_H */
