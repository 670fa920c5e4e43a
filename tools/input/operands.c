// SPDX-License-Identifier: GPL-2.0
/*
 * Reads each operand in turn. The adapters are plain loops, so they have a thread
 * of their own. It runs only while a caller of input_take() waits for it.
 */
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/stat.h>
#include <unistd.h>

#include "adapters.h"
#include "tools/output/output.h"

static struct {
	sem_t wanted, filled;
	struct entry *entries;
	unsigned int nr, max;
	bool ended;
} batch;

static struct source source;
static const char *source_name;
static u64 earlier_bytes, entries;

/* Call this before waiting for input: its writer may be waiting for the answers so far. */
void input_hand_over(void)
{
	if (!batch.nr)
		return;
	sem_post(&batch.filled);
	TEMP_FAILURE_RETRY(sem_wait(&batch.wanted));
}

struct entry *input_new_entry(void)
{
	struct entry *entry;

	if (batch.nr == batch.max)
		input_hand_over();
	entry = &batch.entries[batch.nr++];
	entries++;
	entry->source = source_name;
	entry->position = earlier_bytes + source.bytes + 1 -
			  min_t(u64, source.bytes, source.end - source.searched);
	entry->unreadable = false;
	return entry;
}

static void refuse_source(const char *fmt, const char *detail)
{
	struct entry *entry = input_new_entry();

	entry->unreadable = true;
	entry->item.kind = SUDOKU_ITEM_INVALID;
	snprintf(entry->item.reason, sizeof(entry->item.reason), fmt, detail);
}

/* A mistyped puzzle counts too, so that its error names the real cause. */
static bool is_puzzle(const char *operand)
{
	unsigned int cells = span_count(span_of(operand), CLASS_CELL);

	if (strchr(operand, '/'))
		return cells >= GRID_LIKE && access(operand, F_OK);
	return (cells > 40 || strlen(operand) >= SUDOKU_CELLS) && access(operand, F_OK);
}

static void read_operand(const char *operand, unsigned int number)
{
	bool is_stdin = !strcmp(operand, "-");
	u64 before = entries;
	char *label;

	source_name = is_stdin ? "(standard input)" : operand;
	if (is_puzzle(operand) && asprintf(&label, "(argument %u)", number) > 0) {
		source_name = label;
		source_of_text(&source, span_of(operand));
	} else {
		input_hand_over();
		source_open(&source, is_stdin ? dup(STDIN_FILENO) : open(operand, O_RDONLY));
	}
	memset(name_was_seen, 0, sizeof(name_was_seen));
	text_read(&source, NULL);

	if (source.error)
		refuse_source("%s", strerror(source.error));
	else if (options.field && !name_was_seen[ROLE_PUZZLE])
		refuse_source("no column or key is named '%s'", options.field);
	else if (options.solution_field && !name_was_seen[ROLE_SOLUTION])
		refuse_source("no column or key is named '%s'", options.solution_field);
	else if (before == entries)
		refuse_source("%s", "holds no puzzle");
	earlier_bytes += source.bytes;
}

static void *read_operands(void *list)
{
	const char * const *operands = list;

	TEMP_FAILURE_RETRY(sem_wait(&batch.wanted));
	earlier_bytes = 0;
	for (unsigned int i = 0; operands[i]; i++)
		read_operand(operands[i], i + 1);
	batch.ended = true;
	sem_post(&batch.filled);
	return NULL;
}

static void start_progress(const char * const *operands)
{
	bool sized = true;
	u64 total = 0;
	struct stat st;

	for (; *operands; operands++) {
		bool is_stdin = !strcmp(*operands, "-");

		if (is_stdin && isatty(STDIN_FILENO))
			return;
		if (is_stdin ? fstat(STDIN_FILENO, &st) : stat(*operands, &st))
			st = (struct stat){ .st_mode = S_IFREG, .st_size = strlen(*operands) };
		total += st.st_size;
		sized &= S_ISREG(st.st_mode);
	}
	progress_start(sized ? total : 0);
}

/* Any earlier input must have been taken to its end. */
void input_open(const char * const *operands, bool show_progress)
{
	static const char * const only_stdin[] = { "-", NULL };
	pthread_t thread;

	if (!*operands)
		operands = only_stdin;
	if (show_progress)
		start_progress(operands);
	batch.ended = false;
	sem_init(&batch.wanted, 0, 0);
	sem_init(&batch.filled, 0, 0);
	errno = pthread_create(&thread, NULL, read_operands, (void *)operands);
	if (errno)
		die(EXIT_SYSTEM, "cannot start a thread: %m");
	pthread_detach(thread);
}

/* Fills in up to @max entries, and returns how many. It returns 0 only at the end of all input. */
unsigned int input_take(struct entry *to_fill, unsigned int max)
{
	if (batch.ended)
		return 0;
	batch.entries = to_fill;
	batch.nr = 0;
	batch.max = max;
	sem_post(&batch.wanted);
	TEMP_FAILURE_RETRY(sem_wait(&batch.filled));
	return batch.nr;
}
