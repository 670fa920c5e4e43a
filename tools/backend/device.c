// SPDX-License-Identifier: GPL-2.0
/* A channel: one private, read-write open of /dev/sudoku. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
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

/* The channel must be empty. The device takes one line whole, or not at all. */
void channel_send(struct channel *channel, const char *line, size_t len)
{
	if (TEMP_FAILURE_RETRY(write(channel->fd, line, len)) < 0)
		die(EXIT_SYSTEM, "cannot write to " DEVICE ": %s",
		    errno == ENOSPC ? explain_limit(channel) : strerror(errno));
}

static size_t read_some(struct channel *channel)
{
	size_t kept = channel->tail - channel->head;
	ssize_t len;

	memmove(channel->answers, channel->answers + channel->head, kept);
	len = TEMP_FAILURE_RETRY(read(channel->fd, channel->answers + kept,
				      sizeof(channel->answers) - kept));
	if (len < 0)
		die(EXIT_SYSTEM, "cannot read " DEVICE ": %m");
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
		if (!read_some(channel))
			die(EXIT_SYSTEM, "cannot read " DEVICE ": an answer is missing");
	}
}

/* Solves binary grids with the batch ioctl. */
void channel_solve(struct channel *channel, enum sudoku_mode mode, u64 limit,
		   struct sudoku_job *jobs, unsigned int nr)
{
	while (nr) {
		struct sudoku_batch batch = {
			.jobs = (uintptr_t)jobs,
			.nr_jobs = nr,
			.mode = mode,
			.limit = limit,
		};
		int done = TEMP_FAILURE_RETRY(ioctl(channel->fd, SUDOKU_IOC_SOLVE, &batch));

		if (done < 0)
			die(EXIT_SYSTEM, "cannot solve a batch on " DEVICE ": %m");
		jobs += done;
		nr -= done;
	}
}
