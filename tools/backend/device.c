// SPDX-License-Identifier: GPL-2.0
/* A channel: one private, read-write open of /dev/sudoku. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "backend.h"

#define DEVICE	"/dev/sudoku"

#define AT_LIMIT	"the limit on held answers is reached.\n"
#define DO_WITHOUT	"Or add --local, to do without the device."
#define HOW_TO_LOAD \
	"Load the module with 'sudo modprobe sudoku', or with 'make load' in its\n" \
	"source tree. There, 'make run' starts a virtual machine that has it.\n" \
	DO_WITHOUT

/*
 * A user's channels share one limit on held answers. An exchange holds this for
 * reading. If it meets the limit it takes it for writing, which waits until the
 * other channels are drained, so that threads never make each other fail.
 */
static pthread_rwlock_t room = PTHREAD_RWLOCK_INITIALIZER;

void channel_open(struct channel *channel)
{
	struct stat st;

	channel->fd = open(DEVICE, O_RDWR | O_CLOEXEC);

	/* Root's echo leaves such a file if the module is not loaded. */
	if (!stat(DEVICE, &st) && S_ISREG(st.st_mode))
		die(EXIT_NO_DEVICE, DEVICE " is an ordinary file: remove it.\n" HOW_TO_LOAD);
	if (channel->fd >= 0)
		return;

	switch (errno) {
	case ENOENT:
	case ENODEV:
	case ENXIO:
		die(EXIT_NO_DEVICE, DEVICE ": %m\n" HOW_TO_LOAD);
	case EACCES:
	case EPERM:
		die(EXIT_NO_DEVICE, DEVICE ": %m\n"
		    "It may be kept for a group: see 'ls -l " DEVICE "'.\n" DO_WITHOUT);
	default:
		die(EXIT_SYSTEM, DEVICE ": %m");
	}
}

/* Begins an exchange. @text must last until channel_end(). */
void channel_begin(struct channel *channel, const char *text, size_t len)
{
	pthread_rwlock_rdlock(&room);
	channel->alone = false;
	channel->unsent = text;
	channel->unsent_len = len;
}

/* All the answers are received. */
void channel_end(struct channel *channel)
{
	pthread_rwlock_unlock(&room);
}

/* die() waits for the thread that is printing, which may be waiting for room. */
static _Noreturn void fail(struct channel *channel, const char *what, const char *why)
{
	channel_end(channel);
	die(EXIT_SYSTEM, "cannot %s " DEVICE ": %s", what, why);
}

static bool holds_a_sheet(void)
{
	int fd = open(DEVICE, O_RDONLY | O_CLOEXEC);
	bool holds = read(fd, &(char){ 0 }, 1) > 0;

	close(fd);
	return holds;
}

/* The channel is empty. If it still has no room, the fault is not in what we ask. */
static const char *explain_limit(struct channel *channel)
{
	struct pollfd pollfd = { .fd = channel->fd, .events = POLLOUT };

	if (holds_a_sheet())
		return AT_LIMIT "Free your sheet with ': > " DEVICE
		       "', or ask @all for fewer solutions.";
	if (poll(&pollfd, 1, 0) > 0)
		return AT_LIMIT "Ask @all for fewer solutions. " DO_WITHOUT;
	return AT_LIMIT "Other users or other programs hold them: try again later.\n" DO_WITHOUT;
}

static void make_room(struct channel *channel)
{
	if (channel->alone)
		fail(channel, "write to", explain_limit(channel));
	pthread_rwlock_unlock(&room);
	pthread_rwlock_wrlock(&room);
	channel->alone = true;
}

static void write_some(struct channel *channel)
{
	ssize_t len;

	len = TEMP_FAILURE_RETRY(write(channel->fd, channel->unsent, channel->unsent_len));
	if (len < 0 && errno == ENOSPC) {
		make_room(channel);
		return;
	}

	/* With EINVAL the text is used up, and the answers say what is wrong. */
	if (len < 0 && errno == EINVAL)
		len = channel->unsent_len;
	if (len < 0)
		fail(channel, "write to", strerror(errno));
	channel->unsent += len;
	channel->unsent_len -= len;
}

static size_t read_some(struct channel *channel)
{
	size_t kept = channel->tail - channel->head;
	ssize_t len;

	memmove(channel->answers, channel->answers + channel->head, kept);
	len = TEMP_FAILURE_RETRY(read(channel->fd, channel->answers + kept,
				      sizeof(channel->answers) - kept));
	if (len < 0)
		fail(channel, "read", strerror(errno));
	channel->head = 0;
	channel->tail = kept + len;
	return len;
}

/* Returns the next line of the answers, which lasts until the next call. */
const char *channel_receive(struct channel *channel)
{
	for (;;) {
		char *line = channel->answers + channel->head;
		char *end = memchr(line, '\n', channel->tail - channel->head);

		if (end) {
			*end = '\0';
			channel->head += end + 1 - line;
			return line;
		}
		/* Read first: after a short write, that is what makes room. */
		if (read_some(channel))
			continue;
		if (!channel->unsent_len)
			fail(channel, "read", "an answer is missing");
		write_some(channel);
	}
}

/* Solves binary grids with the batch ioctl. */
void channel_solve(struct channel *channel, enum sudoku_mode mode,
		   struct sudoku_job *jobs, unsigned int nr)
{
	while (nr) {
		struct sudoku_batch batch = {
			.jobs = (uintptr_t)jobs,
			.nr_jobs = nr,
			.mode = mode,
		};
		int done = TEMP_FAILURE_RETRY(ioctl(channel->fd, SUDOKU_IOC_SOLVE, &batch));

		if (done < 0)
			die(EXIT_SYSTEM, "cannot solve a batch on " DEVICE ": %m");
		jobs += done;
		nr -= done;
	}
}
