// SPDX-License-Identifier: GPL-2.0
#include "check.h"

#define CLASS	"/sys/class/sudoku"

static int open_number(int number)
{
	return open_path(text(DEVICE "%d", number), O_RDWR);
}

static void expect_nothing_left(void)
{
	const char *const paths[] = { DEVICE, DEVICE "1", DEVICE "2", CLASS, "/proc/sudoku" };

	for (int i = 0; i < 5; i++)
		if (!access(paths[i], F_OK))
			fail("%s is left behind", paths[i]);
	if (strstr(read_file("/proc/devices"), "sudoku"))
		fail("the device numbers are left behind, as /proc/devices shows");
}

static void are_independent(void)
{
	int count = 3 + random() % 6;
	char *first = puzzle(), *cells[9];

	load(text("devices=%d puzzle=%s", count, first));
	for (int n = 1; n <= count; n++) {
		int fd = open_number(n);

		expect_line(text("device %d, before any write to it", n), receive(fd, 128), first);
		send_line(fd, cells[n] = puzzle());
		close(fd);
	}
	if (!access(text(DEVICE "%d", count + 1), F_OK))
		fail("with devices=%d there should be no " DEVICE "%d", count, count + 1);
	for (int n = 1; n <= count; n++)
		expect_solution(text("device %d, after a write to each", n), cells[n],
				receive(open_number(n), 128));
	expect_line(DEVICE " itself, to which nothing was written", cat(), first);
}

static void ask(int number, const char *cell, int times)
{
	int fd = open_number(number);

	while (times--) {
		send_line(fd, cell);
		receive(fd, 128);
	}
}

static void count_their_searches(void)
{
	static const char *const names[] = { "solved", "unsolvable", "timeouts" };
	int want[3][3] = {}, fd;
	char *summary = "";

	load("devices=2");
	set_probe("stall", STALL_POLITE);
	fd = open_number(1);
	send_line(fd, slow_puzzle());	/* the next puzzle stops it, and it does not count */
	close(fd);
	for (int n = 1; n <= 2; n++) {
		ask(n, puzzle(), want[n][0] = 4 + random() % 4);
		ask(n, unsolvable_puzzle(), want[n][1] = 2 + random() % 2);
	}
	write_file(PARAMETERS "deadline_ms", "50");
	ask(2, slow_puzzle(), want[2][2] = 1);
	write_file(PARAMETERS "deadline_ms", "60000");
	set_probe("stall", STALL_NONE);

	for (int n = 1; n <= 2; n++) {
		for (int i = 0; i < 3; i++) {
			char *path = text(CLASS "/sudoku%d/%s", n, names[i]);

			expect_line(text("cat %s", path), read_file(path), text("%d", want[n][i]));
		}
		summary = text("%ssudoku%d %d %d %d\n", summary, n, want[n][0], want[n][1],
			       want[n][2]);
	}
	expect_text("reading /proc/sudoku, 5 bytes at a time",
		    receive(open_path("/proc/sudoku", O_RDONLY), 5), summary);
}

static void leave_nothing_behind(void)
{
	unload();
	while_doing("After rmmod:");
	expect_nothing_left();
	for (int count = 0; count <= 9; count += 9) {
		while_doing("With devices=%d:", count);
		expect_errno("insmod", try_load(text("devices=%d", count)), EINVAL);
		expect_nothing_left();
	}
	load_under_faults("devices=2", expect_nothing_left);
}

static const struct check checks[] = {
	{ are_independent, "each numbered device has its own answer", ESSENTIAL },
	{ count_their_searches, "sysfs and /proc count their searches" },
	{ leave_nothing_behind, "nothing is left after rmmod, or after a load that fails" },
	{}
};

CHECKS(step12, checks);
