// SPDX-License-Identifier: GPL-2.0
/*
 * Messages and the exit status.
 *
 * The lock of stdout, which a thread may take twice, guards all that the user
 * sees: answers, messages, the progress bar and the exit status.
 */
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/output.h"

static enum exit_code worst;

/* For messages that can wait for the end of a batch. After 2>&1 it is stdout, to keep the order. */
static FILE *messages;

/* The pipeline flushes after each batch, so even a terminal is prompt. */
void buffer_output(void)
{
	static char for_answers[1 << 18], for_messages[1 << 16];
	struct stat out, err;

	setvbuf(stdout, for_answers, _IOFBF, sizeof(for_answers));
	messages = stdout;
	if (!fstat(STDOUT_FILENO, &out) && !fstat(STDERR_FILENO, &err) &&
	    out.st_dev == err.st_dev && out.st_ino == err.st_ino)
		return;
	messages = fdopen(STDERR_FILENO, "w");
	if (messages)
		setvbuf(messages, for_messages, _IOFBF, sizeof(for_messages));
	else
		messages = stderr;
}

void flush_output(void)
{
	fflush(messages);
	if (!fflush(stdout) && !ferror(stdout))
		return;
	progress_hide();
	fprintf(stderr, "sudokuctl: cannot write the output: %m\n");
	exit(EXIT_SYSTEM);
}

static void __printf(2, 0) vreport(enum exit_code code, const char *fmt, va_list args)
{
	char message[PATH_MAX + 2 * SUDOKU_REASON_MAX];

	vsnprintf(message, sizeof(message), fmt, args);
	flockfile(stdout);
	progress_hide();
	flush_output();		/* so that 2>&1 keeps the order */
	fprintf(stderr, "sudokuctl: %s\n", message);
	raise_exit_code(code);
	funlockfile(stdout);
}

void raise_exit_code(enum exit_code code)
{
	worst = max(worst, code);
}

enum exit_code exit_code_of(enum sudoku_status status)
{
	static const enum exit_code codes[] = {
		[SUDOKU_SOLVED]		= EXIT_SOLVED,
		[SUDOKU_MULTIPLE]	= EXIT_MULTIPLE,
		[SUDOKU_UNSOLVABLE]	= EXIT_UNSOLVABLE,
		[SUDOKU_GAVE_UP]	= EXIT_GAVE_UP,
		[SUDOKU_INVALID]	= EXIT_BAD_INPUT,
	};

	return codes[status];
}

void report(enum exit_code code, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vreport(code, fmt, args);
	va_end(args);
}

/* The caller is printing a batch. A file can need one of these for each line, so it is quick. */
void report_on(const struct entry *entry, enum exit_code code, const char *what, const char *detail)
{
	char text[sizeof(":18446744073709551615: ") + 2 * SUDOKU_REASON_MAX];
	char *end = spell_number(stpcpy(text, ":"), entry->item.line);

	end = stpcpy(stpcpy(stpcpy(stpcpy(end, ": "), what), detail), "\n");
	progress_hide();
	fputs_unlocked("sudokuctl: ", messages);
	fputs_unlocked(entry->source, messages);
	fwrite_unlocked(text, 1, end - text, messages);
	raise_exit_code(code);
}

void die(enum exit_code code, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vreport(code, fmt, args);
	va_end(args);
	finish();
}

/* Keeps the lock, so that no other thread is cut off in the middle of a line. */
void finish(void)
{
	flockfile(stdout);
	progress_hide();
	flush_output();
	exit(worst);
}

void *xcalloc(size_t nr, size_t size)
{
	void *memory = calloc(nr, size);

	if (!memory)
		die(EXIT_SYSTEM, "out of memory");
	return memory;
}
