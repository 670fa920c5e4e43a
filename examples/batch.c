// SPDX-License-Identifier: GPL-2.0
/*
 * Solve an array of puzzles with the ioctl, and check that each is unique.
 *
 *	cc -I../include/uapi batch.c && ./a.out PUZZLE...
 */

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include <linux/sudoku.h>

static const char * const verdicts[] = {
	[SUDOKU_SOLVED]		= "solved",
	[SUDOKU_UNSOLVABLE]	= "unsolvable",
	[SUDOKU_MULTIPLE]	= "multiple",
	[SUDOKU_GAVE_UP]	= "gave-up",
	[SUDOKU_INVALID]	= "invalid",
};

static void read_job(struct sudoku_job *job, const char *text)
{
	if (strlen(text) != SUDOKU_CELLS || text[strspn(text, ".0123456789")])
		errx(2, "not 81 digits or dots: %s", text);
	for (int i = 0; i < SUDOKU_CELLS; i++)
		job->puzzle[i] = text[i] == '.' ? 0 : text[i] - '0';
}

/* Like write(), the call can stop short, and returns how far it got. */
static void solve_jobs(int fd, struct sudoku_job *jobs, unsigned int count)
{
	struct sudoku_batch batch = {
		.jobs		= (uintptr_t)jobs,
		.nr_jobs	= count,
		.mode		= SUDOKU_MODE_UNIQUE,
	};

	while (batch.nr_jobs) {
		int done = ioctl(fd, SUDOKU_IOC_SOLVE, &batch);

		if (done >= 0) {
			batch.jobs += done * sizeof(*jobs);
			batch.nr_jobs -= done;
		} else if (errno != EINTR) {
			err(2, "SUDOKU_IOC_SOLVE");
		}
	}
}

static void print_job(const struct sudoku_job *job)
{
	if (job->status == SUDOKU_SOLVED) {
		for (int i = 0; i < SUDOKU_CELLS; i++)
			putchar('0' + job->solution[i]);
		putchar(' ');
	}
	printf("%s after %llu guesses\n", verdicts[job->status], job->guesses);
}

int main(int argc, char **argv)
{
	struct sudoku_job *jobs;
	int fd, count = argc - 1;

	if (count < 1)
		errx(2, "usage: batch PUZZLE...");
	jobs = calloc(count, sizeof(*jobs));
	if (!jobs)
		err(2, "calloc");
	for (int i = 0; i < count; i++)
		read_job(&jobs[i], argv[i + 1]);

	/* Any open will do, but a write-only one would start a new sheet. */
	fd = open("/dev/sudoku", O_RDONLY);
	if (fd < 0)
		err(2, "/dev/sudoku");
	solve_jobs(fd, jobs, count);

	for (int i = 0; i < count; i++)
		print_job(&jobs[i]);
	free(jobs);
	return 0;
}
