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

#include "output/output.h"

static enum exit_code worst;

void flush_output(void)
{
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
