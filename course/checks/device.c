// SPDX-License-Identifier: GPL-2.0
/* Use the device as echo and cat do, and say in their terms what goes wrong. */

#include "check.h"

#define MOST_READS	1000
#define UNTOUCHED	0x55

/* A driver that returns EINVAL for -EINVAL seems to have succeeded with 22. */
static long last_result;

int open_path(const char *path, int flags)
{
	int fd;

	waiting_for("open() of %s to return", path);
	fd = open(path, flags);
	if (fd < 0)
		fail("open() of %s failed with %s", path, error_name(errno));
	return fd;
}

int open_device(int flags)
{
	return open_path(DEVICE, flags);
}

/* A write may take fewer bytes than it is offered. */
int try_write(int fd, const void *bytes, size_t len)
{
	while (len) {
		ssize_t taken;

		waiting_for("write() of %zu bytes to return", len);
		taken = write(fd, bytes, len);
		if (taken < 0)
			return errno;
		last_result = taken == EINVAL || taken == EFAULT ? taken : last_result;
		if (!taken)
			fail("echo would never end: write() of %zu bytes returned 0", len);
		if ((size_t)taken > len)
			fail("write() of %zu bytes returned %zd, which is more", len, taken);
		bytes += taken;
		len -= taken;
	}
	return 0;
}

void send_bytes(int fd, const char *bytes, size_t len)
{
	int error = try_write(fd, bytes, len);

	if (error)
		fail("writing %s failed with %s", quoted(bytes, len), error_name(error));
}

void send_line(int fd, const char *line)
{
	send_bytes(fd, text("%s\n", line), strlen(line) + 1);
}

ssize_t try_read(int fd, void *to, size_t len)
{
	waiting_for("read() to return");
	return read(fd, to, len);
}

/* Reads to the end of the file, asking for at most @piece bytes at a time. */
char *receive(int fd, size_t piece)
{
	char all[512] = "", buffer[4096 + 1];
	size_t len = 0;
	ssize_t got;

	for (int reads = 0; reads < MOST_READS; reads++) {
		buffer[piece] = UNTOUCHED;
		got = try_read(fd, buffer, piece);
		if (got < 0)
			fail("read() failed with %s", error_name(errno));
		if ((size_t)got > piece || buffer[piece] != UNTOUCHED)
			fail("read() was asked for %zu bytes, and wrote past them; it returned %zd",
			     piece, got);
		if (memchr(buffer, '\0', got))
			fail("read() gave a NUL byte, which is no text: %s", quoted(buffer, got));
		if (!got)
			return strdup(all);
		if (len + got < sizeof(all))
			len = (char *)mempcpy(all + len, buffer, got) - all;
	}
	fail("cat never ended: read() returned %zd bytes 1,000 times, and never 0", got);
}

void echo(const char *line)
{
	int fd = open_device(O_WRONLY | O_TRUNC);

	send_line(fd, line);
	waiting_for("close() to return");
	close(fd);
}

char *cat(void)
{
	int fd = open_device(O_RDONLY);
	char *got = receive(fd, 4096);

	waiting_for("close() to return");
	close(fd);
	return got;
}

void expect_text(const char *what, const char *got, const char *want)
{
	if (!got)
		fail("%s: there is no such file", what);
	if (strcmp(got, want))
		fail("%s:\nexpected %s\nand got  %s", what, quoted(want, strlen(want)),
		     quoted(got, strlen(got)));
}

void expect_line(const char *what, const char *got, const char *line)
{
	expect_text(what, got, text("%s\n", line));
}

void expect_errno(const char *what, int got, int want)
{
	if (got != want)
		fail("%s: expected %s, and got %s%s", what, error_name(want), error_name(got),
		     !got && last_result == want ? text(". The call returned %d", want) : "");
}

void expect_failure(const char *what, long result, int want)
{
	last_result = result;
	expect_errno(what, result < 0 ? errno : 0, want);
}

void *bad_address(void)
{
	size_t page = getpagesize();
	char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	mprotect(pages, page, PROT_READ | PROT_WRITE);
	return pages + page;
}
