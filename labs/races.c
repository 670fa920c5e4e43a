// SPDX-License-Identifier: GPL-2.0
/*
 * races users|channel: use the device from several tasks at once.
 *
 * The VM has one CPU, so course/checks/probe.c switches tasks between the driver's
 * memory accesses. Then what a lock should have guarded goes wrong within moments.
 */

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEVICE	"/dev/sudoku"
#define JITTER	"/sys/module/sudoku/parameters/probe_jitter"
#define TASKS	4
#define ROUNDS	150
#define USER	2000

static const char grid[] =
	"534678912672195348198342567859761423426853791713924856961537284287419635345286179\n";
static int channel;
static atomic_int *unread;	/* the writes of all tasks, less their answers */

static void put(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	if (fd < 0 || write(fd, text, strlen(text)) < 0)
		err(1, "%s", path);
	close(fd);
}

/* The user has no answers, so the driver makes and drops their entry again and again. */
static void come_and_go(void)
{
	if (setuid(USER))
		err(1, "setuid");
	for (int round = 0; round < ROUNDS; round++) {
		int fd = open(DEVICE, O_RDWR);

		if (fd < 0)
			err(1, "open, beside other opens of the same user");
		close(fd);
	}
}

static void expect_whole(const char *answer, ssize_t len)
{
	if (len < 0 || (len && (len != sizeof(grid) - 1 || memcmp(answer, grid, len))))
		errx(1, "a read returned %zd, and no whole answer", len);
	*unread -= len > 0;
}

static void write_or_read(int task)
{
	struct pollfd entry = { .fd = channel, .events = POLLIN };
	char answer[sizeof(grid) - 1];

	for (int round = 0; round < ROUNDS; round++) {
		/* With more reads than writes, the channel's block is freed over and over. */
		if ((task + round) % 3 == 0) {
			if (write(channel, grid, sizeof(answer)) != sizeof(answer))
				err(1, "write");
			++*unread;
		}
		poll(&entry, 1, 0);
		expect_whole(answer, read(channel, answer, sizeof(answer)));
	}
}

/* @jitter is as in probe.c. Returns whether a task failed. */
static int race(const char *what, const char *jitter)
{
	int status, failed = 0;

	put(JITTER, jitter);
	for (int task = 0; task < TASKS; task++) {
		pid_t pid = fork();

		if (pid < 0)
			err(1, "fork");
		if (pid)
			continue;
		if (!strcmp(what, "users"))
			come_and_go();
		else
			write_or_read(task);
		_exit(0);
	}
	while (wait(&status) > 0)
		failed |= status;
	put(JITTER, "0");
	return failed;
}

int main(int argc, char **argv)
{
	const char *what = argv[argc - 1];
	char answer[sizeof(grid) - 1];
	ssize_t len;
	int failed;

	channel = open(DEVICE, O_RDWR);
	unread = mmap(NULL, sizeof(*unread), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
		      -1, 0);
	if (channel < 0 || unread == MAP_FAILED)
		err(1, DEVICE);
	/* So that scripts/marking/transcript.py can tell when a report came. */
	put("/dev/kmsg", "races: begun\n");
	/* Some faults need two tasks in step, and some that one gets far while the other waits. */
	failed = race(what, "3") || race(what, "16") || race(what, "64");
	put("/dev/kmsg", "races: over\n");
	while (!failed && (len = read(channel, answer, sizeof(answer))))
		expect_whole(answer, len);
	if (!failed && *unread)
		errx(1, "the writes and their answers differ in number by %d", *unread);
	return failed;
}
