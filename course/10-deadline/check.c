// SPDX-License-Identifier: GPL-2.0
#include "check.h"

#include <time.h>

#define DEADLINE	PARAMETERS "deadline_ms"

static void set_deadline(int ms)
{
	if (!write_file(DEADLINE, text("%d", ms)))
		fail("root should be able to write to " DEADLINE ", and cannot");
}

/* Only this search gets the deadline. */
static int submit(const char *cell, int ms)
{
	int fd = open_device(O_RDWR);

	set_deadline(ms);
	send_line(fd, cell);
	set_deadline(60000);
	return fd;
}

static long now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void times_out(void)
{
	char *cell = slow_puzzle();
	int ms = 200 + random() % 200;
	long start = now_ms(), took;

	set_probe("stall", STALL_POLITE);
	while_doing("With a long search, and deadline_ms=%d as it was written:", ms);
	expect_line("read()", receive(submit(cell, ms), 128), "timeout");
	took = now_ms() - start;
	if (took < ms * 3 / 4)
		fail("the timeout came after only %ld ms", took);
	await_no_search("after its deadline");
	set_probe("stall", STALL_NONE);
}

static void does_not_need_the_search(void)
{
	int fd;

	set_probe("interrupts", 0);
	set_probe("stall", STALL_STUCK);
	while_doing("With a call of solver_step() that does not return before the deadline:");
	fd = submit(slow_puzzle(), 200);
	waiting_for("the deadline to wake poll()");
	poll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, -1);
	expect_line("read()", receive(fd, 128), "timeout");
	set_probe("stall", STALL_NONE);
	if (!probe("interrupts"))
		fail("a task ended it, as delayed work would. This step asks for a timer");
}

/* Returns how many memory accesses the search's task made after its last step. */
static unsigned int end_at_the_deadline(unsigned int pause_at)
{
	char *first, again[128] = "";
	int fd;

	set_probe("pause_at", pause_at);
	fd = submit(full_grid(), PAUSE_MS / 2);
	first = receive(fd, 128);
	usleep(*first == 't' ? PAUSE_MS * 1000 : 10000);
	if (pread(fd, again, sizeof(again) - 1, 0) < 0)
		fail("pread() failed with %s", error_name(errno));
	expect_text("a second read of the answer", again, first);
	set_probe("pause_at", 0);
	close(fd);
	return probe("since_search");
}

/* Without a lock there is a gap between "is it still busy?" and "now it is solved". */
static void only_one_ends_it(void)
{
	unsigned int accesses = end_at_the_deadline(-1);

	while_doing("With the deadline coming just as the search stores its answer:");
	end_at_the_deadline(accesses / 2);
	for (unsigned int n = 0; n < 6; n++) {
		end_at_the_deadline(1 + n);
		end_at_the_deadline(accesses - n);
	}
}

/* The step that is stuck here is the search's last, so it ends with a verdict of its own. */
static void first_verdict_stands(void)
{
	char *grid = full_grid(), digit = grid[0];
	int fd;

	for (char *at = grid; *at; at++)
		*at = *at == digit ? '0' + SLOW_DIGIT : *at == '0' + SLOW_DIGIT ? digit : *at;
	set_probe("stall", STALL_STUCK);
	fd = submit(grid, 200);
	expect_line("read()", receive(fd, 128), "timeout");
	set_probe("stall", STALL_NONE);
	usleep(200000);
	expect_line("cat, after the search had ended too", cat(), "timeout");

	grid = full_grid();
	expect_line("a quick puzzle", receive(submit(grid, 1000), 128), grid);
	usleep(1200000);
	expect_line("cat of a solution, after its deadline had passed", cat(), grid);
}

static void leaves_no_timer_behind(void)
{
	set_probe("stall", STALL_POLITE);
	for (int i = 0; i < 10; i++)
		close(submit(i % 2 ? slow_puzzle() : full_grid(), 300));
	unload();
	usleep(500000);	/* for a timer that was left to fire */
}

static const struct check checks[] = {
	{ times_out, "a search ends at its deadline", ESSENTIAL },
	{ does_not_need_the_search, "a timer ends it, even if it is stuck", ESSENTIAL },
	{ only_one_ends_it, "the timer and the search cannot both end it", ESSENTIAL },
	{ first_verdict_stands, "an answer never changes" },
	{ leaves_no_timer_behind, "no timer outlives its puzzle or the module" },
	{}
};

CHECKS(step10, checks);
