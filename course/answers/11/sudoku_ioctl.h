/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/* For user space too. Each structure has the same layout in 32-bit and 64-bit programs. */
#ifndef SUDOKU_IOCTL_H
#define SUDOKU_IOCTL_H

#include <linux/ioctl.h>
#include <linux/types.h>

enum sudoku_state {
	SUDOKU_IDLE,		/* the module's own puzzle, which is not searched */
	SUDOKU_BUSY,
	SUDOKU_SOLVED,
	SUDOKU_UNSOLVABLE,
	SUDOKU_TIMEOUT,
};

struct sudoku_request {
	__aligned_u64 cells;	/* the address of 81 bytes, each from 0 to 9 */
	__u32 deadline_ms;	/* or 0, for the module's */
	__u32 flags;		/* must be 0, so that they can get a meaning later */
};

struct sudoku_status {
	__u32 state;		/* an enum sudoku_state */
	__u32 reserved;		/* always 0 */
	__aligned_u64 steps;	/* that the search has taken */
};

#define SUDOKU_SUBMIT	_IOW('S', 0xe0, struct sudoku_request)
#define SUDOKU_STATUS	_IOR('S', 0xe1, struct sudoku_status)

#endif /* SUDOKU_IOCTL_H */
