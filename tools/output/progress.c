// SPDX-License-Identifier: GPL-2.0
/* The progress bar. The lock of stdout guards its state. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"

#define DELAY_US	500000	/* shorter work shows no bar */
#define PERIOD_US	100000

static const char full[]  = "##############################";
static const char empty[] = "------------------------------";

static u64 done, position, total;
static int shown;	/* the columns that the bar covers now */

static void draw(void)
{
	int width = strlen(full), filled;
	double part;

	if (!total) {
		shown = fprintf(stderr, "\r%llu done", done) - 1;
		return;
	}
	part = min((double)position / total, 1.0);
	filled = part * width;
	shown = fprintf(stderr, "\r[%.*s%s] %3d%%  %llu done", filled, full,
			empty + filled, (int)(part * 100), done) - 1;
}

/* A thread of its own draws the bar, since one puzzle can take seconds. */
static void *tick(void *unused)
{
	usleep(DELAY_US);
	for (;;) {
		flockfile(stdout);
		draw();
		funlockfile(stdout);
		usleep(PERIOD_US);
	}
	return NULL;
}

/* The work ends at position @end, or 0 if that is not known. */
void progress_start(u64 end)
{
	pthread_t thread;

	total = end;
	if (!options.quiet && isatty(STDERR_FILENO) &&
	    !pthread_create(&thread, NULL, tick, NULL))
		pthread_detach(thread);
}

/* One more puzzle is done, which brings the work to position @now. */
void progress_add(u64 now)
{
	done++;
	position = now;
}

/* Spaces work on any terminal, where an escape sequence might not. */
void progress_hide(void)
{
	if (shown > 0)
		fprintf(stderr, "\r%*s\r", shown, "");
	shown = 0;
}
