// SPDX-License-Identifier: GPL-2.0
/*
 * Linked into a student's module on the debug kernel, so that a check can make rare
 * things happen at will. The linker's --wrap sends the module's calls of NAME to
 * __wrap_NAME. The checks set and read the parameters through sysfs.
 */

#include <linux/delay.h>
#include <linux/module.h>
#include <linux/random.h>
#include <linux/sched.h>
#include <linux/sched/stat.h>

#include "probe.h"

#define KNOB(name)	static unsigned int name; module_param_named(probe_##name, name, uint, 0600)

/* The nth allocation or user copy in the module's init function fails. */
KNOB(fail_init);

static void __attribute__((constructor)) before_init(void)
{
	if (fail_init)
		current->fail_nth = fail_init;
}

/* Before some memory accesses another task runs, as it could on another CPU. */
KNOB(jitter);

/* After one unlock in so many, the others get far ahead, and may free what the lock guarded. */
KNOB(linger);

#define FAR_AHEAD	3000	/* accesses, or about four puzzles */

static unsigned int accesses;
static bool one_lingers;

static void fall_behind(void)
{
	unsigned long end = jiffies + HZ / 2;
	unsigned int start = accesses;

	one_lingers = true;
	while (accesses - start < FAR_AHEAD && !single_task_running() && time_before(jiffies, end))
		schedule_timeout_uninterruptible(1);
	one_lingers = false;
}

static bool one_in(unsigned int chances)
{
	static unsigned int dice;

	dice = dice * 1664525 + 1013904223;
	return dice >> 24 < 256 / chances;
}

static noinline void let_others_in(void)
{
	static struct task_struct *last_task;
	static int last_locks;
	bool has_unlocked = current == last_task && current->lockdep_depth < last_locks;

	accesses++;
	if (preemptible() && !rcu_preempt_depth() && task_is_running(current)) {
		if (linger && has_unlocked && !one_lingers && one_in(linger))
			fall_behind();
		else if (one_in(jitter))
			yield();
	}
	last_task = current;
	last_locks = current->lockdep_depth;
}

/* The real one is a tail call, so that KASAN reports the student's function and not this. */
#define JITTER_BEFORE(type, name, parameters, ...)	\
	type __real_##name parameters;			\
	type __wrap_##name parameters;			\
	type __wrap_##name parameters			\
	{						\
		if (jitter)				\
			let_others_in();		\
		return __real_##name(__VA_ARGS__);	\
	}
#define JITTER_ACCESSES(size)							\
	JITTER_BEFORE(void, __asan_load##size##_noabort, (void *at), at)	\
	JITTER_BEFORE(void, __asan_store##size##_noabort, (void *at), at)

JITTER_ACCESSES(1)
JITTER_ACCESSES(4)
JITTER_ACCESSES(8)
JITTER_BEFORE(void, __asan_loadN_noabort, (void *at, ssize_t size), at, size)
JITTER_BEFORE(void, __asan_storeN_noabort, (void *at, ssize_t size), at, size)
JITTER_BEFORE(bool, __kasan_check_write, (const void *at, unsigned int size), at, size)

#ifdef PROBE_SOLVER
#include "solver.h"

KNOB(stall);	/* an enum stall */
KNOB(stalls);	/* counts the steps that it has held back */
KNOB(steps);	/* and those that it has not */
KNOB(hogged);	/* set if a search has kept the CPU from a task that was waiting for it */

/* Both limits, since the host can pause a VM, and since a loop may yield only now and then. */
#define HOG_JIFFIES	HZ
#define HOG_STEPS	1000000

static void watch_for_hog(void)
{
	static unsigned long since, count;

	if (!need_resched()) {
		since = jiffies;
		count = 0;
	} else if (++count > HOG_STEPS && time_after(jiffies, since + HOG_JIFFIES)) {
		hogged = 1;
		stall = STALL_NONE;
	}
}

enum solver_state __real_solver_step(struct solver *solver);
enum solver_state __wrap_solver_step(struct solver *solver);

/* However good the solver is, a slow puzzle takes as long as the check wants. */
enum solver_state __wrap_solver_step(struct solver *solver)
{
	if (READ_ONCE(stall) == STALL_NONE || solver->cell[0] != SLOW_DIGIT) {
		steps++;
		return __real_solver_step(solver);
	}
	stalls++;
	if (stall == STALL_GREEDY)
		watch_for_hog();
	else
		cond_resched();
	if (stall != STALL_STUCK)
		return SOLVER_BUSY;
	while (READ_ONCE(stall) == STALL_STUCK)
		msleep(20);
	return __real_solver_step(solver);
}
#endif
