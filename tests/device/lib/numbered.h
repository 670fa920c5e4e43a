/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Puzzles whose answers tell which puzzle they belong to, so that one that is
 * lost, doubled, torn or delivered to the wrong reader shows.
 */
#ifndef NUMBERED_H
#define NUMBERED_H

#include "check.h"

#include <linux/sudoku.h>

#define NUMBERS		362880	/* they repeat after that */
#define LINE		82	/* the bytes of a puzzle or an answer, with the newline */

/* The empty grid: counting its solutions takes as long as the limit says. */
#define EMPTY	"................................................................................."

/* @count lines from number @first on, as one string from malloc(). */
char *puzzles(unsigned int first, unsigned int count);
char *answers(unsigned int first, unsigned int count);

/* Which answer this line is, or -1 if it is none. */
int number_of(const char *line);

/* The same for the ioctl. */
void fill_jobs(struct sudoku_job *jobs, unsigned int first, unsigned int count);
bool jobs_are_solved(const struct sudoku_job *jobs, unsigned int first, unsigned int count);

#endif /* NUMBERED_H */
