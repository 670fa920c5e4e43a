// SPDX-License-Identifier: GPL-2.0
/*
 * Linked into a student's module, so that a check can make rare things happen
 * at will. The linker's --wrap sends the module's calls of NAME to
 * __wrap_NAME. The checks set and read the parameters through sysfs.
 */

#include <linux/delay.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/objtool.h>
#include <linux/sched.h>
#include <linux/sched/stat.h>

#include "probe.h"

#define KNOB(name)	static unsigned int name; module_param_named(probe_##name, name, uint, 0600)

/* Before some memory accesses another task runs, as it could on another CPU. */
KNOB(jitter);

/* After one unlock in so many, the others get far ahead, and may free what the lock guarded. */
KNOB(linger);

/* The task that ends a search sleeps before its nth access from then on. */
KNOB(pause_at);
KNOB(since_search);	/* counts those accesses */

/* A task waits this many microseconds before it stores a word, so that the card gets ahead. */
KNOB(dawdle);

/*
 * Of the calls that the module makes in this task, and that allocate, the nth fails at its first
 * allocation. A later one would test the kernel's own error paths, and some of those warn.
 */
KNOB(fail_task);
KNOB(fail_call);

KNOB(interrupts);	/* grows whenever the module's code runs outside any task */

#define FAR_AHEAD	3000	/* accesses, or about four puzzles */

static unsigned int accesses;
static bool one_lingers;
static struct task_struct *has_searched;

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

static bool may_sleep(void)
{
	return preemptible() && !rcu_preempt_depth() && task_is_running(current);
}

static bool has_just_unlocked(void)
{
#ifdef CONFIG_LOCKDEP
	static struct task_struct *last_task;
	static int last_locks;
	bool has = current == last_task && current->lockdep_depth < last_locks;

	last_task = current;
	last_locks = current->lockdep_depth;
	return has;
#else
	return false;
#endif
}

static noinline void let_others_in(void)
{
	bool has_unlocked = has_just_unlocked();

	accesses++;
	if (!may_sleep())
		return;
	if (linger && has_unlocked && !one_lingers && one_in(linger))
		fall_behind();
	else if (one_in(jitter))
		yield();
	has_just_unlocked();	/* so that it forgets the tasks that ran meanwhile */
}

static void count_allocating_calls(void)
{
#ifdef CONFIG_FAULT_INJECTION
	/* The kernel counts fail_nth down at each allocation, and fails the one that leaves 0. */
	const unsigned int far_off = 1 << 20;

	if (!fail_call || current->pid != fail_task || !in_task() || current->fail_nth == far_off)
		return;
	if (current->fail_nth)
		fail_call--;
	current->fail_nth = fail_call == 1 ? 1 : far_off;
	if (fail_call == 1)
		fail_call = 0;
#endif
}

static void before_access(void)
{
	count_allocating_calls();
	if (jitter)
		let_others_in();
	if (current == has_searched && in_task() && ++since_search == pause_at && may_sleep())
		msleep(PAUSE_MS);
}

static void __maybe_unused before_store(size_t size)
{
	if (dawdle && size > 1 && in_task())
		udelay(dawdle);
	before_access();
}

static noinline void at_branch(void)
{
	if (!in_task())
		interrupts++;
	else if (IS_ENABLED(CONFIG_KASAN))
		count_allocating_calls();
	else
		before_access();
}

/* With -fsanitize-coverage=trace-pc the compiler calls this at each branch, on any kernel. */
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void)
{
	at_branch();
}

/* objtool expects a function of that name to call nothing. */
STACK_FRAME_NON_STANDARD(__sanitizer_cov_trace_pc);

#ifdef CONFIG_KASAN
/* kmemleak does not follow pages, so the latest that the module has taken are noted here. */
static struct {
	struct page *page;
	void *caller;
} taken[256];

/* The allocator clears a page's private field, so this mark lasts only until it is used again. */
#define OURS	((unsigned long)taken)

static void note_page(struct page *page, void *caller)
{
	static atomic_t count;
	unsigned int slot = atomic_inc_return(&count) % ARRAY_SIZE(taken);

	set_page_private(page, OURS);
	taken[slot].page = page;
	taken[slot].caller = caller;
}

