// SPDX-License-Identifier: GPL-2.0
/* poll() and epoll tell the truth, and wake whoever waits for it to change. */

#include "lib/device.h"

#include <sched.h>
#include <sys/epoll.h>

/* Edge-triggered, so that an event is there only if the driver gave a wakeup. */
static int watch(int fd, unsigned int events)
{
	struct epoll_event event = { .events = events | EPOLLET };
	int epoll = epoll_create1(0);

	CHECK(!epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event));
	return epoll;
}

static bool woken(int epoll, int timeout)
{
	struct epoll_event event;

	return epoll_wait(epoll, &event, 1, timeout) == 1;
}

static void a_sheet_is_always_ready_like_a_file(void)
{
	CHECK_EQ(poll_now(open_device(O_RDONLY)), POLLIN);
	CHECK_EQ(poll_now(open_device(O_WRONLY)), POLLOUT);
}

static void a_channel_is_readable_while_it_has_answers(void)
{
	int fd = open_device(O_RDWR), epoll = watch(fd, EPOLLIN);
	char text[LINE];

	send_text(fd, "# no answer\n");
	CHECK_EQ(poll_now(fd), POLLOUT);
	CHECK(!woken(epoll, 0));
	send_text(fd, puzzles(0, 1));
	CHECK(woken(epoll, 0));
	CHECK_EQ(read(fd, text, LINE - 1), LINE - 1);
	CHECK_EQ(poll_now(fd), POLLIN | POLLOUT);
	CHECK_EQ(read(fd, text, LINE), 1);
	CHECK_EQ(poll_now(fd), POLLOUT);
}

static void a_line_that_a_read_would_end_is_readable(void)
{
	int fd = open_device(O_RDWR), epoll = watch(fd, EPOLLIN);
	char *text = puzzles(0, 1);

	send_bytes(fd, text, 80);
	CHECK_EQ(poll_now(fd), POLLOUT);
	send_bytes(fd, text + 80, 1);
	CHECK(woken(epoll, 0));
	CHECK_TEXT(receive(fd), answers(0, 1));
	CHECK_EQ(poll_now(fd), POLLOUT);
}

/* The reader has the higher priority, so it runs as soon as it is woken. */
static void a_reader_that_is_woken_finds_its_answer(void)
{
	int fd = open_device(O_RDWR), epoll = watch(fd, EPOLLIN), turn[2];
	struct sched_param first = { .sched_priority = 1 };
	cpu_set_t one = {};
	pid_t writer;
	char byte;

	CPU_SET(0, &one);
	CHECK(!sched_setaffinity(0, sizeof(one), &one) && !pipe(turn));
	writer = fork_child();
	if (!writer) {
		for (int i = 0; i < 20 && read(turn[0], &byte, 1) == 1; i++)
			send_bytes(fd, join("\n", puzzles(i, 1)), LINE);
		_exit(0);
	}
	CHECK(!sched_setscheduler(0, SCHED_FIFO, &first));
	for (int i = 0; i < 20; i++) {
		send_text(turn[1], "x");
		CHECK(woken(epoll, -1));
		CHECK_TEXT(receive(fd), answers(i, 1));
	}
	CHECK_EQ(wait_status(writer), 0);
}

static void answers_can_be_read_while_the_write_goes_on(void)
{
	int fd = open_device(O_RDWR), epoll = watch(fd, EPOLLIN);
	pid_t writer = fork_child();

	if (!writer) {
		send_text(fd, join(puzzles(0, 1), ENDLESS "\n"));
		_exit(1);
	}
	CHECK(woken(epoll, -1));
	CHECK_TEXT(receive(fd), answers(0, 1));
	kill(writer, SIGKILL);
	CHECK_EQ(wait_status(writer), SIGKILL);
}

/* Or else a poller would spin, reading nothing, for as long as the search takes. */
static void a_line_that_a_write_is_solving_is_not_readable(void)
{
	int fd = open_device(O_RDWR);
	pid_t writer;

	send_text(fd, ENDLESS);
	CHECK_EQ(poll_now(fd), POLLIN | POLLOUT);
	writer = fork_child();
	if (!writer) {
		send_text(fd, "\n");
		_exit(1);
	}
	wait_until_busy(writer);
	CHECK_EQ(poll_now(fd), POLLOUT);
	CHECK_TEXT(receive(fd), "");
	kill(writer, SIGKILL);
	CHECK_EQ(wait_status(writer), SIGKILL);
}

static void room_comes_back_with_a_higher_limit_or_a_read(void)
{
	int full = open_device(O_RDWR), fd = open_device(O_RDWR), epoll;
	char text[8192];

	write_file(PARAMETERS "user_limit_mb", "1");
	fill_to_the_limit(full);
	epoll = watch(fd, EPOLLOUT);
	CHECK_EQ(poll_now(full), POLLIN);
	CHECK_EQ(poll_now(fd), 0);
	CHECK_EQ(poll_now(open_as(ALICE, O_RDWR)), POLLOUT);

	write_file(PARAMETERS "user_limit_mb", "2");
	CHECK(woken(epoll, 0));
	write_file(PARAMETERS "user_limit_mb", "1");
	CHECK_EQ(poll_now(fd), 0);

	CHECK_EQ(read(full, text, sizeof(text)), sizeof(text));
	CHECK(woken(epoll, 0));
	send_text(fd, puzzles(0, 1));
}

static void room_comes_back_when_another_user_leaves(void)
{
	int alice = open_as(ALICE, O_RDWR), bob = open_as(BOB, O_RDWR), epoll;

	write_file(PARAMETERS "user_limit_mb", "128");
	write_file(PARAMETERS "total_limit_mb", "1");
	fill_to_the_limit(alice);
	epoll = watch(bob, EPOLLOUT);
	CHECK(!woken(epoll, 0));
	close(alice);
	CHECK(woken(epoll, 0));
}

int main(void)
{
	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	RUN(a_sheet_is_always_ready_like_a_file);
	RUN(a_channel_is_readable_while_it_has_answers);
	RUN(a_line_that_a_read_would_end_is_readable);
	RUN(a_reader_that_is_woken_finds_its_answer);
	RUN(answers_can_be_read_while_the_write_goes_on);
	RUN(a_line_that_a_write_is_solving_is_not_readable);
	RUN(room_comes_back_with_a_higher_limit_or_a_read);
	RUN(room_comes_back_when_another_user_leaves);
	return done_testing();
}
