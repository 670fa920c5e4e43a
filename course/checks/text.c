// SPDX-License-Identifier: GPL-2.0
/* Strings for messages, and small files such as those of /sys and /proc. */

#include "check.h"

#include <ctype.h>

char *text(const char *format, ...)
{
	char buffer[8192];

	FORMAT_INTO(buffer, format);
	return strdup(buffer);
}

char *quoted(const char *bytes, size_t len)
{
	char buffer[512] = "", *end = buffer;

	for (size_t i = 0; i < len && i < 100; i++) {
		unsigned char byte = bytes[i];

		end += sprintf(end, byte == '\n' ? "\\n" : isprint(byte) ? "%c" : "\\x%02x", byte);
	}
	return text("\"%s\"%s", buffer, len > 100 ? text("... (%zu bytes)", len) : "");
}

const char *error_name(int error)
{
	return !error ? "success" : strerrorname_np(error) ?: text("error %d", error);
}

char *read_file(const char *path)
{
	char buffer[4096];
	int fd = open(path, O_RDONLY);
	ssize_t len = fd < 0 ? -1 : read(fd, buffer, sizeof(buffer));

	close(fd);
	return len < 0 ? NULL : strndup(buffer, len);
}

bool write_file(const char *path, const char *content)
{
	int fd = open(path, O_WRONLY);
	bool written = fd >= 0 && write(fd, content, strlen(content)) >= 0;

	close(fd);
	return written;
}

/* scripts/marking/transcript.py reads these. */
void tell(const char *event, const char *lines)
{
	char *rest = strdup(lines), *seed = getenv("SEED");

	do {
		char *line = strsep(&rest, "\n");

		write_file("/dev/kmsg", text("course %s: %s %.800s\n", seed, event, line));
	} while (rest && *rest);
}