/* scripts/marking/transcript.py reads this. */
static void tell_of_pages(void)
{
	for (int slot = 0; slot < ARRAY_SIZE(taken); slot++) {
		struct page *page = taken[slot].page;

		if (page && page_count(page) && page_private(page) == OURS) {
			pr_notice("course: a page is left from %pS\n", taken[slot].caller);
			return;
		}
	}
}

#define NOTE_PAGES(type, name, to_page, parameters, ...)			\
	type __real_##name parameters;						\
	type __wrap_##name parameters;						\
	type __wrap_##name parameters						\
	{									\
		type got = __real_##name(__VA_ARGS__);				\
										\
		if (got)							\
			note_page(to_page(got), __builtin_return_address(0));	\
		return got;							\
	}

NOTE_PAGES(unsigned long, get_zeroed_page_noprof, virt_to_page, (gfp_t gfp), gfp)
NOTE_PAGES(unsigned long, get_free_pages_noprof, virt_to_page, (gfp_t gfp, unsigned int order),
	   gfp, order)
NOTE_PAGES(void *, alloc_pages_exact_noprof, virt_to_page, (size_t size, gfp_t gfp), size, gfp)
NOTE_PAGES(struct page *, __alloc_pages_noprof, (struct page *),
	   (gfp_t gfp, unsigned int order, int node, nodemask_t *mask), gfp, order, node, mask)
NOTE_PAGES(struct folio *, __folio_alloc_noprof, (struct page *),
	   (gfp_t gfp, unsigned int order, int node, nodemask_t *mask), gfp, order, node, mask)

static int (*real_init)(void);
static void (*real_exit)(void);

static int watched_init(void)
{
	int err = real_init();

	if (err < 0)
		tell_of_pages();
	return err;
}

static void watched_exit(void)
{
	real_exit();
	tell_of_pages();
}

static void __attribute__((constructor)) before_init(void)
{
	real_init = THIS_MODULE->init;
	real_exit = THIS_MODULE->exit;
	THIS_MODULE->init = real_init ? watched_init : NULL;
	THIS_MODULE->exit = real_exit ? watched_exit : NULL;
}

/* The real one is a tail call, so that KASAN reports the student's function and not this. */
#define CALL_BEFORE(call, type, name, parameters, ...)	\
	type __real_##name parameters;			\
	type __wrap_##name parameters;			\
	type __wrap_##name parameters			\
	{						\
		call;					\
		return __real_##name(__VA_ARGS__);	\
	}
#define JITTER_BEFORE(...)	CALL_BEFORE(before_access(), __VA_ARGS__)
#define JITTER_ACCESSES(size)							\
	JITTER_BEFORE(void, __asan_load##size##_noabort, (void *at), at)	\
	CALL_BEFORE(before_store(size), void, __asan_store##size##_noabort, (void *at), at)

JITTER_ACCESSES(1)
JITTER_ACCESSES(4)
JITTER_ACCESSES(8)
JITTER_BEFORE(void, __asan_loadN_noabort, (void *at, ssize_t size), at, size)
JITTER_BEFORE(void, __asan_storeN_noabort, (void *at, ssize_t size), at, size)
JITTER_BEFORE(bool, __kasan_check_write, (const void *at, unsigned int size), at, size)
#endif

#ifdef PROBE_SOLVER
#include "solver.h"

KNOB(stall);	/* an enum stall */
KNOB(stalls);	/* counts the steps that it has held back */
KNOB(steps);	/* and those that it has not */
KNOB(give_up);	/* when there have been so many of those, any search fails */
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

static enum solver_state real_step(struct solver *solver)
{
	enum solver_state state = __real_solver_step(solver);

	if (pause_at && state != SOLVER_BUSY) {
		has_searched = current;
		since_search = 0;
	}
	return state;
}

/* However good the solver is, a slow puzzle takes as long as the check wants. */
enum solver_state __wrap_solver_step(struct solver *solver)
{
	if (READ_ONCE(stall) == STALL_NONE || solver->cell[0] != SLOW_DIGIT) {
		steps++;
		return give_up && steps >= give_up ? SOLVER_UNSOLVABLE : real_step(solver);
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
