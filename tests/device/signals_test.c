// SPDX-License-Identifier: GPL-2.0
/* Signals and stalled page faults, at each stage of a write and at the last close. */

#include "lib/device.h"

#include <pthread.h>

/* One read() or write() in a thread of its own, on a buffer whose end stalls. */
struct call {
	int fd;
	char *buffer;
	size_t len;
	ssize_t result;
	int error;
	pthread_t thread;
	struct stall stall;
};

static void *call_write(void *data)
{
	struct call *call = data;

	call->result = write(call->fd, call->buffer, call->len);
	call->error = errno;
	return NULL;
}

static void *call_read(void *data)
{
	struct call *call = data;

	call->result = read(call->fd, call->buffer, call->len);
	return NULL;
}

/* Returns once the call has got past @head, and waits for the @tail bytes after it. */
static void stall_call(struct call *call, void *(*function)(void *), const char *head, size_t tail)
{
	size_t len = strlen(head);

	call->buffer = before_a_hole(len + getpagesize());
	call->len = len + tail;
	memcpy(call->buffer, head, len);
	begin_stall(&call->stall, call->buffer + len);
	CHECK(!pthread_create(&call->thread, NULL, function, call));
	wait_for_stall(&call->stall);
}

static ssize_t finish_call(struct call *call, const char *tail)
{
	end_stall(&call->stall, tail);
	CHECK(!pthread_join(call->thread, NULL));
	return call->result;
}

static void use_everything_as(uid_t uid)
{
	int channel = open_as(uid, O_RDWR), appender = open_as(uid, O_WRONLY | O_APPEND);
	char *before = sheet_of(uid);
	struct sudoku_job job;

	send_text(channel, puzzles(7, 1));
	CHECK_TEXT(receive(channel), answers(7, 1));
	fill_jobs(&job, 7, 1);
	CHECK_EQ(solve(channel, &job, 1, SUDOKU_MODE_ANY, 0), 1);
	send_bytes(appender, puzzles(7, 1), 81);
	close(appender);
	CHECK_TEXT(sheet_of(uid), join(before, answers(7, 1)));
}

static void a_stalled_write_holds_up_no_other_file(void)
{
	struct call call = { .fd = open_as(ALICE, O_WRONLY) };

	stall_call(&call, call_write, "", LINE);
	use_everything_as(BOB);
	use_everything_as(ALICE);
	CHECK_EQ(finish_call(&call, puzzles(8, 1)), LINE);
	CHECK_TEXT(sheet_of(ALICE), answers(7, 2));
}

static void a_stalled_read_holds_up_no_other_file(void)
{
	struct call call;

	send_text(open_as(ALICE, O_WRONLY), puzzles(0, 1));
	call.fd = open_as(ALICE, O_RDONLY);
	stall_call(&call, call_read, "", LINE);
	use_everything_as(BOB);
	use_everything_as(ALICE);
	close(open_as(ALICE, O_WRONLY));
	CHECK_EQ(finish_call(&call, ""), LINE);
	CHECK_TEXT(call.buffer, answers(0, 1));
}

static void on_a_channel_neither_call_waits_for_the_other(void)
{
	int fd = open_device(O_RDWR);
	struct call reading = { .fd = fd }, writing = { .fd = fd };

	send_text(fd, puzzles(0, 1));
	stall_call(&reading, call_read, "", LINE);
	send_text(fd, puzzles(1, 1));
	stall_call(&writing, call_write, "", LINE);
	CHECK_EQ(finish_call(&reading, ""), LINE);
	CHECK_TEXT(join(reading.buffer, receive(fd)), answers(0, 2));
	CHECK_EQ(finish_call(&writing, puzzles(2, 1)), LINE);
	CHECK_TEXT(receive(fd), answers(2, 1));
}

static void a_signal_ends_the_wait_for_another_write(void)
{
	int fd = open_device(O_RDWR);
	struct call first = { .fd = fd };
	struct call second = { .fd = fd, .buffer = puzzles(1, 1), .len = LINE };

	catch_signal(SIGUSR1, 0);
	stall_call(&first, call_write, "", LINE);
	CHECK(!pthread_create(&second.thread, NULL, call_write, &second));
	while (pthread_tryjoin_np(second.thread, NULL)) {
		pthread_kill(second.thread, SIGUSR1);
		usleep(10000);
	}
	CHECK(second.result < 0 && second.error == EINTR);
	CHECK_EQ(finish_call(&first, puzzles(0, 1)), LINE);
	CHECK_TEXT(receive(fd), answers(0, 1));
}

