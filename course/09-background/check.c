// SPDX-License-Identifier: GPL-2.0
#include "check.h"

#include <sys/epoll.h>
#include <sys/resource.h>

static char *begin_slow_search(int fd)
{
	char *cell = slow_puzzle();

	set_probe("stall", STALL_POLITE);
	while_doing("With a long search, which write() should not wait for:");
	send_line(fd, cell);
	await_slow_search();
	while_doing("With a long search in the background:");
	return cell;
}

static void end_it_soon(void)
{
	if (!start_process()) {
		usleep(300000);
		set_probe("stall", STALL_NONE);
		_exit(0);
	}
}

static long times_run(void)
{
	struct rusage usage;

	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_nvcsw + usage.ru_nivcsw;
}

static void readers_wait(void)
{
	int fd = open_device(O_RDWR);
	char *cell = begin_slow_search(fd), *got;
	pid_t other = start_process();
	long wakes;

	if (!other) {
		expect_solution("cat, which should wait for the search", cell, cat());
		_exit(0);
	}
	end_it_soon();
	wakes = times_run();
	got = receive(fd, 128);
	wakes = times_run() - wakes;
	expect_solution("read(), which should wait for the search", cell, got);
	if (wakes > 10)
		fail("read() should sleep until it is woken, and it ran %ld times meanwhile",
		     wakes);
	join(other, "a second reader to be woken too");
}

static void readers_hold_up_no_writer(void)
{
	int fd = open_device(O_RDWR);
	pid_t reader;
	char byte;

	begin_slow_search(fd);
	reader = start_process();
	if (!reader)
		_exit(try_read(fd, &byte, 1) < 0);
	usleep(100000);
	while_doing("With another process asleep in read() on the same open file:");
	send_line(fd, full_grid());
	set_probe("stall", STALL_NONE);
	join(reader, "that reader to get an answer");
}

static int events_of(int fd)
{
	struct pollfd entry = { .fd = fd, .events = POLLIN | POLLOUT };

	waiting_for("poll() to return");
	poll(&entry, 1, 0);
	return entry.revents;
}

static void need_not_wait(void)
{
	int fd = open_device(O_RDWR | O_NONBLOCK);
	char *cell = begin_slow_search(fd), byte;

	expect_failure("read() with O_NONBLOCK", try_read(fd, &byte, 1), EAGAIN);
	if (events_of(fd) != POLLOUT)
		fail("poll() should give POLLOUT alone (%#x), and gave %#x", POLLOUT,
		     events_of(fd));
	end_it_soon();
	waiting_for("the end of the search to wake poll()");
	poll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, -1);
	expect_solution("read(), after poll() has said POLLIN", cell, receive(fd, 128));
}

static void epoll_follows_the_file(void)
{
	int fd = open_device(O_RDWR), epoll = epoll_create1(0);
	struct epoll_event event = { .events = EPOLLIN };

	epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event);
	for (int round = 0; round < 2; round++) {
		char *cell = begin_slow_search(fd);

		end_it_soon();
		waiting_for("the end of the search to wake an epoll that had the file before it");
		epoll_wait(epoll, &event, 1, -1);
		expect_solution("read(), after epoll has said EPOLLIN", cell, receive(fd, 128));
	}
}

static void stops_when_nobody_cares(void)
{
	int fd = open_device(O_WRONLY);

	begin_slow_search(fd);
	echo(full_grid());
	waiting_for("close() to return");
	close(fd);
	await_no_search("when its file is closed, and a later puzzle has taken its place");
}

static void unloads_in_mid_search(void)
{
	int fd = open_device(O_WRONLY);

	begin_slow_search(fd);
	waiting_for("close() to return");
	close(fd);
	while_doing("With the latest search still under way:");
	unload();
	usleep(200000);	/* for a search that was left running to crash */
}

static const struct check checks[] = {
	{ readers_wait, "write() returns at once, and read() sleeps until the answer is there",
	  ESSENTIAL },
	{ readers_hold_up_no_writer, "a read that sleeps holds up no write" },
	{ need_not_wait, "O_NONBLOCK and poll() work" },
	{ epoll_follows_the_file, "epoll works from one puzzle to the next" },
	{ stops_when_nobody_cares, "a search stops when nobody could read its answer" },
	{ unloads_in_mid_search, "rmmod stops a search" },
	{}
};

CHECKS(step9, checks);
