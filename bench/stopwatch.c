// SPDX-License-Identifier: GPL-2.0
/*
 * Times the device from inside the guest, and checks its answers.
 *
 *	stopwatch stream DIRECTIVE PASSES CHANNELS [ANSWERS] < set
 *		Each channel has a process that sends the set PASSES times. Prints
 *		the seconds from the first write to the last read.
 *	stopwatch slowest < set
 *		Prints the seconds that the slowest puzzle takes in the default mode.
 *
 * A system call costs some 60 microseconds under User Mode Linux, as much as
 * 200 easy puzzles, so a stream is written and read a megabyte at a time.
 */

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <linux/kernel.h>

#include "bench/lines.h"

#define CHUNK	(1 << 20)
#define RUNS	3

static struct puzzles set;
static char *text, *answers;
static size_t size;

static int open_channel(const char *directive)
{
	int fd = open("/dev/sudoku", O_RDWR);

	if (fd < 0 || dprintf(fd, "%s\n", directive) < 0)
		err(1, "/dev/sudoku");
	return fd;
}

/* No answer is longer than its puzzle. Returns the bytes of them all. */
static size_t exchange(int fd, const char *from, size_t len)
{
	size_t got = 0;

	for (size_t sent = 0; sent < len;) {
		ssize_t wrote = write(fd, from + sent, min_t(size_t, len - sent, CHUNK));
		ssize_t n = read(fd, answers + got, size - got);

		if (wrote < 0 || n < 0)
			err(1, "/dev/sudoku");
		sent += wrote;
		got += n;
	}
	answers[got] = '\0';
	return got;
}

/* The host checks "multiple" and "unsolvable", against other modes and the peers. */
static void check(size_t first, size_t count)
{
	const char *line = answers;

	for (size_t i = first; i < first + count; i++) {
		size_t len = strcspn(line, "\n");
		struct sudoku_grid grid = {};

		if (len == SUDOKU_CELLS)
			grid_from_text(&grid, line);
		if (!grid_solves(&grid, &set.grids[i]) && strncmp(line, "multiple:", 9) &&
		    strncmp(line, "unsolvable:", 11))
			errx(1, "puzzle %zu got \"%.*s\"", i + 1, (int)len, line);
		line += len + 1;
	}
	if (*line)
		errx(1, "there are more answers than puzzles");
}

static void send_set(const char *directive, int passes)
{
	int fd = open_channel(directive);

	while (passes--)
		exchange(fd, text, size);
	close(fd);
}

static double time_channels(const char *directive, int passes, int channels)
{
	double start = seconds(CLOCK_MONOTONIC);
	int status;

	for (int i = 1; i < channels; i++) {
		pid_t child = fork();

		if (child < 0)
			err(1, "fork");
		if (!child) {
			send_set(directive, passes);
			_exit(0);
		}
	}
	send_set(directive, passes);
	while (wait(&status) > 0)
		if (status)
			errx(1, "a channel failed");
	return seconds(CLOCK_MONOTONIC) - start;
}

static double stream(const char *directive, int passes, int channels)
{
	double best = 1e9;

	for (int run = 0; run < RUNS; run++)
		best = min(best, time_channels(directive, passes, channels));
	check(0, set.count);
	return best;
}

static double slowest(void)
{
	int fd = open_channel("@smallest");
	double worst = 0;

	for (size_t i = 0; i < set.count; i++) {
		double best = 1e9;

		/* A run that sets a record is repeated, in case it was disturbed. */
		for (int run = 0; run < RUNS && best > worst; run++) {
			double start = seconds(CLOCK_MONOTONIC);

			exchange(fd, text + i * LINE_SIZE, LINE_SIZE);
			best = min(best, seconds(CLOCK_MONOTONIC) - start);
		}
		check(i, 1);
		worst = max(worst, best);
	}
	return worst;
}

int main(int argc, char **argv)
{
	set = read_puzzles(stdin);
	size = set.count * LINE_SIZE;
	text = must(malloc(size));
	answers = memset(must(malloc(size + 1)), '\n', size + 1);
	for (size_t i = 0; i < set.count; i++)
		grid_to_line(text + i * LINE_SIZE, &set.grids[i]);

	if (argc == 2 && !strcmp(argv[1], "slowest"))
		printf("%f\n", slowest());
	else if (argc >= 5 && !strcmp(argv[1], "stream"))
		printf("%f\n", stream(argv[2], atoi(argv[3]), atoi(argv[4])));
	else
		errx(2, "usage: stream DIRECTIVE PASSES CHANNELS [ANSWERS], or: slowest");
	if (argc > 5)
		fputs(answers, must(fopen(argv[5], "w")));
	return 0;
}
