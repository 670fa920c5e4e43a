// SPDX-License-Identifier: GPL-2.0
/* After all else, on the debug kernel: is anything left? probe.c looks for pages. */

#include "check.h"

#include <time.h>

#define KMEMLEAK	"/sys/kernel/debug/kmemleak"

/* kmemleak reports only what is five seconds old, and was the same in two scans. */
static void nothing_leaks(void)
{
	struct timespec old_enough;
	char *report;

	unload();
	/* Keep its count of leaks off the console, where it would pass for the whole report. */
	write_file("/proc/sys/kernel/printk", "5");
	clock_gettime(CLOCK_MONOTONIC, &old_enough);
	old_enough.tv_sec += 5;
	allow_seconds(120);	/* a scan is slow, and the host may be grading others */
	waiting_for("kmemleak");
	if (!write_file(KMEMLEAK, "scan"))
		fail("this kernel has no kmemleak");
	clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &old_enough, NULL);
	write_file(KMEMLEAK, "scan");

	/* As a line in the log, it is a report like any other of the kernel's. */
	report = read_file(KMEMLEAK);
	for (char *line = strtok(report, "\n"); line; line = strtok(NULL, "\n"))
		write_file("/dev/kmsg", text("%s\n", line));
	if (*report)
		fail("memory was never freed");
}

static const struct check checks[] = {
	{ nothing_leaks, "all memory is freed by the time of rmmod" },
	{}
};

CHECKS(leaks, checks);
