// SPDX-License-Identifier: GPL-2.0
/*
 * Times one way of asking the device, for one puzzle and for a million.
 *
 *	calls DIRECTIVES|ioctl < set
 *
 * It prints the seconds for each puzzle: alone, in the million, and that again without
 * what as many empty system calls take. Under User Mode Linux they are costly.
 */

#include <fcntl.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <linux/kernel.h>

#include "bench/lines.h"

#define BATCH		10000
#define MILLION		1000000
#define RUNS		5
#define SHORT_RUNS	1000

static char text[BATCH * LINE_SIZE], answers[BATCH * 400];
static struct sudoku_job jobs[BATCH];
static int fd;

/* Each of these returns how many system calls it has made. */

static int by_text(unsigned int count)
{
	ssize_t len = count * LINE_SIZE;

	if (write(fd, text, len) != len || read(fd, answers, sizeof(answers) - 1) < (ssize_t)count)
		err(1, "/dev/sudoku");
	return 2;
}

static int by_ioctl(unsigned int count)
{
	struct sudoku_batch batch = { .jobs = (uintptr_t)jobs, .nr_jobs = count };

	if (ioctl(fd, SUDOKU_IOC_SOLVE, &batch) != (int)count || jobs[0].status != SUDOKU_SOLVED)
		err(1, "SUDOKU_IOC_SOLVE");
	return 1;
}

static int do_nothing(unsigned int count)
{
	(void)count;
	getppid();
	return 1;
}

static double best_time(int (*ask)(unsigned int count), unsigned int count, int *calls)
{
	double best = 1e9;

	for (int run = 0; run < (count == 1 ? SHORT_RUNS : RUNS); run++) {
		double start = seconds(CLOCK_MONOTONIC);

		*calls = 0;
		for (unsigned int done = 0; done < count; done += BATCH)
			*calls += ask(min_t(unsigned int, count, BATCH));
		best = min(best, seconds(CLOCK_MONOTONIC) - start);
	}
	return best;
}

int main(int argc, char **argv)
{
	struct puzzles set = read_puzzles(stdin);
	int (*ask)(unsigned int count), calls, empty_calls;
	double alone, million, call;

	if (argc != 2 || !set.count)
		errx(2, "usage: calls DIRECTIVES|ioctl < set");
	for (int i = 0; i < BATCH; i++) {
		grid_to_line(text + i * LINE_SIZE, &set.grids[i % set.count]);
		memcpy(jobs[i].puzzle, &set.grids[i % set.count], SUDOKU_CELLS);
	}
	ask = strcmp(argv[1], "ioctl") ? by_text : by_ioctl;
	fd = open("/dev/sudoku", O_RDWR);
	if (fd < 0 || (ask == by_text && dprintf(fd, "%s\n", argv[1]) < 0))
		err(1, "/dev/sudoku");

	alone = best_time(ask, 1, &calls);
	million = best_time(ask, MILLION, &calls);
	call = best_time(do_nothing, MILLION, &empty_calls) / empty_calls;
	if (strstr(answers, ": line "))
		errx(1, "not every puzzle is solved");
	printf("%g %g %g\n", alone, million / MILLION, (million - calls * call) / MILLION);
	return 0;
}
