// SPDX-License-Identifier: GPL-2.0
/*
 * Operands to entries.
 *
 * Only the parser knows where a puzzle ends, and so where input may be cut
 * between threads. This file therefore runs the module's own parser, compiled
 * from the same source, and knows nothing of the grammar itself.
 */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sudokuctl.h"

struct source {
	const char *operand;
	const char *name;
	char label[sizeof("(argument 4294967295)")];
	bool is_puzzle;
};

static struct source *sources, *next_source;
static u64 position;

/* The source that is being read, if there is one. */
static struct {
	const struct source *source;
	int fd;
	const u8 *text;		/* read, but not yet parsed */
	size_t len;
	bool ended;		/* nothing follows @text */
	bool found;		/* it gave an entry */
	struct sudoku_parser parser;
	u8 line[SUDOKU_LINE_MAX];
	u8 buffer[1 << 17];
} in;

static void begin_text(const char *text, bool ended)
{
	sudoku_parser_init(&in.parser, in.line);
	in.fd = -1;
	in.text = (const u8 *)text;
	in.len = strlen(text);
	in.ended = ended;
	in.found = false;
}

/* Looks for a puzzle or a fault in the text that has been read. */
static bool parse(struct sudoku_item *item)
{
	do {
		if (in.len) {
			size_t used = sudoku_parse(&in.parser, in.text, in.len, item);

			in.text += used;
			in.len -= used;
			position += used;
			if (item->kind != SUDOKU_ITEM_NONE)
				continue;
		}
		if (!in.ended)
			return false;
		sudoku_parse_end(&in.parser, item);
	} while (item->kind == SUDOKU_ITEM_COUNT);

	return item->kind != SUDOKU_ITEM_NONE;
}

/* A mistyped puzzle counts too, so that its error names the real cause. */
static bool looks_like_puzzle(const char *text)
{
	struct sudoku_item item;
	size_t cells = 0;

	for (const char *c = text; *c; c++)
		cells += (*c >= '0' && *c <= '9') || *c == '.';
	if (cells > SUDOKU_CELLS / 2 && !strchr(text, '/'))
		return true;

	begin_text(text, true);
	while (parse(&item))
		if (item.kind == SUDOKU_ITEM_PUZZLE)
			return true;
	return false;
}

static bool is_stdin(const struct source *source)
{
	return !strcmp(source->operand, "-");
}

/* Returns false if its size cannot be known. */
static bool examine(struct source *source, u64 *total)
{
	struct stat st;

	source->name = is_stdin(source) ? "(standard input)" : source->operand;
	if (!(is_stdin(source) ? fstat(STDIN_FILENO, &st) : stat(source->operand, &st))) {
		*total += st.st_size;
		return S_ISREG(st.st_mode);
	}
	if (looks_like_puzzle(source->operand)) {
		sprintf(source->label, "(argument %u)", (unsigned int)(source - sources + 1));
		source->name = source->label;
		source->is_puzzle = true;
		*total += strlen(source->operand);
	}
	return true;
}

void input_open(const char * const *operands)
{
	static const char * const only_stdin[] = { "-", NULL };
	bool sized = true, typed = false;
	size_t nr = 0;
	u64 total = 0;

	if (!*operands)
		operands = only_stdin;
	while (operands[nr])
		nr++;
	sources = xcalloc(nr + 1, sizeof(*sources));

	for (size_t i = 0; i < nr; i++) {
		sources[i].operand = operands[i];
		sized &= examine(&sources[i], &total);
		typed |= is_stdin(&sources[i]) && isatty(STDIN_FILENO);
	}
	next_source = sources;
	position = 0;
	if (!typed)
		progress_start(sized ? total : 0);
}

static bool open_source(const struct source *source)
{
	in.source = source;
	begin_text(source->is_puzzle ? source->operand : "", source->is_puzzle);
	if (source->is_puzzle)
		return true;
	in.fd = is_stdin(source) ? dup(STDIN_FILENO) : open(source->operand, O_RDONLY);
	return in.fd >= 0;
}

static void close_source(void)
{
	if (in.fd >= 0)
		close(in.fd);
	in.source = NULL;
}

/* Gives up the source, with an entry that says why. */
static bool fail(struct entry *entry, const char *reason)
{
	entry->item.kind = SUDOKU_ITEM_NONE;
	snprintf(entry->item.reason, sizeof(entry->item.reason), "%s", reason);
	close_source();
	return true;
}

static bool is_readable(int timeout)
{
	struct pollfd pollfd = { .fd = in.fd, .events = POLLIN };

	return poll(&pollfd, 1, timeout) > 0;
}

static bool refill(void)
{
	ssize_t len = TEMP_FAILURE_RETRY(read(in.fd, in.buffer, sizeof(in.buffer)));

	if (len < 0)
		return errno == EAGAIN && is_readable(-1);
	in.text = in.buffer;
	in.len = len;
	in.ended = !len;
	return true;
}

/*
 * Returns false at the end of all input. Without @wait it also does so where it
 * might block, because the writer may be waiting for the answers so far.
 */
bool input_next(struct entry *entry, bool wait)
{
	for (;;) {
		if (!in.source && (!wait || !next_source->operand))
			return false;
		entry->source = (in.source ?: next_source)->name;
		entry->position = position;
		if (!in.source && !open_source(next_source++))
			return fail(entry, strerror(errno));

		if (parse(&entry->item)) {
			entry->position = position;
			in.found = true;
			return true;
		}
		if (in.ended && !in.found)
			return fail(entry, "holds no puzzle");
		if (in.ended)
			close_source();
		else if (!wait && !is_readable(0))
			return false;
		else if (!refill())
			return fail(entry, strerror(errno));
	}
}
