// SPDX-License-Identifier: GPL-2.0
/*
 * The limits on held answers.
 *
 * Answers outlive the process that asked for them, so no limit on a process
 * bounds them. They are counted here in blocks, with atomics: users who solve
 * at the same time share no lock.
 */

#include <linux/poll.h>
#include <linux/sizes.h>

#include "compat/kernel.h"
#include "quota.h"

unsigned int sudoku_user_limit_mb = 128;
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_limit_mb);
unsigned int sudoku_total_limit_mb;
EXPORT_SYMBOL_IF_KUNIT(sudoku_total_limit_mb);

static atomic_long_t total_blocks;
DECLARE_WAIT_QUEUE_HEAD(sudoku_room_wait);

static bool at_limit(long blocks, const unsigned int *limit_mb)
{
	return blocks / (SZ_1M / SUDOKU_BLOCK_SIZE) >= READ_ONCE(*limit_mb);
}

/* Counts one more block, unless that would pass the limit, even for a moment. */
static bool take(atomic_long_t *blocks, const unsigned int *limit_mb, bool force)
{
	long old = atomic_long_read(blocks);

	do {
		if (at_limit(old, limit_mb) && !force)
			return false;
	} while (!atomic_long_try_cmpxchg(blocks, &old, old + 1));
	return true;
}

/* Only a count that was at its limit can have kept a poller waiting. */
static void give_back(atomic_long_t *blocks, const unsigned int *limit_mb, long count)
{
	if (at_limit(atomic_long_fetch_sub(count, blocks), limit_mb))
		sudoku_quota_wake();
}

/* Counts one more block: 0 or -ENOSPC. With @force it ignores the limits. */
int sudoku_quota_charge(struct sudoku_quota *quota, bool force)
{
	if (!take(&quota->blocks, &sudoku_user_limit_mb, force))
		return -ENOSPC;
	if (!take(&total_blocks, &sudoku_total_limit_mb, force)) {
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

void sudoku_quota_wake(void)
{
	wake_up_interruptible_poll(&sudoku_room_wait, EPOLLOUT | EPOLLWRNORM);
}

u64 sudoku_quota_bytes_held(void)
{
	return (u64)atomic_long_read(&total_blocks) * SUDOKU_BLOCK_SIZE;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_quota_bytes_held);
