/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * The binary interface of /dev/sudoku: see sudoku(4).
 *
 * Every field has a fixed size and its natural alignment, so 32-bit and 64-bit
 * programs share one layout.
 */
#ifndef _UAPI_LINUX_SUDOKU_H
#define _UAPI_LINUX_SUDOKU_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define SUDOKU_CELLS		81
#define SUDOKU_DEFAULT_LIMIT	1000000

/**
 * enum sudoku_mode - what to find out about a puzzle
 * @SUDOKU_MODE_SMALLEST: the solution that is smallest in reading order
 * @SUDOKU_MODE_ANY: the first solution found
 * @SUDOKU_MODE_UNIQUE: the solution, if there is only one
 * @SUDOKU_MODE_COUNT: the number of solutions, up to a limit
 */
enum sudoku_mode {
	SUDOKU_MODE_SMALLEST	= 0,
	SUDOKU_MODE_ANY		= 1,
	SUDOKU_MODE_UNIQUE	= 2,
	SUDOKU_MODE_COUNT	= 3,
};

/**
 * enum sudoku_status - the verdict on a puzzle; never 0
 * @SUDOKU_SOLVED: it has a solution
 * @SUDOKU_UNSOLVABLE: it is proven to have none
 * @SUDOKU_MULTIPLE: it has several, and the mode is %SUDOKU_MODE_UNIQUE
 * @SUDOKU_GAVE_UP: the search used up the max_guesses module parameter
 * @SUDOKU_INVALID: a cell is above 9, or a row, column or box repeats a digit
 */
enum sudoku_status {
	SUDOKU_SOLVED		= 1,
	SUDOKU_UNSOLVABLE	= 2,
	SUDOKU_MULTIPLE		= 3,
	SUDOKU_GAVE_UP		= 4,
	SUDOKU_INVALID		= 5,
};

/**
 * struct sudoku_job - one puzzle and its result
 * @puzzle: in: the cells in reading order, 1 to 9, or 0 for a blank
 * @solution: out: a solution if @status is %SUDOKU_SOLVED or %SUDOKU_MULTIPLE,
 *	else zeros
 * @status: out: an &enum sudoku_status
 * @reserved: out: zero
 * @count: out: the solutions found. The search stops at 1 in %SUDOKU_MODE_ANY,
 *	at the limit in %SUDOKU_MODE_COUNT, and at 2 in the other modes.
 * @guesses: out: the guesses that it took
 */
struct sudoku_job {
	__u8 puzzle[SUDOKU_CELLS];
	__u8 solution[SUDOKU_CELLS];
	__u16 status;
	__u32 reserved;
	__aligned_u64 count;
	__aligned_u64 guesses;
};

/**
 * struct sudoku_batch - the argument of %SUDOKU_IOC_SOLVE
 * @jobs: the address of an array of &struct sudoku_job
 * @nr_jobs: its length, at most INT_MAX
 * @mode: an &enum sudoku_mode
 * @limit: where %SUDOKU_MODE_COUNT stops, or 0 for %SUDOKU_DEFAULT_LIMIT; the
 *	other modes ignore it
 * @flags: must be 0
 */
struct sudoku_batch {
	__aligned_u64 jobs;
	__u32 nr_jobs;
	__u32 mode;
	__aligned_u64 limit;
	__aligned_u64 flags;
};

/*
 * Solves the jobs in order and returns how many are done. As with write(), a
 * signal or a fault after some progress gives a short count, and an error
 * (EINTR, EFAULT, EINVAL, ENOMEM) means that no job is done.
 */
#define SUDOKU_IOC_SOLVE	_IOW(0xB9, 0x00, struct sudoku_batch)

#endif /* _UAPI_LINUX_SUDOKU_H */
