// SPDX-License-Identifier: GPL-2.0
/*
 * Operands to entries.
 *
 * Only the reader knows where a puzzle ends, and so where input may be cut
 * between threads. This file therefore runs the module's own reader, compiled
 * from the same source, and knows nothing of the grammar itself. A source
 * that turns out to be a table goes to table/ instead.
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
	struct sudoku_input text;	/* what the reader has yet to see */
	bool found;		/* it gave an entry */
	bool is_table;
	struct sudoku_reader reader;
	u8 buffer[INPUT_BUFFER];
} in;

static void set_text(const void *text, size_t len, bool ended)
{
	in.text.next = text;
	in.text.end = in.text.next + len;
	in.text.then = ended ? SUDOKU_INPUT_ENDS : SUDOKU_INPUT_GOES_ON;
}

static void begin_text(const char *text, bool ended)
{
	sudoku_reader_init(&in.reader);
	set_text(text, strlen(text), ended);
	in.fd = -1;
	in.found = false;
	in.is_table = false;
}

/* Looks for a puzzle or a fault in the text that has been read. */
static bool parse(struct entry *entry)
{
	const u8 *start = in.text.next;
	bool found;

	entry->row.has_id = false;
	entry->row.stored = STORED_NONE;
	do {
		found = in.is_table ? table_next(&in.text, entry) :
				      sudoku_reader_next(&in.reader, &in.text, &entry->item);
	} while (found && entry->item.kind == SUDOKU_ITEM_COUNT);
	position += in.text.next - start;
	return found;
}

/* Whether the device would give any answer so far, or find a puzzle, or one that is not full. */
bool text_has(const u8 *text, size_t len, enum text_content wanted)
{
	struct sudoku_input input = { text, text + len, SUDOKU_INPUT_ENDS };
	static struct sudoku_reader reader;
	struct sudoku_item item;

	if (wanted == TEXT_ANSWER)
		input.then = SUDOKU_INPUT_PAUSES;
	sudoku_reader_init(&reader);
	while (sudoku_reader_next(&reader, &input, &item)) {
		if (item.kind == SUDOKU_ITEM_INVALID && wanted == TEXT_ANSWER)
			return true;
		if (item.kind == SUDOKU_ITEM_PUZZLE &&
		    (wanted != TEXT_BLANKS || memchr(item.query.puzzle.cell, 0, SUDOKU_CELLS)))
			return true;
	}
	return false;
}

/* A mistyped puzzle counts too, so that its error names the real cause. */
static bool looks_like_puzzle(const char *text)
{
	size_t cells = 0;

	for (const char *c = text; *c; c++)
		cells += (*c >= '0' && *c <= '9') || *c == '.';
	return (cells > SUDOKU_CELLS / 2 && !strchr(text, '/')) ||
	       text_has((const u8 *)text, strlen(text), TEXT_PUZZLE);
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

void input_open(const char * const *operands, bool show_progress)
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
	if (show_progress && !typed)
		progress_start(sized ? total : 0);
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
	entry->unreadable = true;
	entry->item.kind = SUDOKU_ITEM_INVALID;
	snprintf(entry->item.reason, sizeof(entry->item.reason), "%s", reason);
	close_source();
	return true;
}

static bool is_readable(int timeout)
{
	struct pollfd pollfd = { .fd = in.fd, .events = POLLIN };

	return poll(&pollfd, 1, timeout) > 0;
}

/* Keeps the first @kept bytes of the buffer. */
static bool refill(size_t kept)
{
	ssize_t len = TEMP_FAILURE_RETRY(read(in.fd, in.buffer + kept, sizeof(in.buffer) - kept));

	if (len < 0)
		return errno == EAGAIN && is_readable(-1);
	set_text(in.buffer, kept + len, !len);
	return true;
}

/* Fills the buffer, to tell if this is a table; but a writer may be waiting for an answer. */
static bool read_start(void)
{
	size_t len = 0;

	while (in.text.then != SUDOKU_INPUT_ENDS && len < sizeof(in.buffer)) {
		if (len && options.command != COMMAND_VERIFY && !is_readable(0) &&
		    (table_is_sure(in.text) || text_has(in.buffer, len, TEXT_ANSWER)))
			break;
		if (!refill(len))
			return false;
		len = in.text.end - in.text.next;
	}
	return true;
}

/* Returns what is wrong, or NULL. */
static const char *open_source(const struct source *source)
{
	static char missing[SUDOKU_REASON_MAX];
	const char *name;

	in.source = source;
	begin_text(source->is_puzzle ? source->operand : "", source->is_puzzle);
	if (source->is_puzzle)
		return NULL;
	in.fd = is_stdin(source) ? dup(STDIN_FILENO) : open(source->operand, O_RDONLY);
	if (in.fd < 0 || !read_start())
		return strerror(errno);

	position += in.text.end - in.text.next;
	in.is_table = table_begin(&in.text);
	position -= in.text.end - in.text.next;
	name = in.is_table ? NULL : options.field;
	if (!name && !(in.is_table && table_has_solutions()))
		name = options.solution_field;
	snprintf(missing, sizeof(missing), "no column or key is named '%s'", name ?: "");
	return name ? missing : NULL;
}

/*
 * Returns false at the end of all input. Without @wait it also does so where it
 * might block, because the writer may be waiting for the answers so far.
 */
bool input_next(struct entry *entry, bool wait)
{
	for (;;) {
		const char *fault;

		if (!in.source && (!wait || !next_source->operand))
			return false;
		entry->source = (in.source ?: next_source)->name;
		entry->position = position;
		entry->unreadable = false;
		fault = in.source ? NULL : open_source(next_source++);
		if (fault)
			return fail(entry, fault);

		if (parse(entry)) {
			entry->position = position;
			in.found = true;
			return true;
		}
		if (in.text.then == SUDOKU_INPUT_ENDS && !in.found)
			return fail(entry, "holds no puzzle");
		if (in.text.then == SUDOKU_INPUT_ENDS)
			close_source();
		else if (in.text.then == SUDOKU_INPUT_GOES_ON && !is_readable(0))
			in.text.then = SUDOKU_INPUT_PAUSES;
		else if (!wait && !is_readable(0))
			return false;
		else if (!refill(0))
			return fail(entry, strerror(errno));
	}
}
