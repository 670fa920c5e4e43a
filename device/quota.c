// SPDX-License-Identifier: GPL-2.0
/*
 * The limits on held answers.
 *
 * Answers outlive the process that asked for them, so no limit on a process
 * bounds them. They are counted here in blocks, with atomics: users who solve
 * at the same time share no lock.
 */

#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/xarray.h>

#include "compat/kernel.h"
#include "device/quota.h"

/* One for each user who has a sheet. Each sheet holds a reference. */
struct sudoku_quota {
	struct kref ref;
	kuid_t uid;
	atomic_long_t blocks;
	atomic_t writers;
};

unsigned int sudoku_user_limit_mb = 128;
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_limit_mb);
unsigned int sudoku_total_limit_mb;
EXPORT_SYMBOL_IF_KUNIT(sudoku_total_limit_mb);

static atomic_long_t total_blocks;
static DECLARE_WAIT_QUEUE_HEAD(room_wait);

/* Held to look up a quota, and to drop the last reference, so they cannot race. */
static DEFINE_MUTEX(quotas_lock);
static DEFINE_XARRAY_FLAGS(quotas, XA_FLAGS_ACCOUNT);

static struct sudoku_quota *quota_create(kuid_t uid)
{
	struct sudoku_quota *quota = kzalloc(sizeof(*quota), GFP_KERNEL_ACCOUNT);

	lockdep_assert_held(&quotas_lock);
	if (!quota)
		return NULL;
	kref_init(&quota->ref);
	quota->uid = uid;
	if (xa_insert(&quotas, __kuid_val(uid), quota, GFP_KERNEL_ACCOUNT)) {
		kfree(quota);
		return NULL;
	}
	return quota;
}

/* Returns a reference to @uid's quota, or NULL if memory is short. */
struct sudoku_quota *sudoku_quota_get(kuid_t uid)
{
	struct sudoku_quota *quota;

	mutex_lock(&quotas_lock);
	quota = xa_load(&quotas, __kuid_val(uid));
	if (quota)
		kref_get(&quota->ref);
	else
		quota = quota_create(uid);
	mutex_unlock(&quotas_lock);
	return quota;
}

static void quota_release(struct kref *ref)
{
	struct sudoku_quota *quota = container_of(ref, struct sudoku_quota, ref);

	lockdep_assert_held(&quotas_lock);
	xa_erase(&quotas, __kuid_val(quota->uid));
	kfree(quota);
}

void sudoku_quota_put(struct sudoku_quota *quota)
{
	mutex_lock(&quotas_lock);
	kref_put(&quota->ref, quota_release);
	mutex_unlock(&quotas_lock);
}

/* Write-only files are counted too, since each can leave a search for close(). */
void sudoku_quota_add_writer(struct sudoku_quota *quota)
{
	atomic_inc(&quota->writers);
}

/* Returns how many there were. */
unsigned int sudoku_quota_drop_writer(struct sudoku_quota *quota)
{
	return atomic_fetch_dec(&quota->writers);
}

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

/* Has a poller woken when there may be room again. */
void sudoku_quota_poll_wait(struct file *file, poll_table *wait)
{
	poll_wait(file, &room_wait, wait);
	/* Be on the queue before reading the counts; pairs with give_back(). */
	smp_mb();
}

void sudoku_quota_wake(void)
{
	wake_up_interruptible_poll(&room_wait, EPOLLOUT | EPOLLWRNORM);
}

u64 sudoku_quota_bytes_held(void)
{
	return (u64)atomic_long_read(&total_blocks) * SUDOKU_BLOCK_SIZE;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_quota_bytes_held);

/* No quota is left, but an insertion that failed may have left empty nodes. */
void sudoku_quota_exit(void)
{
	xa_destroy(&quotas);
}
