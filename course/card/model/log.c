// SPDX-License-Identifier: GPL-2.0
/* What the card saw, on standard output. scripts/machine/card.py reads the complaints. */

#include <time.h>

#include "model.h"

#define MOST_LINES	100000	/* of each kind, so that a guest cannot fill the disk */

static char first_complaint[200];

u64 now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000ULL + time.tv_nsec / 1000;
}

static void print(unsigned int *lines, const char *kind, const char *text)
{
	static u64 start;

	if (*lines == MOST_LINES)
		return;
	start = start ?: now();
	if (++*lines == MOST_LINES)
		text = "the log is full";
	dprintf(1, "[%9.4f] %s%s\n", (now() - start) / 1e6, kind, text);
}

void note(const char *format, ...)
{
	static unsigned int lines;
	char text[200];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	print(&lines, "", text);
}

void complain(const char *format, ...)
{
	static unsigned int lines;
	char text[sizeof(first_complaint)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	print(&lines, "complaint: ", text);
	if (!*first_complaint)
		strcpy(first_complaint, text);
}

void take_complaint(FILE *to)
{
	fputs(first_complaint, to);
	*first_complaint = '\0';
}
