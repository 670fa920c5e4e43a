// SPDX-License-Identifier: GPL-2.0
/* Bytes to lines of UTF-8. An adapter can look at least LONGEST bytes ahead. */
#include <poll.h>
#include <unistd.h>

#include "adapters.h"
#include "device/splitter.h"

#define CHUNK		(1 << 16)
#define PAUSE_MS	300

/* A chunk of UTF-16 can grow by half. */
static u8 buffer[2 * LONGEST + 4 * CHUNK];
static char raw[CHUNK];
static size_t raw_len;

static bool is_readable(struct source *source, int timeout)
{
	return poll(&(struct pollfd){ source->fd, POLLIN }, 1, timeout) > 0;
}

static size_t read_bytes(struct source *source, void *to, size_t room)
{
	ssize_t len;

	if (!is_readable(source, 0)) {
		input_hand_over();
		is_readable(source, -1);
	}
	len = TEMP_FAILURE_RETRY(read(source->fd, to, room));
	if (len > 0) {
		source->bytes += len;
		return len;
	}
	source->error = len ? errno : 0;
	close(source->fd);
	source->fd = -1;
	return 0;
}

static void decode(struct source *source)
{
	char *from = raw, *to = (char *)source->end;
	size_t room = 2 * CHUNK;

	if (iconv(source->decoder, &from, &raw_len, &to, &room) == (size_t)-1 &&
	    (errno == EILSEQ || source->fd < 0)) {
		source->error = EILSEQ;
		close(source->fd);
		source->fd = -1;
	}
	memmove(raw, from, raw_len);
	source->end = (u8 *)to;
}

/* Returns false if no more can be read, or the buffer has no room for it. */
static bool fill(struct source *source)
{
	if (source->fd < 0 || source->end + 2 * CHUNK > buffer + sizeof(buffer))
		return false;
	if (!source->decoder) {
		source->end += read_bytes(source, (u8 *)source->end, CHUNK);
		return true;
	}
	raw_len += read_bytes(source, raw + raw_len, CHUNK - raw_len);
	decode(source);
	return true;
}

/* @fd is closed at its end. If it is negative, errno says why. */
void source_open(struct source *source, int fd)
{
	int error = fd < 0 ? errno : 0;

	if (source->decoder)
		iconv_close(source->decoder);
	*source = (struct source){ buffer, buffer, buffer, 1, fd, error };
	while (source->end - buffer < 2 && fill(source))
		;
	if (source->end - buffer < 2 ||
	    (memcmp(buffer, "\xff\xfe", 2) && memcmp(buffer, "\xfe\xff", 2)))
		return;
	source->decoder = iconv_open("UTF-8", "UTF-16");
	if (source->decoder == (iconv_t)-1)
		die(EXIT_SYSTEM, "cannot read UTF-16: %m");
	raw_len = min_t(size_t, source->end - buffer, CHUNK);
	memcpy(raw, buffer, raw_len);
	source->end = buffer;
	decode(source);
}

void source_of_text(struct source *source, span_t text)
{
	*source = (struct source){ text.start, text.end, text.start, 1, -1 };
	source->bytes = span_len(text);
}

static bool find_line(struct source *source, const u8 *start, struct line *line)
{
	const u8 *end = max(start, source->searched);

	/* After a CR, only the next byte tells whether an LF belongs to it. */
	do {
		end = sudoku_find_newline(end, source->end);
	} while (end + (end < source->end && *end == '\r') == source->end &&
		 end - start < LONGEST && fill(source));
	if (start == source->next)
		source->searched = end;
	line->is_part = end - start > LONGEST || (end == source->end && source->fd >= 0);
	line->text = (span_t){ start, line->is_part ? min(end, start + LONGEST) : end };
	line->next = line->text.end;
	if (!line->is_part && end < source->end)
		line->next += 1 + (*end == '\r' && end + 1 < source->end && end[1] == '\n');
	/* Files that were joined have a byte order mark in the middle. */
	if (span_starts_with(line->text, "\xef\xbb\xbf"))
		line->text.start += 3;
	return line->next > start;
}

/* Finds the line that is next, without taking it. Returns false at the end. */
bool source_first(struct source *source, struct line *line)
{
	line->number = source->line;
	return find_line(source, source->next, line);
}

/* Moves @line on to the one after it. Returns false if there is none within reach. */
bool source_following(struct source *source, struct line *line)
{
	line->number++;
	return !line->is_part && find_line(source, line->next, line) && !line->is_part;
}

/* Takes all up to the end of @line. */
void source_take(struct source *source, const struct line *line)
{
	size_t taken = line->next - buffer;

	source->line = line->number + !line->is_part;
	source->next = line->next;
	source->searched = max(source->searched, source->next);
	if (source->fd < 0 || taken < LONGEST)
		return;
	memmove(buffer, source->next, source->end - source->next);
	source->next -= taken;
	source->searched -= taken;
	source->end -= taken;
}

void source_skip_line(struct source *source)
{
	struct line line = { .is_part = true };

	while (line.is_part && source_first(source, &line))
		source_take(source, &line);
}

/* Whether the writer has stopped at the end of a line, as if it waited for an answer. */
bool source_pauses(struct source *source)
{
	return source->next == source->end && source->fd >= 0 && !is_readable(source, PAUSE_MS);
}
