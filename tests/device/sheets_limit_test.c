// SPDX-License-Identifier: GPL-2.0
/*
 * Each running job can keep an unread sheet, so their number has a limit.
 *
 * test-kernels: 6.12
 */

#include "lib/device.h"

#define MAX_SHEETS	1024

static void an_open_past_the_limit_fails_until_a_job_ends(void)
{
	pid_t jobs[MAX_SHEETS];
	int ready[2];
	char byte;

	CHECK(!pipe(ready));
	for (int i = 0; i < MAX_SHEETS; i++) {
		jobs[i] = fork_child();
		if (!jobs[i]) {
			open_device(O_WRONLY);
			send_text(ready[1], "x");
			pause();
		}
		CHECK_EQ(read(ready[0], &byte, 1), 1);
	}
	CHECK_FAILS(open(DEVICE, O_WRONLY), ENOSPC);
	for (int i = 0; i < MAX_SHEETS; i++) {
		kill(jobs[i], SIGKILL);
		CHECK_EQ(wait_status(jobs[i]), SIGKILL);
	}
	if (!fork_child()) {
		send_text(open_device(O_WRONLY), puzzles(0, 1));
		_exit(0);
	}
	CHECK(wait(NULL) > 0);
	CHECK_TEXT(sheet_of(0), answers(0, 1));
}

int main(void)
{
	RUN(an_open_past_the_limit_fails_until_a_job_ends);
	return done_testing();
}
