// SPDX-License-Identifier: GPL-2.0
/*
 * The search for a last line with no newline, which nothing can stop.
 *
 * test-kernels: uml 6.1 7.3
 */

#include "lib/device.h"

#define GAVE_UP	"gave-up: line 1: no verdict after 10000 guesses; " \
		"end the line with a newline to search longer\n"

static void close_has_a_small_budget(void)
{
	int fd = open_device(O_WRONLY);

	send_text(fd, ENDLESS);
	start_timer(1, 0);
	CHECK(!close(fd));
	CHECK_TEXT(sheet_of(0), GAVE_UP);
}

static void and_so_has_a_process_that_exits_or_is_killed(void)
{
	for (int signal = 0; signal <= SIGKILL; signal += SIGKILL) {
		pid_t pid = fork_child();

		if (!pid) {
			send_text(open_device(O_WRONLY), ENDLESS);
			raise(signal);
			_exit(0);
		}
		CHECK_EQ(wait_status(pid), signal);
		CHECK_TEXT(sheet_of(0), GAVE_UP);
	}
}

static void with_its_newline_the_line_has_the_whole_budget(void)
{
	send_text(open_device(O_WRONLY), "@count=30000 " EMPTY "\n");
	CHECK_TEXT(sheet_of(0), "30000+\n");
}

static void a_lower_max_guesses_holds_there_too(void)
{
	int fd = open_device(O_WRONLY);

	write_file(PARAMETERS "max_guesses", "500");
	send_text(fd, ENDLESS);
	close(fd);
	CHECK_TEXT(sheet_of(0), "gave-up: line 1: no verdict after 500 guesses\n");
}

int main(void)
{
	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	RUN(close_has_a_small_budget);
	RUN(and_so_has_a_process_that_exits_or_is_killed);
	RUN(with_its_newline_the_line_has_the_whole_budget);
	RUN(a_lower_max_guesses_holds_there_too);
	return done_testing();
}
