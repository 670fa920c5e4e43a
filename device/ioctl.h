/* SPDX-License-Identifier: GPL-2.0 */
/* The batch call. */
#ifndef SUDOKU_IOCTL_H
#define SUDOKU_IOCTL_H

#include "solve.h"

long sudoku_ioctl_solve(const struct sudoku_batch __user *argument,
			struct sudoku_solve **paused_job);

#endif /* SUDOKU_IOCTL_H */
