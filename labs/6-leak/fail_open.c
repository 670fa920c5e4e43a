// SPDX-License-Identifier: GPL-2.0
/* Fail the first allocation or user copy of an open(), then the second, and so on. */

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* More than an open() makes. */
#define FAULTS	40
/* A stale pointer can hide one leak from kmemleak, so each fault is made many times. */
#define ROUNDS	16

/* This thread's @nth one from now fails; 0 means none. */
static void fail_nth(int control, int nth)
{
	char text[16];
	int len = snprintf(text, sizeof(text), "%d", nth);

	/* A fault that is left over can hit this write, but only once. */
	for (int try = 0; try < 2; try++)
		if (write(control, text, len) == len)
			return;
	err(1, "fail-nth");
}

int main(int argc, char **argv)
{
	int mode = argc > 1 && !strcmp(argv[1], "channel") ? O_RDWR : O_WRONLY;
	int control = open("/proc/thread-self/fail-nth", O_WRONLY);
	int failed = 0;

	for (int i = 0; i < ROUNDS * FAULTS; i++) {
		int nth = i % FAULTS + 1;
		int fd, error;

		fail_nth(control, nth);
		fd = open("/dev/sudoku", mode);
		error = errno;
		fail_nth(control, 0);
		if (fd >= 0)
			close(fd);
		else if (nth < FAULTS && (error == ENOMEM || error == EFAULT))
			failed++;
		else
			errx(1, "open: %s", strerror(error));
	}
	printf("%d opens failed\n", failed);
	return 0;
}