static void a_signal_during_the_copy_gives_a_short_write(void)
{
	struct call call = { .fd = open_device(O_RDWR) };
	char *text = puzzles(0, 160);
	ssize_t n;

	catch_signal(SIGUSR1, 0);
	stall_call(&call, call_write, strndup(text, 120 * LINE), 40 * LINE);
	pthread_kill(call.thread, SIGUSR1);
	n = finish_call(&call, text + 120 * LINE);
	CHECK(n > 0 && n < 160 * LINE);
	send_text(call.fd, text + n);
	CHECK_TEXT(receive(call.fd), answers(0, 160));
}

static void a_signal_during_a_search_takes_back_its_line(void)
{
	int fd = open_device(O_RDWR);

	start_timer(10, 0);
	CHECK_FAILS(write(fd, ENDLESS "\n", strlen(ENDLESS "\n")), EINTR);
	CHECK_TEXT(receive(fd), "");
	send_text(fd, join(puzzles(0, 1), "@unique " EMPTY "\n"));
	CHECK_TEXT(receive(fd), join(answers(0, 1), "multiple: line 2\n"));
}

static char *count_by_write(char *line)
{
	int fd = open_device(O_RDWR);

	line = join(line, "\n");
	while (write(fd, line, strlen(line)) < 0)
		CHECK(errno == EINTR && signals_caught < 3000);
	return receive(fd);
}

static char *count_by_read(char *line)
{
	int fd = open_device(O_RDWR);
	char *text = calloc(1, LINE);

	send_text(fd, line);
	while (read(fd, text, LINE) < 0)
		CHECK(errno == EINTR && signals_caught < 3000);
	return text;
}

/* The search doubles until four of them have met two signals, whatever the machine's speed. */
static void count_under_a_timer(char *(*count)(char *line), int flags)
{
	char line[128], want[32];

	start_timer(10, flags);
	for (long limit = 500, rounds = 0; rounds < 4; limit *= 2) {
		sprintf(line, "@count=%ld %s", limit, EMPTY);
		sprintf(want, "%ld+\n", limit);
		signals_caught = 0;
		CHECK_TEXT(count(line), want);
		rounds += signals_caught >= 2;
	}
}

static void a_long_write_ends_under_a_periodic_timer(void)
{
	count_under_a_timer(count_by_write, 0);
}

static void and_so_does_one_that_the_kernel_restarts(void)
{
	count_under_a_timer(count_by_write, SA_RESTART);
}

static void and_a_read_that_ends_a_line(void)
{
	count_under_a_timer(count_by_read, 0);
}

static void an_interrupted_list_arrives_once(void)
{
	int fd = open_device(O_RDWR);
	char *want;

	send_text(fd, "@all=1000 " EMPTY "\n");
	want = receive(fd);
	CHECK_EQ(strlen(want), 1000 * LINE + strlen("total: 1000+\n"));
	start_timer(10, 0);
	while (signals_caught < 10) {
		send_text(fd, EMPTY "\n");
		CHECK_TEXT(receive(fd), want);
	}
}

/* The search runs in the task that asked: the wait ends only if that one is charged. */
static void ctrl_c_stops_a_search(void)
{
	const char *cut_off = "invalid: line 2: the input was cut off by a write that failed\n";
	pid_t pid = fork_child();

	if (!pid) {
		signal(SIGINT, SIG_DFL);
		send_text(open_device(O_WRONLY), join(puzzles(0, 1), ENDLESS "\n"));
		_exit(1);
	}
	wait_until_busy(pid);
	kill(pid, SIGINT);
	CHECK_EQ(wait_status(pid), SIGINT);
	CHECK_TEXT(sheet_of(0), join(answers(0, 1), cut_off));
}

static void a_killed_process_still_gets_its_last_line_answered(void)
{
	pid_t pid = fork_child();

	if (!pid) {
		send_bytes(open_device(O_WRONLY), puzzles(0, 2), 2 * LINE - 1);
		raise(SIGKILL);
	}
	CHECK_EQ(wait_status(pid), SIGKILL);
	CHECK_TEXT(sheet_of(0), answers(0, 2));
}

int main(void)
{
	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	RUN(a_stalled_write_holds_up_no_other_file);
	RUN(a_stalled_read_holds_up_no_other_file);
	RUN(on_a_channel_neither_call_waits_for_the_other);
	RUN(a_signal_ends_the_wait_for_another_write);
	RUN(a_signal_during_the_copy_gives_a_short_write);
	RUN(a_signal_during_a_search_takes_back_its_line);
	RUN(a_long_write_ends_under_a_periodic_timer);
	RUN(and_so_does_one_that_the_kernel_restarts);
	RUN(and_a_read_that_ends_a_line);
	RUN(an_interrupted_list_arrives_once);
	RUN(ctrl_c_stops_a_search);
	RUN(a_killed_process_still_gets_its_last_line_answered);
	return done_testing();
}
