// SPDX-License-Identifier: GPL-2.0
/*
 * Solve puzzles as text, on a channel: a read-write open that is private.
 *
 *	cc solve.c && ./a.out PUZZLE...
 */

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Returns 1 if the text was invalid. The reason is among the answers then. */
static int send_text(int fd, const char *text)
{
	while (*text) {
		ssize_t n = write(fd, text, strlen(text));

		if (n >= 0)
			text += n;
		else if (errno == EINVAL)
			return 1;
		else if (errno != EINTR)
			err(2, "write");
	}
	return 0;
}

/* Solving happens in write(), so the answers are waiting. 0 means no more. */
static void print_answers(int fd)
{
	char text[4096];
	ssize_t n;

	while ((n = read(fd, text, sizeof(text))) > 0)
		fwrite(text, 1, n, stdout);
	if (n < 0)
		err(2, "read");
}

int main(int argc, char **argv)
{
	int fd, invalid = 0;

	if (argc < 2)
		errx(2, "usage: solve PUZZLE...");
	fd = open("/dev/sudoku", O_RDWR);
	if (fd < 0)
		err(2, "/dev/sudoku");

	send_text(fd, "@errors=fail ");
	for (int i = 1; i < argc; i++) {
		invalid |= send_text(fd, argv[i]);
		invalid |= send_text(fd, "\n");
		print_answers(fd);
	}
	return invalid;
}
