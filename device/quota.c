// SPDX-License-Identifier: GPL-2.0
/*
 * The limits on held answers.
 *
 * Answers outlive the process that asked for them, so no limit on a process
 * bounds them. They are counted here in blocks, with atomics: users who solve
 * at the same time share no lock.
 */

#include <linux/poll.h>
#include <linux/sched.h>
#include <linux/sizes.h>

#include "compat/kernel.h"
#include "quota.h"

unsigned int sudoku_user_limit_mb = 128;
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_limit_mb);
unsigned int sudoku_total_limit_mb;
EXPORT_SYMBOL_IF_KUNIT(sudoku_total_limit_mb);

static atomic_long_t total_blocks;

static DEFINE_SPINLOCK(waiters_lock);
static LIST_HEAD(waiters);

static bool at_limit(long blocks, const unsigned int *limit_mb)
{
	return blocks / (SZ_1M / SUDOKU_BLOCK_SIZE) >= READ_ONCE(*limit_mb);
}

/* Counts one more block, unless that would pass the limit, even for a moment. */
static bool take(atomic_long_t *blocks, const unsigned int *limit_mb)
{
	long old = atomic_long_read(blocks);

	do {
		if (at_limit(old, limit_mb))
			return false;
	} while (!atomic_long_try_cmpxchg(blocks, &old, old + 1));
	return true;
}

/* Only a count that was at its limit can have kept a poller waiting. */
static void give_back(atomic_long_t *blocks, const unsigned int *limit_mb, long count)
{
	if (at_limit(atomic_long_fetch_sub(count, blocks), limit_mb))
		sudoku_room_wake();
}

/* Counts one more block: 0 or -ENOSPC. */
int sudoku_quota_charge(struct sudoku_quota *quota)
{
	if (!take(&quota->blocks, &sudoku_user_limit_mb))
		return -ENOSPC;
	if (!take(&total_blocks, &sudoku_total_limit_mb)) {
		give_back(&quota->blocks, &sudoku_user_limit_mb, 1);
		return -ENOSPC;
	}
	return 0;
}

void sudoku_quota_uncharge(struct sudoku_quota *quota, unsigned long blocks)
{
	give_back(&total_blocks, &sudoku_total_limit_mb, blocks);
	give_back(&quota->blocks, &sudoku_user_limit_mb, blocks);
}

bool sudoku_quota_has_room(struct sudoku_quota *quota)
{
	return !at_limit(atomic_long_read(&quota->blocks), &sudoku_user_limit_mb) &&
	       !at_limit(atomic_long_read(&total_blocks), &sudoku_total_limit_mb);
}

/* Asks for one wakeup. Look for room again afterwards, as it may have come meanwhile. */
void sudoku_room_await(struct sudoku_room_waiter *waiter)
{
	spin_lock(&waiters_lock);
	waiter->has_waited = true;
	if (list_empty(&waiter->node))
		list_add_tail(&waiter->node, &waiters);
	spin_unlock(&waiters_lock);
}

void sudoku_room_forget(struct sudoku_room_waiter *waiter)
{
	if (!waiter->has_waited)
		return;
	spin_lock(&waiters_lock);
	list_del_init(&waiter->node);
	spin_unlock(&waiters_lock);
}

/* A user can make the list as long as they like, so the lock is held for one waiter at a time. */
void sudoku_room_wake(void)
{
	struct sudoku_room_waiter *waiter;
	LIST_HEAD(woken);

	spin_lock(&waiters_lock);
	list_splice_init(&waiters, &woken);
	while ((waiter = list_first_entry_or_null(&woken, struct sudoku_room_waiter, node))) {
		list_del_init(&waiter->node);
		wake_up_interruptible_poll(waiter->wait, EPOLLOUT | EPOLLWRNORM);
		spin_unlock(&waiters_lock);
		cond_resched();
		spin_lock(&waiters_lock);
	}
	spin_unlock(&waiters_lock);
}

u64 sudoku_quota_bytes_held(void)
{
	return (u64)atomic_long_read(&total_blocks) * SUDOKU_BLOCK_SIZE;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_quota_bytes_held);
