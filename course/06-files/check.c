// SPDX-License-Identifier: GPL-2.0
#include "check.h"

static void writers_do_not_mix(void)
{
	int fd[] = { open_device(O_WRONLY), open_device(O_WRONLY) };
	char *cell[2] = { puzzle(), puzzle() };

	while_doing("With two files that have each been sent 40 digits:");
	for (int i = 0; i < 2; i++)
		send_bytes(fd[i], cell[i], 40);
	for (int i = 0; i < 2; i++) {
		send_line(fd[i], cell[i] + 40);
		expect_solution("the rest to one of them, then cat", cell[i], cat());
	}
}

static void readers_keep_their_answer(void)
{
	char *cell = puzzle();
	int fd;

	echo(cell);
	fd = open_device(O_RDONLY);
	echo(unsolvable_puzzle());
	expect_solution("a file that was opened before the latest puzzle", cell, receive(fd, 30));
}

static void writers_read_their_own(void)
{
	int fd = open_device(O_RDWR);

	for (int round = 0; round < 2; round++) {
		char *cell = puzzle();

		send_line(fd, cell);
		echo(full_grid());
		expect_solution(round ? "a second puzzle on that file, read from its start" :
					"a read of the file that wrote, after another has written too",
				cell, receive(fd, 128));
	}
}

static void outlives_a_duplicate(void)
{
	int fd = open_device(O_RDWR);
	char *cell = puzzle();

	send_bytes(fd, cell, 40);
	close(dup(fd));
	send_line(fd, cell + 40);
	expect_solution("a file whose duplicate was closed", cell, receive(fd, 128));
}

/* Only the device's calls, as anything else could meet the fault. Returns 0 or an errno. */
static int converse(const char *cell, char *answer)
{
	int fd = open(DEVICE, O_RDWR), error;
	ssize_t got = 1;

	if (fd < 0)
		return errno;
	error = try_write(fd, cell, CELLS);
	for (int len = 0; !error && got && len < 100; len += got) {
		got = try_read(fd, answer + len, 100 - len);
		error = got < 0 ? errno : 0;
	}
	close(fd);
	return error;
}

/* A stale pointer can hide one leak from kmemleak, so each fault is made several times. */
static void survives_faults(void)
{
	char *cell = puzzle();
	int rounds = 0;

	let_allocations_fail();
	for (int nth = 1; rounds < 4; nth++) {
		char answer[128] = "";
		int control, error;
		bool unused;

		while_doing("With allocation or user copy %d of open, write and read failing:",
			    nth);
		control = start_failing(nth);
		error = converse(cell, answer);
		unused = !stop_failing(control);
		if (!error)
			expect_solution("no call failed", cell, answer);
		else if (error != EFAULT)
			expect_errno("the call that failed", error, ENOMEM);
		if (unused) {
			rounds++;
			nth = 0;
		}
	}
}

static void expect_no_device(void)
{
	if (!access(DEVICE, F_OK))
		fail(DEVICE " is left behind");
}

static void init_undoes_its_work(void)
{
	load_under_faults("", expect_no_device);
}

static const struct check checks[] = {
	{ writers_do_not_mix, "each file collects its own puzzle", ESSENTIAL },
	{ readers_keep_their_answer, "a file keeps the answer that it was opened with" },
	{ writers_read_their_own, "a file that writes reads its own answer" },
	{ outlives_a_duplicate, "a file's state lasts until its last descriptor is closed" },
	{ survives_faults, "any allocation or user copy may fail" },
	{ init_undoes_its_work, "any allocation at load may fail" },
	{}
};

CHECKS(step6, checks);
