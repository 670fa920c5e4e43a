// SPDX-License-Identifier: GPL-2.0
/*
 * Times the device on any text, from inside the guest.
 *
 *	text BYTES < file
 *
 * It sends the file through a channel in writes of BYTES, each followed by a
 * read, and prints the best seconds of several runs. Every answer must be a solution.
 */

#include <fcntl.h>
#include <unistd.h>

#include <linux/kernel.h>

#include "bench/lines.h"

#define RUNS	7

static char text[16 << 20], answers[sizeof(text)];

static double exchange(size_t len, size_t piece)
{
	int fd = open("/dev/sudoku", O_RDWR);
	double start = seconds(CLOCK_MONOTONIC), time;
	size_t got = 0;

	for (size_t sent = 0; sent < len;) {
		ssize_t wrote = write(fd, text + sent, min(len - sent, piece));
		ssize_t n = read(fd, answers + got, sizeof(answers) - got);

		if (wrote < 0 || n < 0)
			err(1, "/dev/sudoku");
		sent += wrote;
		got += n;
	}
	time = seconds(CLOCK_MONOTONIC) - start;
	if (!got || memchr(answers, ':', got))
		errx(1, "not every answer is a solution");
	close(fd);
	return time;
}

int main(int argc, char **argv)
{
	size_t len = fread(text, 1, sizeof(text), stdin);
	double best = 1e9;

	if (argc != 2 || len == sizeof(text))
		errx(2, "usage: text BYTES < file of under 16 MiB");
	for (int run = 0; run < RUNS; run++)
		best = min(best, exchange(len, atol(argv[1])));
	printf("%f\n", best);
	return 0;
}
