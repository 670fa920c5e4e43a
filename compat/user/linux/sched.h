/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_LINUX_SCHED_H
#define COMPAT_LINUX_SCHED_H

/* A program is preempted without asking. */
#define cond_resched()	do {} while (0)

#endif
