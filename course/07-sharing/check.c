// SPDX-License-Identifier: GPL-2.0
#include "check.h"

#define TASKS	4
#define ROUNDS	40
#define LINGER	4	/* the others get far ahead after one unlock in so many */

static void race(void (*task)(int number))
{
	set_probe("linger", LINGER);
	in_parallel(TASKS, task);
	set_probe("linger", 0);
}

static void slow_search_delays_nobody(void)
{
	char *slow = slow_puzzle(), *quick = puzzle();
	pid_t other;
	int fd;

	set_probe("stall", STALL_POLITE);
	other = start_process();
	if (!other) {
		fd = open_device(O_RDWR);
		send_line(fd, slow);
		expect_solution("the long search, once it had ended", slow, receive(fd, 128));
		_exit(0);
	}
	await_slow_search();
	while_doing("While another process has a long search under way:");
	fd = open_device(O_RDWR);
	send_line(fd, quick);
	expect_solution("a puzzle on a file of its own", quick, receive(fd, 128));
	set_probe("stall", STALL_NONE);
	join(other, "the long search to end");
}

static char *grids[TASKS];
static int shared_fd;

/* Two of one digit clash, so that this takes no search. */
static char *clash(void)
{
	return memset(text("%081d", 0), '5', CELLS);
}

static void expect_whole(const char *got)
{
	for (int i = 0; i < TASKS; i++)
		if (!strncmp(got, grids[i], CELLS) && !strcmp(got + CELLS, "\n"))
			return;
	if (strcmp(got, "unsolvable\n"))
		fail("a read gave %s, which is nobody's answer", quoted(got, strlen(got)));
}

static void write_or_read(int number)
{
	/* More rounds: the gap between an unlock and a reference is the hardest to hit. */
	for (int round = 0; round < 3 * ROUNDS; round++) {
		if (number % 2)
			expect_whole(cat());
		else
			echo(round % 2 ? clash() : grids[number]);
	}
}

static void answers_stay_whole(void)
{
	for (int i = 0; i < TASKS; i++)
		grids[i] = full_grid();
	echo(grids[0]);
	while_doing("With two processes that echo and two that cat, all at once:");
	race(write_or_read);
}

/* The digits are all the same, so their order does not matter; only that none is lost. */
static void add_digits_or_read(int number)
{
	char *digits = clash(), answer[128];

	for (int round = 0; round < ROUNDS; round++) {
		int first = 1 + random() % (CELLS - 1);

		if (number == 0) {
			waiting_for("pread() to return");
			if (pread(shared_fd, answer, sizeof(answer), 0) < 0)
				fail("pread() failed with %s", error_name(errno));
		} else if (round % 2) {
			send_bytes(shared_fd, digits, first);
			send_bytes(shared_fd, digits, CELLS - first);
		}
	}
}

static void tasks_can_share_a_file(void)
{
	char *cell = puzzle();

	shared_fd = open_device(O_RDWR);
	while_doing("With one open file, which three processes write whole puzzles to in pieces:");
	race(add_digits_or_read);
	send_line(shared_fd, cell);
	expect_solution("one more puzzle afterwards", cell, receive(shared_fd, 128));
}

static const struct check checks[] = {
	{ slow_search_delays_nobody, "a long search delays nobody else", ESSENTIAL },
	{ answers_stay_whole, "writers and readers can race", ESSENTIAL },
	{ tasks_can_share_a_file, "tasks can share one open file" },
	{}
};

CHECKS(step7, checks);
