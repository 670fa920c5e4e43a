// SPDX-License-Identifier: GPL-2.0
/*
 * Load and unload 1,000 times, while users try to use the device.
 *
 * test-long: yes
 * test-kernels: uml debug
 * test-timeout: 3600
 */

#include "lib/device.h"

#include <stdatomic.h>

#define ROUNDS	1000
#define USERS	2

static struct {
	atomic_bool stop;
	atomic_int served;
} *shared;

/* Either an open fails, or all that follows works. */
static void keep_trying(int number)
{
	char *line = puzzles(number, 1), *want = answers(number, 1), got[LINE + 1] = "";

	for (int i = 0; !shared->stop; i++) {
		int fd = open(DEVICE, i % 2 ? O_RDWR : O_WRONLY);

		if (fd >= 0) {
			send_bytes(fd, line, 81);
			if (i % 2) {
				CHECK_EQ(read(fd, got, LINE), LINE);
				CHECK_TEXT(got, want);
			}
			close(fd);
			shared->served++;
		} else {
			/* For a moment, devtmpfs's new node is root's alone. */
			CHECK(errno == ENOENT || errno == ENODEV || errno == EACCES);
		}
		usleep(random() % 40000);
	}
}

static void a_thousand_loads_and_unloads(void)
{
	char *line = puzzles(0, 1);
	pid_t users[USERS];
	int refused = 0;

	shared = shared_memory(sizeof(*shared));
	for (int i = 0; i < USERS; i++) {
		users[i] = fork_child();
		if (!users[i]) {
			srandom(i + 1);
			CHECK(!setuid(ALICE + i));
			keep_trying(i);
			_exit(0);
		}
	}
	for (int round = 0; round < ROUNDS; round++) {
		int fd = open_device(O_WRONLY | O_APPEND);

		/* Each unload has a sheet to free, and each load starts without it. */
		send_text(fd, line);
		close(fd);
		CHECK_TEXT(sheet_of(0), answers(0, 1));
		for (; unload_module(); refused++) {
			CHECK(errno == EWOULDBLOCK);
			usleep(1000);
		}
		CHECK(!load_module(""));
		if (round % 100 == 99)
			dprintf(1, "# %d loads\n", round + 1);
	}
	shared->stop = true;
	for (int i = 0; i < USERS; i++)
		CHECK_EQ(wait_status(users[i]), 0);
	dprintf(1, "# users were served %d times, and %d unloads were refused\n",
		shared->served, refused);
	CHECK(shared->served > 0);
}

int main(void)
{
	RUN(a_thousand_loads_and_unloads);
	return done_testing();
}
