// SPDX-License-Identifier: GPL-2.0
/*
 * A long search for a last line, in a process that is ending. These take some
 * 100,000 guesses each, so they run natively, and on the oldest and newest kernel.
 *
 * test-kernels: uml 6.1 7.3
 */

#include "lib/device.h"

#include <pthread.h>

#define GAVE_UP	"gave-up: line 1: no verdict after "

/* The guesses of all the answers together, each of which must have given up. */
static long long guesses_on_sheet(int count)
{
	char *text = sheet_of(0);
	long long sum = 0;

	while (count--) {
		CHECK_TEXT(strndup(text, strlen(GAVE_UP)), GAVE_UP);
		sum += atoll(text + strlen(GAVE_UP));
		text = strchr(text, '\n') + 1;
	}
	CHECK_TEXT(text, "");
	return sum;
}

static void a_kill_cuts_short_the_search_in_close(void)
{
	pid_t pid = fork_child();

	if (!pid) {
		int fd = open_device(O_WRONLY);

		send_text(fd, ENDLESS);
		close(fd);
		_exit(1);
	}
	wait_until_busy(pid);
	kill(pid, SIGKILL);
	CHECK_EQ(wait_status(pid), SIGKILL);
	CHECK(guesses_on_sheet(1) > 100000);
}

static void a_killed_process_gets_only_a_short_search(void)
{
	pid_t pid = fork_child();

	if (!pid) {
		send_text(open_device(O_WRONLY), ENDLESS);
		raise(SIGKILL);
	}
	CHECK_EQ(wait_status(pid), SIGKILL);
	CHECK_EQ(guesses_on_sheet(1) / 10000, 10);
}

static void *outlive_main(void *main_thread)
{
	pthread_join(*(pthread_t *)main_thread, NULL);
	return NULL;
}

/* exit() ends the other threads with SIGKILL, and one of them may close the file. */
static void a_process_that_exits_gets_the_whole_budget(void)
{
	pid_t pid;

	write_file(PARAMETERS "max_guesses", "120000");
	pid = fork_child();
	if (!pid) {
		pthread_t self = pthread_self(), other;

		send_text(open_device(O_WRONLY), ENDLESS);
		CHECK(!pthread_create(&other, NULL, outlive_main, &self));
		_exit(0);
	}
	CHECK_EQ(wait_status(pid), 0);
	CHECK_EQ(guesses_on_sheet(1), 120000);
}

/* No signal reaches it any more, so 500 files must not mean 500 budgets. */
static void but_many_files_share_it(void)
{
	pid_t pid;

	write_file(PARAMETERS "max_guesses", "10000");
	close(open_device(O_WRONLY));
	pid = fork_child();
	if (!pid) {
		for (int i = 0; i < 500; i++)
			send_text(open_device(O_WRONLY | O_APPEND), ENDLESS);
		_exit(0);
	}
	CHECK_EQ(wait_status(pid), 0);
	CHECK(guesses_on_sheet(500) < 50 * 10000);
}

static void solve_a_line_of_twenty(bool by_close)
{
	char *line = "@count=4000000000 [";
	pid_t pid;

	write_file(PARAMETERS "max_guesses", "10000");
	for (int i = 0; i < 20; i++)
		line = join(line, "\"" EMPTY "\", ");
	pid = fork_child();
	if (!pid) {
		int fd = open_device(O_WRONLY);

		send_text(fd, join(line, "]"));
		_exit(by_close ? close(fd) : 0);
	}
	CHECK_EQ(wait_status(pid), 0);
	CHECK(guesses_on_sheet(20) < 5 * 10000);
}

static void and_so_do_the_puzzles_of_one_line(void)
{
	solve_a_line_of_twenty(false);
}

/* Neither SIGSTOP nor the freezer can stop close(). */
static void also_in_a_process_that_goes_on(void)
{
	solve_a_line_of_twenty(true);
}

int main(void)
{
	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	RUN(a_kill_cuts_short_the_search_in_close);
	RUN(a_killed_process_gets_only_a_short_search);
	RUN(a_process_that_exits_gets_the_whole_budget);
	RUN(but_many_files_share_it);
	RUN(and_so_do_the_puzzles_of_one_line);
	RUN(also_in_a_process_that_goes_on);
	return done_testing();
}
