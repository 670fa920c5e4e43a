/* SPDX-License-Identifier: GPL-2.0 */
/* What probe.c in the module and the checks in user space agree on. */
#ifndef PROBE_H
#define PROBE_H

/* A puzzle is slow if this is given in its first cell. The checks' other puzzles never have it. */
#define SLOW_DIGIT	1

/* How long the knob pause_at makes a task sleep. */
#define PAUSE_MS	100

/* What solver_step() does with a slow puzzle. */
enum stall {
	STALL_NONE,	/* its work */
	STALL_POLITE,	/* nothing, but let other tasks run */
	STALL_GREEDY,	/* nothing at all */
	STALL_STUCK,	/* sleep until the stall is over, and then its work */
};

#endif /* PROBE_H */
